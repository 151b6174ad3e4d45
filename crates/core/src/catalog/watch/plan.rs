//! Which folders of a library need a watch, and what a changed path means.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use notify::RecursiveMode::{self, NonRecursive, Recursive};

use super::DiskChanges;
use crate::skill::id::SkillId;
use crate::store::library::LibraryDir;
use crate::store::own::{AGENT_RECORDS, REQUESTS};

/// These grow with the library, and every change inside them also shows at their top or in
/// `skills/`, so their insides are not worth a watch each.
const SHALLOW: [&str; 3] = ["history", "skills_archive", "rejected"];

/// The parts that exist in any workspace, reported even when their folder has gone.
const STANDARD_PARTS: [&str; 12] = [
    "skills",
    "pending",
    "archive",
    "rejected",
    "history",
    "lessons",
    "playbooks",
    "memory",
    "activity",
    "requests",
    "settings",
    "workspaces",
];

/// The files that a mere reader never writes, in the one hidden folder that is watched.
const REQUEST_FILES: [&str; 3] = ["messages.jsonl", "examples.jsonl", "recording"];

pub(super) type Folders = BTreeMap<PathBuf, RecursiveMode>;

pub(super) struct Plan {
    pub(super) home: PathBuf,
    /// Windows cannot move a folder that holds a watched one, as removing a workspace does. There
    /// one watch takes in the whole library, which costs it nothing.
    pub(super) has_one_watch: bool,
    workspace: PathBuf,
    skills: PathBuf,
    /// This machine's folder for a shared library. What changes there counts as changed in the library.
    own: Option<PathBuf>,
    /// Where each linked skill's folder or file really is.
    links: BTreeMap<SkillId, PathBuf>,
}

impl Plan {
    pub(super) fn new(home: &Path, workspace: &Path) -> Self {
        Self {
            home: home.to_owned(),
            has_one_watch: cfg!(windows),
            workspace: workspace.to_owned(),
            skills: workspace.join("skills"),
            own: None,
            links: BTreeMap::new(),
        }
    }

    /// The folders to watch, as the disk is now.
    pub(super) fn folders(&self) -> Folders {
        let mut shallow: Vec<PathBuf> = nearest_folder(&self.home).into_iter().collect();
        let mut deep = Vec::new();
        shallow.extend(subfolders(&self.home).filter(|folder| !folder.ends_with("cache")));
        for profile in subfolders(&self.home.join("profiles")) {
            let workspaces = profile.join("workspaces");
            for workspace in subfolders(&workspaces) {
                shallow.extend([workspace.join("pending"), workspace]);
            }
            shallow.extend([workspaces, profile]);
        }
        shallow.push(self.workspace.join(REQUESTS));
        for part in subfolders(&self.workspace) {
            let is_shallow = SHALLOW.iter().any(|name| part.ends_with(name));
            if is_shallow { shallow.push(part) } else { deep.push(part) }
        }
        if let Some((own, within)) =
            self.own.as_ref().zip(self.workspace.strip_prefix(&self.home).ok())
        {
            let workspace = own.join(within);
            shallow.extend([own.clone(), own.join(AGENT_RECORDS), workspace.join(REQUESTS)]);
            shallow.extend(nearest_folder(&workspace));
            deep.extend(subfolders(&workspace));
        }
        for target in self.links.values() {
            shallow.extend(target.parent().and_then(nearest_folder));
            // A stray link to some huge folder must not use up the system's watches.
            let is_skill = target.join("SKILL.md").exists();
            if is_skill { deep.push(target.clone()) } else { shallow.push(target.clone()) }
        }
        let shallow = shallow.into_iter().filter(|path| path.is_dir());
        let deep = deep.into_iter().map(|path| (path, Recursive));
        shallow.map(|path| (path, NonRecursive)).chain(deep).collect()
    }

    /// The watches that hear all of `folders`, where one watch must do for the whole library.
    pub(super) fn with_one_for_home(&self, folders: &Folders) -> Folders {
        let others = folders.iter().filter(|(folder, _)| !folder.starts_with(&self.home));
        let home = folders.contains_key(&self.home).then(|| (self.home.clone(), Recursive));
        others.map(|(folder, mode)| (folder.clone(), *mode)).chain(home).collect()
    }

    /// Looks again at whether the changed skills are links, and where this machine's folder is.
    pub(super) fn find_links(&mut self, changes: &DiskChanges) {
        self.own = LibraryDir::at(&self.home).ok().and_then(|library| library.apart());
        let mut ids: Vec<SkillId> = changes.skills.iter().cloned().collect();
        if changes.all_skills {
            self.links.clear();
            ids = entries(&self.skills).filter_map(|path| skill_id(name_of(&path)?)).collect();
        }
        for id in ids {
            let folder = self.skills.join(id.as_str());
            let (main, single) = (folder.join("SKILL.md"), self.skills.join(format!("{id}.md")));
            match [folder, main, single].iter().find_map(|path| link_target(path)) {
                Some(target) => self.links.insert(id, target),
                None => self.links.remove(&id),
            };
        }
    }

    /// Notes that `path` was made, removed or renamed, and with it all below it.
    pub(super) fn replaced(&self, path: &Path, changes: &mut DiskChanges) {
        if self.workspace.starts_with(path) {
            changes.parts.extend(STANDARD_PARTS.map(String::from));
            for entry in entries(&self.home).chain(entries(&self.workspace)) {
                self.written(&entry, changes);
            }
        }
        changes.all_skills |= self.skills.starts_with(path);
        for (id, _) in self.links.iter().filter(|(_, target)| target.starts_with(path)) {
            note_skill(Some(id.clone()), changes);
        }
        self.written(path, changes);
    }

    /// Notes that the content or mode of `path` changed.
    pub(super) fn written(&self, path: &Path, changes: &mut DiskChanges) {
        let within = self.own.as_ref().and_then(|own| path.strip_prefix(own).ok());
        let path = &within.map_or(path.to_owned(), |within| self.home.join(within));
        for (id, _) in self.links.iter().filter(|(_, target)| path.starts_with(target)) {
            note_skill(Some(id.clone()), changes);
        }
        let is_hidden = name_of(path).is_some_and(|name| name.starts_with('.'));
        if let Some(name) = first_name_below(&self.skills, path) {
            if !name.starts_with('.') {
                note_skill(skill_id(name), changes);
            }
        } else if let Ok(file) = path.strip_prefix(self.workspace.join(REQUESTS)) {
            if file.as_os_str().is_empty() || REQUEST_FILES.iter().any(|it| file == Path::new(it)) {
                changes.parts.insert("requests".into());
            }
        } else if !is_hidden
            && let Some(name) = first_name_below(&self.workspace, path)
                .or_else(|| first_name_below(&self.home, path))
        {
            changes.parts.extend(part_named(name).map(String::from));
        }
    }
}

/// Whether a watch on each of `folders` would hear of `path`.
pub(super) fn covers(folders: &Folders, path: &Path) -> bool {
    let mut above = path.ancestors().enumerate();
    above.any(|(steps, it)| folders.get(it).is_some_and(|mode| steps <= 1 || *mode == Recursive))
}

/// A file whose name is no id still changes the catalog, as a problem.
fn note_skill(id: Option<SkillId>, changes: &mut DiskChanges) {
    changes.parts.insert("skills".into());
    changes.skills.extend(id);
}

/// Nothing for what reading a library writes (its cache and locks), or a reader would wake itself.
fn part_named(name: &str) -> Option<&str> {
    match name.split('.').next()? {
        "" | "cache" => None,
        "skills_archive" => Some("archive"),
        "profiles" => Some("workspaces"),
        stem => Some(stem),
    }
}

fn skill_id(entry: &str) -> Option<SkillId> {
    entry.strip_suffix(".md").unwrap_or(entry).parse().ok()
}

fn first_name_below<'a>(folder: &Path, path: &'a Path) -> Option<&'a str> {
    path.strip_prefix(folder).ok()?.iter().next()?.to_str()
}

fn name_of(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()
}

/// Also for a dangling link, whose target may come back.
fn link_target(link: &Path) -> Option<PathBuf> {
    let written = link.parent()?.join(fs::read_link(link).ok()?);
    let existing = written.ancestors().find(|path| path.exists())?;
    let mut target = dunce::canonicalize(existing).ok()?;
    target.extend(written.strip_prefix(existing).ok()?);
    Some(target)
}

fn nearest_folder(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| name_of(path).is_some_and(|name| !name.starts_with('.')))
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).filter(|path| path.is_dir())
}
