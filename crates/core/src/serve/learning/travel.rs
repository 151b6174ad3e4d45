//! A layer as it goes to the person's other machines, and the merge of what comes back.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::entry::{Layer, MOST_TASKS, Wording};
use super::store::{layer_store, lock_layer};
use super::stored::StoredEntry;
use super::{format, project};
use crate::base::error::{Error, Result};
use crate::disk::files::resolved;
use crate::store::workspace::WorkspaceDir;

type Entries = BTreeMap<String, StoredEntry>;

/// The same entries give the same text on every machine.
pub(crate) fn text(workspace: &WorkspaceDir, layer: Layer) -> Result<String> {
    let homes = homes(workspace);
    Ok(own(workspace, layer)?
        .values()
        .map(|it| format::write(&travelling(it, &homes), ""))
        .collect())
}

/// Takes in what changed from `base` to `theirs`, which are texts of [`text`].
pub(crate) fn merge(
    workspace: &WorkspaceDir,
    layer: Layer,
    base: &str,
    theirs: &str,
) -> Result<()> {
    let (base, theirs) = (parsed(layer, base)?, parsed(layer, theirs)?);
    let locked = lock_layer(workspace, layer)?;
    let (mine, homes) = (own(workspace, layer)?, homes(workspace));
    let changed = |id: &&String| base.get(*id) != theirs.get(*id);
    let ids: Vec<&str> = mine.keys().filter(changed).map(String::as_str).collect();
    locked.revise(&ids, |own| Ok(merged(base.get(&own.id), &own, theirs.get(&own.id), &homes)))?;
    // What was deleted here comes back only if it was edited there, and not for being used.
    let is_new = |it: &&StoredEntry| {
        !mine.contains_key(&it.id) && base.get(&it.id).is_none_or(|base| is_edited(base, it))
    };
    locked.append(&theirs.values().filter(is_new).cloned().collect::<Vec<_>>(), true)
}

/// An entry that cannot be read must not pass for one that was deleted.
fn own(workspace: &WorkspaceDir, layer: Layer) -> Result<Entries> {
    let (entries, problems) = layer_store(workspace, layer).read_all()?;
    match problems.first() {
        Some(problem) => Err(Error::unreadable(problem.path.as_ref(), &problem.message)),
        None => Ok(entries.into_iter().map(|entry| (entry.id.clone(), entry)).collect()),
    }
}

fn parsed(layer: Layer, text: &str) -> Result<Entries> {
    let read = |item: format::Item| match item.entry {
        Ok(entry) => Ok((entry.id.clone(), entry)),
        Err(cause) => Err(Error::Invalid(format!("Line {} cannot be read: {cause}", item.line))),
    };
    format::parse(layer, text).into_iter().map(read).collect()
}

/// A playbook's text is its task, so only a lesson keeps one. A project goes by its folder's name.
fn travelling(entry: &StoredEntry, homes: &[String]) -> StoredEntry {
    let mut entry = entry.clone();
    let kept = usize::from(entry.layer == Layer::Lessons);
    entry.entry.tasks.truncate(kept);
    let holds_home = |root: &&str| homes.iter().any(|home| Path::new(home).starts_with(root));
    let root = entry.project.as_deref().filter(|root| !holds_home(root));
    // A fact that the person wrote is theirs to word, as a skill is.
    let is_as_written = entry.layer == Layer::Memory && entry.is_the_persons();
    let Wording { text, steps } = &mut entry.entry.wording;
    for line in steps.iter_mut().chain(&mut entry.entry.tasks).chain([text]) {
        let homes = homes.iter().map(|home| (home.as_str(), "~"));
        for (folder, short) in root.map(|root| (root, ".")).into_iter().chain(homes) {
            *line = shortened(line, folder, short);
        }
        if !is_as_written {
            *line = without_folders(line);
        }
    }
    entry.project = entry.project.as_deref().map(project::by_name);
    entry
}

/// The home folder with its links resolved, and as it was given.
fn homes(workspace: &WorkspaceDir) -> Vec<String> {
    let home = workspace.library().machine().map(|machine| machine.home());
    let spellings = home.into_iter().flat_map(|home| [resolved(home), home.components().collect()]);
    spellings.map(|home| home.display().to_string()).collect()
}

/// With `short` for the folder wherever a path starts with it.
fn shortened(line: &str, folder: &str, short: &str) -> String {
    if !Path::new(folder).is_absolute() || Path::new(folder).parent().is_none() {
        return line.to_owned();
    }
    let is_of_name = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let (mut result, mut done) = (String::new(), 0);
    for (at, _) in line.match_indices(folder) {
        let before = line[..at].rsplit(|letter| !is_of_name(letter)).next().unwrap_or_default();
        let after = line[at + folder.len()..].trim_start_matches('.');
        // A flag may be joined to its path, as in -I/usr/include.
        if (before.is_empty() || before.starts_with('-')) && !after.starts_with(is_of_name) {
            result.extend([&line[done..at], short]);
            done = at + folder.len();
        }
    }
    result + &line[done..]
}

/// With only the last name of each path in a place where people keep their own files. A system's
/// paths, such as `/usr/include`, and a server's routes say nothing of this machine.
fn without_folders(line: &str) -> String {
    static PATH: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let tops = "home|Users|root|mnt|media|run/media|run/user|Volumes|srv|opt|data|scratch|work\
                    |workspaces?|projects|private|var/(?:folders|home|tmp|www)|tmp/NAME";
        let pattern = format!(
            r#"(^|[\s"'`=:(\[<>|;,&]|file://|(?:^|\s)-[A-Za-z])(?:/(?:{tops})/|[A-Za-z]:[\\/])(?:NAME[\\/]+)*(NAME)"#
        );
        Regex::new(&pattern.replace("NAME", r#"[^\s"'`:()<>|;,&\\/]+"#)).ok()
    });
    PATH.as_ref().map_or(line.into(), |path| path.replace_all(line, "${1}…/${2}").into_owned())
}

fn is_edited(before: &StoredEntry, after: &StoredEntry) -> bool {
    let is_persons = after.edited && after.wording != before.wording;
    is_persons
        || after.kept && !before.kept
        || after.pinned && !before.pinned
        || after.is_the_persons() && after.wording != before.wording
}

fn merged(
    base: Option<&StoredEntry>,
    own: &StoredEntry,
    theirs: Option<&StoredEntry>,
    homes: &[String],
) -> Option<StoredEntry> {
    let mine = &travelling(own, homes);
    let Some(theirs) = theirs else {
        return base.is_none_or(|base| is_edited(base, mine)).then(|| own.clone());
    };
    // Where both changed a thing, the person's word wins over an agent's, and then the later.
    let weight = |it: &StoredEntry| (it.edited, it.is_vouched_for(), it.latest());
    let prefers_theirs = weight(theirs) > weight(mine);
    let mut entry = own.clone();
    macro_rules! merge {
        ($($($field:ident).+),*) => {$(
            let is_changed = |side: &StoredEntry| base.is_none_or(|it| it.$($field).+ != side.$($field).+);
            if mine.$($field).+ != theirs.$($field).+ && is_changed(theirs) && (prefers_theirs || !is_changed(mine)) {
                entry.$($field).+ = theirs.$($field).+.clone();
            }
        )*};
    }
    merge!(entry.wording, entry.tasks, entry.by, entry.added, entry.edited, entry.new, entry.skill);
    merge!(project, placed, kept, pinned, unused);
    let lost =
        own.tasks.iter().filter(|task| !entry.tasks.contains(task)).cloned().collect::<Vec<_>>();
    entry.entry.tasks.extend(lost);
    entry.entry.tasks.truncate(MOST_TASKS);
    entry.entry.last = mine.last.max(theirs.last);
    entry.entry.seen = match base.filter(|_| mine != theirs) {
        Some(base) => mine.seen.saturating_add(theirs.seen.saturating_sub(base.seen)),
        None => mine.seen.max(theirs.seen),
    };
    Some(entry)
}

#[cfg(test)]
mod tests {
    use super::without_folders;

    #[test]
    fn a_path_of_the_persons_keeps_only_its_last_name() {
        for (line, travelling) in [
            ("cat: /mnt/client/x.csv: gone", "cat: …/x.csv: gone"),
            ("cc -I/opt/acme/include '/srv/shop/'", "cc -I…/include '…/shop/'"),
            (r"type D:\Clients\acme\a.txt", "type …/a.txt"),
            ("PATH=/bin:/home/bo/bin /tmp/build-1/out", "PATH=/bin:…/bin …/out"),
        ] {
            assert_eq!(without_folders(line), travelling);
            assert_eq!(without_folders(travelling), travelling);
        }
        let kept =
            "/usr/include/a.h /tmp/out ~/data/x ./srv/y GET /api/users https://a.test/data/z";
        assert_eq!(without_folders(kept), kept);
    }
}
