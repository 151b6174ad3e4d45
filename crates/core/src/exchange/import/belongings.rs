//! Which files come with a skill, when it lies among the files of its pack.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::found::Found;
use crate::base::error::Result;
use crate::disk::files::{read_limited, resolved};
use crate::disk::run_bit::is_executable;
use crate::skill::bundle::{BundledFile, Files, MAX_BYTES, is_clutter, read_files};
use crate::skill::location::SKILL_FILE;
use crate::skill::stand_in;

/// A file over this size, in a folder for build output, is a program that the pack's set-up compiled.
const COMPILED_BYTES: u64 = 16 << 20;

/// The files, and a sentence for each thing that the skill lacks.
pub(super) fn read(found: &Found, folder: &Path, body: &str) -> Result<(Files, Vec<String>)> {
    let root = found.pack.as_ref().filter(|_| !found.is_unpacked()).and_then(|it| it.folder());
    let is_own = |name: &str| !found.is_pack_top || is_named_in(body, name);
    let built = std::cell::RefCell::new(Vec::new());
    let enter = |inner: &Path| {
        let relative = inner.strip_prefix(folder).unwrap_or(inner);
        // A skill inside a skill is imported as one of its own.
        let is_wanted = !inner.join(SKILL_FILE).exists()
            && relative.iter().next().is_some_and(|top| is_own(&top.to_string_lossy()));
        let is_built = is_wanted && root.is_some() && holds_compiled_program(inner);
        let note =
            || format!("{} is left out: it is compiled, and stays in its pack", relative.display());
        built.borrow_mut().extend(is_built.then(note));
        is_wanted && !is_built
    };
    let (mut files, mut notes) = read_files(folder, enter)?;
    files.retain(|path, _| path.contains('/') || is_own(path));
    if let Some(root) = root.filter(|_| !notes.is_empty() && !found.is_pack_top) {
        take_shared(folder, root, &mut files, &mut notes)?;
    }
    notes.extend(built.take());
    for (path, file) in &files {
        notes.extend(stand_in::of(path, file).map(|what| format!("{path} {what}")));
    }
    Ok((files, notes))
}

/// Whether the text has a path that starts with `name`, from the skill's own folder.
fn is_named_in(body: &str, name: &str) -> bool {
    body.match_indices(name).any(|(at, _)| {
        let (before, after) = (&body[..at], &body[at + name.len()..]);
        let is_start = ["./", "}/"].iter().any(|start| before.ends_with(start))
            || !before.ends_with(|c: char| c.is_alphanumeric() || "/-_.".contains(c));
        is_start && (name.trim_start_matches('.').contains('.') || after.starts_with('/'))
    })
}

fn holds_compiled_program(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    ["dist", "build", "release"].iter().any(|name| folder.ends_with(name))
        && entries.any(|entry| entry.metadata().is_ok_and(|file| file.len() > COMPILED_BYTES))
}

/// Copies what the skill's links lead to elsewhere in its pack, in place of the note that it is left out.
fn take_shared(folder: &Path, root: &Path, files: &mut Files, notes: &mut [String]) -> Result<()> {
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    let entries = walk.filter_entry(|it| !is_clutter(&it.file_name().to_string_lossy())).flatten();
    for link in entries.filter(walkdir::DirEntry::path_is_symlink) {
        let (relative, target) =
            (link.path().strip_prefix(folder).unwrap_or(folder), resolved(link.path()));
        let Ok(within) = target.strip_prefix(root) else { continue };
        let start = format!("{} is left out", relative.display());
        let Some(note) = notes.iter_mut().find(|note| note.starts_with(&start)) else { continue };
        // A project keeps its secrets in hidden files.
        let is_hidden = within.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        if is_hidden || !target.exists() || resolved(folder).starts_with(&target) {
            continue;
        }
        let path = relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if target.is_dir() {
            let shared = read_files(&target, |_| true)?.0.into_iter();
            files.extend(shared.map(|(inner, file)| (format!("{path}/{inner}"), file)));
        } else {
            let is_program = target.metadata().is_ok_and(|file| is_executable(&target, &file));
            let bytes = read_limited(&target, MAX_BYTES, "200 MiB a skill")?;
            files.insert(path.clone(), BundledFile::from_bytes(bytes, is_program));
        }
        *note = format!("{path} is a link, and is copied from {}", within.display());
    }
    Ok(())
}
