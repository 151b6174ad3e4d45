//! Moves one machine's things out of a shared library, and follows a library that has moved.
//!
//! Each step is one rename, or a copy that ends in one, so any of them may be cut short.

use std::fs;
use std::path::{Path, PathBuf};

use super::{
    AGENT_RECORDS, BY_PROJECT, CONVERSATIONS, DRAFTS, LEARNING_QUEUE, LIBRARY_NOTE, MACHINES,
    REQUESTS, SIGNPOST, signpost,
};
use crate::base::error::{At, OrLog, Result};
use crate::base::machine::{Machine, machine_tag};
use crate::disk::files::{is_taken, resolved, visible_names};
use crate::disk::relocate::{copy_whole, relocate};
use crate::store::library::LibraryDir;
use crate::store::places;

/// Gives this machine's things a folder among its own files.
pub(super) fn move_out(library: &LibraryDir, machine: &Machine) -> Result<()> {
    follow_move(library)?;
    let inside = library.inside_dir();
    if inside.with_extension(SIGNPOST).exists() {
        return Ok(());
    }
    library.make_dir(&inside)?;
    gather(library, &inside)?;
    // A later library at the same path must not find this one's remotes.
    let name = format!("{}-{:x}", library.own_name(), chrono::Utc::now().timestamp_millis());
    let folder = machine.state_folder().join("libraries").join(name);
    fs::create_dir_all(folder.with_file_name("")).at(&folder)?;
    signpost::put_up(&inside.with_extension(SIGNPOST), &resolved(&folder))
}

/// `outside` once the folder `inside` has got there, and until then `inside`.
pub(super) fn arrived(inside: PathBuf, outside: PathBuf) -> PathBuf {
    if !outside.exists() && inside.exists() {
        relocate(&inside, &outside).or_log("moving this machine's things out of the library");
        if !outside.exists() {
            return inside;
        }
    }
    outside
}

/// Takes into `own` what lies in the library from before it was shared, or from an earlier release.
pub(super) fn gather(library: &LibraryDir, own: &Path) -> Result<()> {
    let (home, name) = (library.home(), library.own_name());
    take(&home.join(CONVERSATIONS), &own.join(CONVERSATIONS));
    take(&home.join("cache").join(format!(".{name}")), &own.join("cache"));
    for file in visible_names(&home.join(AGENT_RECORDS))? {
        let is_tag = |tag: &str| tag.len() == 8 && tag.bytes().all(|it| it.is_ascii_hexdigit());
        let (tag, plain) =
            file.split_once('.').filter(|(tag, _)| is_tag(tag)).unwrap_or((machine_tag(), &file));
        if tag == machine_tag() {
            take(&home.join(AGENT_RECORDS).join(&file), &own.join(AGENT_RECORDS).join(plain));
        }
    }
    for place in places::all(library)? {
        let root = library.workspace_dir(&place);
        let mirror = own.join(root.strip_prefix(home).unwrap_or(&root));
        fs::create_dir_all(&mirror).at(&mirror)?;
        let earlier = root.join(MACHINES).join(&name);
        take(&earlier.join(REQUESTS), &mirror.join(REQUESTS));
        for folder in [REQUESTS, LEARNING_QUEUE, DRAFTS] {
            take(&root.join(folder), &mirror.join(folder));
        }
        // Several machines may have switches in these files, and each of them needs its own.
        if root.join(BY_PROJECT).exists() && !mirror.join(BY_PROJECT).exists() {
            copy_whole(&root.join(BY_PROJECT), &mirror.join(BY_PROJECT))?;
        }
    }
    Ok(())
}

/// Takes over this machine's folders from where the library no longer is.
pub(super) fn follow_move(library: &LibraryDir) -> Result<()> {
    let (machines, inside) = (library.home().join(MACHINES), library.inside_dir());
    if inside.exists() || inside.with_extension(SIGNPOST).exists() {
        return Ok(());
    }
    let note_of = |entry: &Path| signpost::read(entry).unwrap_or(entry.into()).join(LIBRARY_NOTE);
    let is_left_behind = |name: &String| {
        let note = || fs::read_to_string(note_of(&machines.join(name)));
        name.starts_with(machine_tag()) && note().is_ok_and(|path| !Path::new(&path).exists())
    };
    let Some(before) = visible_names(&machines)?.into_iter().find(is_left_behind) else {
        return Ok(());
    };
    for place in places::all(library)? {
        let from = library.workspace_dir(&place).join(MACHINES).join(&before);
        fs::rename(&from, from.with_file_name(library.own_name())).if_present(&from)?;
    }
    let from = machines.join(&before);
    let to = inside.with_extension(from.extension().unwrap_or_default());
    fs::rename(&from, &to).at(&from)?;
    let note = note_of(&to);
    fs::write(&note, resolved(library.home()).to_string_lossy().as_bytes()).at(&note)
}

fn take(from: &Path, to: &Path) {
    if is_taken(from) && !is_taken(to) {
        relocate(from, to).or_log("setting this machine's things apart");
    }
}
