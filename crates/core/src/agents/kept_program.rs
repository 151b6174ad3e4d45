//! The copy of the command line that agents run when the program itself may not stay where it is.
//!
//! An app is dragged to another folder, an AppImage and a disk image are mounted only for a while,
//! macOS runs a quarantined app from a random path, and Windows cannot update a program that an
//! agent is running. The copy lies outside the library, which other machines may share.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::connect::ConfigChange;
use crate::base::error::{At, OrLog, Result};
use crate::base::machine::Machine;
use crate::disk::files::resolved;
use crate::disk::lock::Lock;
use crate::disk::run_bit::make_executable;
use crate::skill::diff::Diff;

/// Starts the name of a copy that is being written, or that was set aside while it ran.
const SPARE: &str = ".mori-";
const LOCK: &str = ".lock";

/// Makes sure that the program which agents are told to run is there, and no older than `program`.
pub fn keep_command_line(program: &Path, machine: &Machine) -> Result<()> {
    match origin(program) {
        Origin::Movable => replace(program, &path(machine)),
        Origin::Installed | Origin::Private => renew_command_line(program, machine),
    }
}

/// Brings the kept copy up to date with `program`, if there is such a copy.
pub fn renew_command_line(program: &Path, machine: &Machine) -> Result<()> {
    let copy = path(machine);
    if copy.exists() && origin(program) != Origin::Private {
        replace(program, &copy)
    } else {
        Ok(())
    }
}

/// No variable moves it, since the window and a terminal see different ones.
pub(super) fn path(machine: &Machine) -> PathBuf {
    let base = if cfg!(windows) { ["AppData", "Local"] } else { [".local", "lib"] };
    let name = format!("mori-skills{}", std::env::consts::EXE_SUFFIX);
    let mut path = machine.home().to_owned();
    path.extend(base.into_iter().chain(["mori-skills", "bin", &name]));
    path
}

/// The kept copy, if agents are to run that for `program`.
pub(super) fn standing_in_for(program: &Path, machine: &Machine) -> Option<PathBuf> {
    let copy = path(machine);
    (origin(program) == Origin::Movable || resolved(program) == resolved(&copy)).then_some(copy)
}

/// What keeping the copy would change, for the preview of a connection.
pub(crate) fn change(program: &Path, machine: &Machine) -> Result<Option<ConfigChange>> {
    let Some(path) = standing_in_for(program, machine).filter(|copy| !is_current(program, copy))
    else {
        return Ok(None);
    };
    let text = "A copy of the mori-skills program, so that hooks work when the app is moved.\n";
    let diff = Diff::of_texts(&path.to_string_lossy(), None, Some(text))?;
    Ok(Some(ConfigChange { path, purpose: "Command line".to_owned(), diff, backup: None }))
}

/// On Windows a copy that is running stays behind, among the [`spares`].
pub(super) fn remove(machine: &Machine) -> Result<()> {
    let copy = path(machine);
    let Some(folder) = copy.parent().filter(|folder| folder.is_dir()) else { return Ok(()) };
    set_aside(&copy, folder)?;
    sweep(folder);
    fs::remove_file(folder.join(LOCK)).or_log("removing the kept program's lock");
    for ours in folder.ancestors().take(2) {
        // It fails for a folder that holds something else.
        let _ = fs::remove_dir(ours);
    }
    Ok(())
}

pub(super) fn spares(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|it| it.file_name().to_string_lossy().starts_with(SPARE)).map(|it| it.path())
}

#[derive(PartialEq, Eq)]
enum Origin {
    /// In a `bin` folder, where a package manager or `cargo install` updates it in place.
    Installed,
    /// A developer's build, which replaces no release, or a caller's own way to start the program.
    Private,
    Movable,
}

fn origin(program: &Path) -> Origin {
    let program = resolved(program);
    let is_in_app_image = program.ancestors().nth(3).is_some_and(|it| it.join("AppRun").exists());
    let is_ours = program.is_file() && program.file_stem().is_some_and(|it| it == "mori-skills");
    if !is_ours || program.with_file_name(".cargo-lock").exists() {
        Origin::Private
    } else if program.parent().is_some_and(|folder| folder.ends_with("bin")) && !is_in_app_image {
        Origin::Installed
    } else {
        Origin::Movable
    }
}

/// Whether the copy is this program, or a later one: an old download must not downgrade the hooks.
fn is_current(program: &Path, copy: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let (ours, kept) = (fs::metadata(program)?, fs::metadata(copy)?);
        // A reproducible image dates every file of every release to 1970.
        let (date, kept_date) = (ours.modified()?, kept.modified()?);
        let has_same_size = ours.len() == kept.len();
        Ok(date > UNIX_EPOCH && (date < kept_date || date == kept_date && has_same_size)
            || has_same_size && fs::read(program)? == fs::read(copy)?)
    };
    compare().unwrap_or(false)
}

/// A hook that starts meanwhile runs the old program or the new one, never a part of either.
fn replace(program: &Path, copy: &Path) -> Result<()> {
    let Some(folder) = copy.parent().filter(|_| !is_current(program, copy)) else { return Ok(()) };
    let mut source = File::open(program).at(program)?;
    let _lock = Lock::acquire(&folder.join(LOCK), Lock::PATIENCE)?;
    let mut fresh = tempfile::Builder::new().prefix(SPARE).tempfile_in(folder).at(folder)?;
    // `fs::copy` would bring macOS's quarantine mark along.
    io::copy(&mut source, fresh.as_file_mut()).at(copy)?;
    let date = source.metadata().and_then(|it| it.modified()).at(program)?;
    fresh.as_file().set_modified(date).and_then(|()| fresh.as_file().sync_all()).at(copy)?;
    // No system runs a file that is still open for writing.
    let fresh = fresh.into_temp_path();
    if cfg!(unix) {
        make_executable(&fresh)?;
    }
    if let Err(refused) = fresh.persist(copy) {
        // Windows lets a running program be renamed, but not replaced.
        let Some(old) = set_aside(copy, folder)? else { return Err(refused.error).at(copy) };
        if let Err(refused) = refused.path.persist(copy) {
            fs::rename(old, copy).or_log("putting the kept program back");
            return Err(refused.error).at(copy);
        }
    }
    sweep(folder);
    Ok(())
}

/// Gives its new path, or `None` when there is no copy.
fn set_aside(copy: &Path, folder: &Path) -> Result<Option<PathBuf>> {
    let free_name = tempfile::Builder::new().prefix(SPARE).tempfile_in(folder).at(folder)?;
    let aside = free_name.path().to_owned();
    drop(free_name);
    Ok(fs::rename(copy, &aside).if_present(copy)?.map(|()| aside))
}

fn sweep(folder: &Path) {
    for spare in spares(folder) {
        // One that still runs on Windows goes at the next update.
        let _ = fs::remove_file(spare);
    }
}
