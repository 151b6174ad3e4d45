//! Makes a client's own settings hold the switches that the library wants, and no other of ours.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::config::ConfigFile;
use crate::base::error::{At, Error, OrLog, Result};
use crate::base::process::background_command;
use crate::disk::files::{is_taken, write_atomic};
use crate::exchange::routes::ledger::{Ledger, Switched};
use crate::exchange::routes::switch::{Entry, LOCAL_SETTINGS, Said};
use crate::store::library::LibraryDir;
use crate::store::places::Place;

/// Brings the switches of the client at `index` to `wanted`, for the workspaces that are `due`.
/// Every file is tried, and the first failure is given. The caller holds the ledger's lock.
pub(super) fn apply(
    library: &LibraryDir,
    ledger: &mut Ledger,
    index: usize,
    is_due: impl Fn(&Place) -> bool,
    wanted: &[(Entry, Place)],
) -> Result<()> {
    let (said, before) = (Said::default(), ledger.clients[index].switched.clone());
    let is_wanted = |entry: &Entry| wanted.iter().any(|(other, _)| other == entry);
    let lifted: Vec<&Switched> =
        before.iter().filter(|it| is_due(&it.place) && !is_wanted(&it.entry)).collect();
    // One that is off already is either ours, or the person's and never to be lifted.
    let added = wanted.iter().filter(|(entry, _)| !said.is_off(entry));
    let added: Vec<Switched> = added
        .map(|(entry, place)| Switched {
            entry: entry.clone(),
            place: place.clone(),
            earlier: said.at(entry),
        })
        .collect();
    let files: BTreeSet<&PathBuf> =
        lifted.iter().copied().chain(&added).map(|it| &it.entry.file).collect();
    let mut outcome = Ok(());
    for path in files {
        let is_here = |it: &&Switched| it.entry.file == *path;
        let lifted: Vec<_> = lifted.iter().copied().filter(is_here).collect();
        let added: Vec<_> = added.iter().filter(is_here).collect();
        outcome = outcome.and(change_file(library, ledger, index, path, &lifted, &added));
    }
    outcome
}

fn change_file(
    library: &LibraryDir,
    ledger: &mut Ledger,
    index: usize,
    path: &Path,
    lifted: &[&Switched],
    added: &[&Switched],
) -> Result<()> {
    let before = ledger.clients[index].clone();
    let file = ConfigFile::read(before.client, path.to_owned(), Vec::new())?;
    let on: Vec<_> = lifted.iter().map(|it| (it.entry.clone(), it.earlier.clone())).collect();
    let off: Vec<_> = added.iter().map(|it| it.entry.clone()).collect();
    let after = file.switched(&on, &off)?;
    if !added.is_empty() {
        file.check()?;
        refuse_tracked(path)?;
        // Noted first, so that a crash leaves no switch that would pass for the person's.
        let governed = &mut ledger.clients[index];
        governed.switched.retain(|old| !off.contains(&old.entry));
        governed.switched.extend(added.iter().copied().cloned());
        governed.made.extend(path.ancestors().take_while(|it| !is_taken(it)).map(Path::to_owned));
        ledger.write(library)?;
    }
    let is_spent = added.is_empty() && after.is_blank() && before.made.iter().any(|it| it == path);
    let written = replace(&file, after.bytes.as_deref().filter(|_| !is_spent));
    let governed = &mut ledger.clients[index];
    if written.is_ok() {
        governed.switched.retain(|old| !lifted.contains(&old));
        let is_ours = governed.made.iter().any(|made| made == path)
            && governed.switched.iter().any(|it| it.entry.file == path);
        hide_from_git(path, is_ours).or_log("keeping local settings out of git");
        for folder in path
            .ancestors()
            .skip(1)
            .filter(|it| is_spent && before.made.iter().any(|made| made == it))
        {
            fs::remove_dir(folder).or_log("removing a folder of settings");
        }
        governed.made.retain(|made| is_taken(made));
    } else {
        *governed = before;
    }
    written.and(ledger.write(library))
}

fn replace(file: &ConfigFile, bytes: Option<&[u8]>) -> Result<()> {
    let path = &file.path;
    if bytes == file.bytes.as_deref() {
        return Ok(());
    }
    file.check_writable()?;
    // A running client rewrites its own config often.
    if fs::read(path).ok() != file.bytes {
        let cause = "was being changed by another program. It is tried again with the next change";
        return Err(Error::Conflict(format!("{} {cause}", path.display())));
    }
    bytes.map_or_else(|| fs::remove_file(path).at(path), |bytes| write_atomic(path, bytes))
}

/// A file of local settings that was made for a switch must not turn up in the person's commits.
fn hide_from_git(settings: &Path, hides: bool) -> std::io::Result<()> {
    const RULES: &str =
        "# Mori Skills removes this with its last switch.\n/.gitignore\n/settings.local.json\n";
    let rules = settings.with_file_name(".gitignore");
    match hides {
        _ if !settings.ends_with(LOCAL_SETTINGS) => Ok(()),
        true if !is_taken(&rules) => fs::write(rules, RULES),
        false if fs::read(&rules)? == RULES.as_bytes() => fs::remove_file(rules),
        _ => Ok(()),
    }
}

/// A project's local settings are meant to stay out of git, but some teams commit them.
fn refuse_tracked(path: &Path) -> Result<()> {
    let is_local = |_: &&Path| path.ends_with(LOCAL_SETTINGS) && path.exists();
    let Some(folder) = path.parent().filter(is_local) else { return Ok(()) };
    let mut git = background_command("git");
    git.args(["-c", "core.fsmonitor=false", "ls-files", "--error-unmatch", "--"]).arg(path);
    git.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if git.status().is_ok_and(|status| status.success()) {
        return Err(Error::Refused(format!("git tracks {}, so it was left alone", path.display())));
    }
    Ok(())
}
