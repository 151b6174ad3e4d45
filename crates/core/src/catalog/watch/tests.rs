//! The watcher against real folders.

use std::fs;

use super::*;

const WORKSPACE: &str = "library/profiles/default/workspaces/personal";

struct Watched {
    root: tempfile::TempDir,
    batches: Receiver<DiskChanges>,
    _watcher: Watcher,
}

impl Watched {
    fn with(watches: fn(Sender<Message>) -> Watches) -> Self {
        Self::planned(watches, |_| {})
    }

    fn planned(watches: fn(Sender<Message>) -> Watches, adjust: fn(&mut Plan)) -> Self {
        let root = tempfile::tempdir().unwrap();
        let workspace = root.path().join(WORKSPACE);
        write(&workspace.join("skills/old/SKILL.md"));
        let mut plan = Plan::new(&root.path().join("library"), &workspace);
        adjust(&mut plan);
        let (sender, batches) = channel();
        let _watcher = Watcher::start_with(plan, watches, move |batch| {
            let _ = sender.send(batch);
        })
        .unwrap();
        let watched = Self { root, batches, _watcher };
        watched.until(|seen| seen.all_skills);
        watched
    }

    fn new() -> Self {
        Self::with(Watches::native)
    }

    fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(WORKSPACE).join(path)
    }

    /// Gathers batches until they satisfy `enough`.
    fn until(&self, enough: impl Fn(&DiskChanges) -> bool) -> DiskChanges {
        let mut seen = DiskChanges::default();
        while !enough(&seen) {
            let batch = self.batches.recv_timeout(Duration::from_secs(60)).unwrap();
            seen.all_skills |= batch.all_skills;
            seen.skills.extend(batch.skills);
            seen.parts.extend(batch.parts);
            seen.polling = batch.polling;
        }
        seen
    }

    fn until_skill(&self, id: &str) -> DiskChanges {
        self.until(|seen| seen.skills.contains(&id.parse().unwrap()))
    }

    /// All that was reported up to now. Events keep their order, so a marker ends the wait.
    fn settle(&self, marker: &str) -> DiskChanges {
        write(&self.path(marker));
        self.until(|seen| seen.parts.contains(marker))
    }
}

fn write(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("{:?}", Instant::now())).unwrap();
}

#[test]
fn names_the_skill_that_was_made_changed_renamed_or_removed() {
    let watched = Watched::new();
    write(&watched.path("skills/old/scripts/deep/run.sh"));
    watched.until_skill("old");
    write(&watched.path("skills/single.md"));
    watched.until_skill("single");
    fs::rename(watched.path("skills/old"), watched.path("skills/new")).unwrap();
    watched.until_skill("new");
    watched.settle("first");
    write(&watched.path("skills/new/scripts/deep/run.sh"));
    assert!(!watched.until_skill("new").all_skills);
    fs::remove_file(watched.path("skills/single.md")).unwrap();
    watched.until_skill("single");
}

#[test]
fn hears_all_of_a_checkout() {
    let watched = Watched::new();
    (0..500).for_each(|n| write(&watched.path(&format!("skills/s{n}/SKILL.md"))));
    watched.until(|seen| seen.all_skills || (0..500).all(|n| has(seen, &format!("s{n}"))));
}

#[test]
fn hears_of_requests_but_not_of_what_reading_them_writes() {
    let watched = Watched::new();
    write(&watched.path(".requests/messages.jsonl"));
    watched.until(|seen| seen.parts.contains("requests"));
    watched.settle("first");
    write(&watched.path(".requests/lock"));
    write(&watched.path(".requests/learned"));
    assert!(!watched.settle("second").parts.contains("requests"));
    write(&watched.path(".requests/examples.jsonl"));
    watched.until(|seen| seen.parts.contains("requests"));
}

fn has(seen: &DiskChanges, id: &str) -> bool {
    seen.skills.iter().any(|skill| skill.as_str() == id)
}

#[test]
fn reads_the_cache_and_locks_wake_nobody() {
    let watched = Watched::new();
    fs::read(watched.path("skills/old/SKILL.md")).unwrap();
    write(&watched.root.path().join("library/cache/catalog"));
    write(&watched.path(".lock"));
    write(&watched.path("skills/.git/index"));
    assert_eq!(watched.settle("marker").parts, BTreeSet::from(["marker".to_owned()]));
}

#[test]
fn names_the_other_parts() {
    let watched = Watched::new();
    for (file, part) in [
        ("pending/draft/SKILL.md", "pending"),
        ("skills_archive/gone/SKILL.md", "archive"),
        ("activity.jsonl", "activity"),
        ("lessons/one.md", "lessons"),
        ("../client/pending/draft/SKILL.md", "workspaces"),
        ("../../../../settings.json", "settings"),
    ] {
        write(&watched.path(file));
        watched.until(|seen| seen.parts.contains(part));
    }
}

#[test]
fn follows_a_folder_or_a_library_that_is_removed_and_made_again() {
    let watched = Watched::new();
    for (round, folder) in
        [watched.path("skills"), watched.root.path().join("library")].iter().enumerate()
    {
        fs::remove_dir_all(folder).unwrap();
        watched.until(|seen| seen.all_skills);
        assert!(!folder.exists(), "watching must not make the folder again");
        write(&watched.path("skills/back/SKILL.md"));
        watched.settle(&format!("round{round}"));
        write(&watched.path("skills/back/SKILL.md"));
        watched.until_skill("back");
    }
}

#[test]
fn follows_a_folder_that_is_swapped_for_another() {
    let watched = Watched::new();
    write(&watched.root.path().join("next/fresh/SKILL.md"));
    fs::rename(watched.path("skills"), watched.root.path().join("before")).unwrap();
    fs::rename(watched.root.path().join("next"), watched.path("skills")).unwrap();
    assert!(watched.settle("marker").all_skills);
    write(&watched.path("skills/fresh/SKILL.md"));
    watched.until_skill("fresh");
}

#[cfg(unix)]
#[test]
fn follows_links_to_folders_and_files_even_when_their_targets_are_replaced() {
    use std::os::unix::fs::symlink;
    let watched = Watched::new();
    let outside = watched.root.path().join("dotfiles");
    let (main, note) = (outside.join("linked/SKILL.md"), outside.join("note.md"));
    write(&main);
    write(&note);
    symlink(outside.join("linked"), watched.path("skills/linked")).unwrap();
    symlink(&note, watched.path("skills/note.md")).unwrap();
    watched.settle("first");
    write(&main);
    watched.until_skill("linked");
    write(&note);
    watched.until_skill("note");

    fs::remove_dir_all(&outside).unwrap();
    watched.settle("second");
    write(&main);
    watched.until_skill("linked");
    watched.settle("third");
    write(&main);
    watched.until_skill("linked");
}

#[test]
fn a_watched_workspace_can_be_moved_away() {
    let watched = Watched::new();
    fs::rename(watched.path(""), watched.root.path().join("library/gone")).unwrap();
    watched.until(|seen| seen.all_skills && seen.parts.contains("workspaces"));
}

#[test]
fn a_plan_with_one_watch_holds_no_folder_inside_the_library() {
    let root = tempfile::tempdir().unwrap();
    let (home, workspace) = (root.path().join("library"), root.path().join(WORKSPACE));
    let files = ["skills/a/scripts/run.sh", "history/a/1.md", ".staging/1"];
    files.iter().for_each(|file| write(&workspace.join(file)));
    let plan = Plan::new(&home, &workspace);
    let folders = plan.folders();
    let whole = Folders::from([(home, notify::RecursiveMode::Recursive)]);
    assert_eq!(plan.with_one_for_home(&folders), whole);
    assert_eq!(files.map(|file| covers(&folders, &workspace.join(file))), [true, false, false]);
}

#[test]
fn one_watch_hears_skills_and_not_what_readers_write() {
    let watched = Watched::planned(Watches::native, |plan| plan.has_one_watch = true);
    write(&watched.path("../client/.requests/messages.jsonl"));
    write(&watched.path("skills/old/SKILL.md"));
    watched.until_skill("old");
    watched.settle("first");
    write(&watched.path("../client/.requests/lock"));
    assert!(!watched.settle("second").parts.contains("workspaces"));
}

#[test]
fn polls_and_says_so_when_the_watches_run_out() {
    let watched = Watched::with(|events| {
        let mut watches = Watches::native(events);
        assert!(watches.poll_if_exhausted(&notify::Error::new(notify::ErrorKind::MaxFilesWatch)));
        watches
    });
    write(&watched.path("skills/old/SKILL.md"));
    assert!(watched.until_skill("old").polling.unwrap().contains("max_user_watches"));
}
