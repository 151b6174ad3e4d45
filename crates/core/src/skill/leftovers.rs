//! Tells by their names the copies that sync services, merge tools and editors leave beside a file.

use super::bundle::Files;
use super::location::SKILL_FILE;

/// Parts of the names that Syncthing, Dropbox, Nextcloud, pCloud, Seafile and their like give.
const CONFLICT_MARKS: [&str; 8] = [
    ".sync-conflict-",
    "conflicted copy",
    "(conflict",
    "[conflicted",
    " conflict)",
    "(sfconflict",
    "_conflict-2",
    ".conflict.",
];

/// What follows the original's name in a backup or a duplicate.
const COPY_ENDINGS: [&str; 12] = [
    "~", "#", ".bak", ".backup", ".orig", ".old", ".rej", ".save", ".tmp", " copy", " - copy",
    " (copy)",
];

/// What a machine's name follows, in OneDrive's copies.
const BEFORE_MACHINE: [&str; 3] = ["-DESKTOP-", "-LAPTOP-", "-MacBook"];

/// What a process id follows, in the copies of `git mergetool`.
const BEFORE_PROCESS: [&str; 4] = ["_BACKUP", "_BASE", "_LOCAL", "_REMOTE"];

/// Whether `name` is that of a leftover. All but a conflict copy need their original to `exist`.
pub(crate) fn is_leftover(name: &str, exists: impl Fn(&str) -> bool) -> bool {
    let lower = name.to_lowercase();
    // Synology's mark follows a date, which `merge_conflict.py` does not have.
    let is_dated = |(before, _): (&str, &str)| before.ends_with(|c: char| c.is_ascii_digit());
    if CONFLICT_MARKS.iter().any(|mark| lower.contains(mark))
        || lower.split_once("_conflict.").is_some_and(is_dated)
    {
        return true;
    }
    let copies = |original: &str| exists(original.trim_start_matches('#'));
    let before_extension = name.rsplit_once('.').is_some_and(|(stem, extension)| {
        originals(stem).any(|original| copies(&format!("{original}.{extension}")))
    });
    before_extension || originals(name).any(copies)
}

/// The names of which `name` may be a copy.
fn originals(name: &str) -> impl Iterator<Item = &str> {
    let numbered = name.rsplit_once(' ').and_then(|(original, number)| {
        number.trim_matches(['(', ')']).parse::<u8>().is_ok().then_some(original)
    });
    let ended = COPY_ENDINGS.iter().filter_map(move |ending| {
        let name = numbered.unwrap_or(name);
        let (original, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(original)
    });
    let by_machine = BEFORE_MACHINE.iter().filter_map(|infix| Some(name.split_once(infix)?.0));
    let by_process = BEFORE_PROCESS.iter().filter_map(|infix| {
        let (marked, process) = name.rsplit_once('_')?;
        process.parse::<u32>().ok().and(marked.strip_suffix(infix))
    });
    let all = numbered.into_iter().chain(ended).chain(by_machine).chain(by_process);
    all.filter(|original| !original.is_empty())
}

/// The bundled files that are leftovers. History keeps them, and no agent is given them.
pub(crate) fn among(files: &Files) -> Vec<String> {
    let is_left = |path: &&String| {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let exists = |name: &str| {
            let path = format!("{folder}{name}");
            path == SKILL_FILE || files.contains_key(&path)
        };
        // `Figure 2.png` beside `Figure.png` is as likely meant as not.
        let may_be_meant = name.contains(' ') && !name.starts_with("SKILL ");
        is_leftover(name, |original| !may_be_meant && exists(original))
    };
    files.keys().filter(is_left).cloned().collect()
}

pub(crate) fn remove(files: &mut Files) {
    for path in among(files) {
        files.remove(&path);
    }
}

pub(crate) fn warning(path: &str) -> String {
    format!(
        "{path} is a conflict copy or a backup, so agents are not given it. Take from it what you need, then delete it"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leftovers_are_told_from_names_that_only_resemble_them() {
        let exists = |name: &str| ["notes", "notes.md"].contains(&name);
        for name in [
            "other.sync-conflict-20260102-101500-ABCDEFG.md",
            "other (conflicted copy 2026-01-02 101500).md",
            "other (Case Conflict).md",
            "other_NAS_Jan-02-101500-2026_Conflict.md",
            "notes (1).md",
            "notes 2",
            "notes copy 3.md",
            "notes - Copy.md",
            "notes-DESKTOP-4F2K.md",
            "notes_LOCAL_4711.md",
            "notes.bak.md",
            "notes.md.orig",
            "#notes.md#",
            "notes~",
        ] {
            assert!(is_leftover(name, exists), "{name}");
        }
        for name in [
            "notes-2",
            "other 2.md",
            "other.bak",
            "resolve-conflict.md",
            "notes-copy",
            "é 1",
            "merge_conflict.py",
            "notes_LOCAL_SETUP.md",
        ] {
            assert!(!is_leftover(name, exists), "{name}");
        }
    }
}
