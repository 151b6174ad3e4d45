//! Leaving: what a library has done to the agents of a machine, and undoing all of it.
//!
//! The same survey makes the preview and, taken again afterwards, the report. So nothing is called
//! undone that is still there.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::checkup::{AgentStatus, Link};
use super::config::ConfigFile;
use super::connect::{self, Direction};
use super::kept_program;
use super::originals::Originals;
use crate::base::clients::{Client, SERVER_NAME};
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::disk::files::{decode_text, is_taken, resolved};
use crate::exchange::import::takeover;
use crate::exchange::publish::inventory;
use crate::exchange::routes::ledger::Ledger;
use crate::store::library::LibraryDir;

/// What `uninstall` would do, or has done.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Uninstallation {
    /// What is undone.
    pub undone: Vec<Trace>,
    /// What stays on purpose, and why.
    pub left: Vec<Problem>,
    /// What should be undone and cannot be. Uninstalling again tries these again.
    pub problems: Vec<Problem>,
    /// Where the library stays.
    pub library: PathBuf,
}

/// One thing that a library has done outside its folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Trace {
    /// What sort of thing.
    pub kind: TraceKind,
    /// The agent's name for a connection, the program's for that, and otherwise the skill's.
    pub name: String,
    /// The file or folder that changes.
    pub path: PathBuf,
}

/// The sorts of [`Trace`], in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum TraceKind {
    /// Entries in one of an agent's config files.
    Connection,
    /// An agent's own skill that was switched off in its settings.
    Switch,
    /// A skill's copy in an agent's folder.
    Copy,
    /// An original that was taken over.
    Original,
    /// The copy of the command line that agents run.
    Program,
}

/// One client with one folder of config, which a variable may have moved when it was connected.
type Seat = (Client, Machine);

pub(crate) fn preview(
    library: &LibraryDir,
    program: &Path,
    machine: &Machine,
) -> Result<Uninstallation> {
    library.require_person("uninstall Mori Skills")?;
    Ok(survey(library, program, machine, &seats(library, machine)))
}

/// `withdraw` lifts the switches and removes the copies, and gives what it could not.
pub(crate) fn uninstall(
    library: &LibraryDir,
    program: &Path,
    machine: &Machine,
    withdraw: impl FnOnce() -> Result<Vec<Problem>>,
) -> Result<Uninstallation> {
    library.require_person("uninstall Mori Skills")?;
    let seats = seats(library, machine);
    let before = survey(library, program, machine, &seats);

    // The switches go before the hooks, so that each file is again as connecting left it, and the
    // copies before the originals, whose places they may have taken.
    let mut causes = withdraw().unwrap_or_else(|error| vec![Problem::of(library.home(), &error)]);
    for (client, machine) in seats.iter().filter(|seat| is_ours(library, seat)) {
        let gone =
            connect::change_connection(library, *client, Direction::Disconnect, program, machine);
        causes.extend(gone.err().map(|error| Problem::of(&client.folder(machine), &error)));
    }
    let names: Vec<String> = takeover::originals(library)?.into_iter().map(|it| it.name).collect();
    causes.extend(takeover::give_back(library, &names)?.problems.into_iter().map(|it| it.problem));
    // A hook that could not be taken out must still find its program.
    if !seats.iter().any(|seat| has_entries(library, seat)) {
        let gone = kept_program::remove(machine);
        causes.extend(gone.err().map(|error| Problem::of(&kept_program::path(machine), &error)));
    }

    let mut after = survey(library, program, machine, &seats);
    let still_there = std::mem::take(&mut after.undone);
    after.problems.extend(still_there.iter().map(|trace| failure(trace, &causes)));
    let stays = |trace: &Trace| {
        let path = trace.path.display().to_string();
        still_there.contains(trace) || after.problems.iter().any(|it| it.path == path)
    };
    after.undone = before.undone.into_iter().filter(|trace| !stays(trace)).collect();
    after.left.extend(seats.iter().flat_map(backups));
    Ok(after)
}

fn seats(library: &LibraryDir, machine: &Machine) -> Vec<Seat> {
    let mut seats = Vec::from_iter(Client::each().map(|client| (client, machine.clone())));
    // The survey reports a ledger that cannot be read.
    let governed = Ledger::read(library).unwrap_or_default().clients.into_iter();
    seats.extend(
        governed.filter(|it| !it.is(it.client, machine)).map(|it| (it.client, it.machine())),
    );
    seats
}

/// A client without hooks may still have the server, or the `/learn` command.
fn is_ours(library: &LibraryDir, (client, machine): &Seat) -> bool {
    match AgentStatus::of(*client, library.home(), machine).link {
        Link::Connected | Link::Incomplete | Link::Disconnected => true,
        Link::OtherLibrary => false,
        Link::Unreadable => config_paths(*client, machine).iter().any(|path| mentions_us(path)),
    }
}

/// Whether the client calls this library or another.
fn has_entries(library: &LibraryDir, seat: &Seat) -> bool {
    match AgentStatus::of(seat.0, library.home(), &seat.1).link {
        Link::Connected | Link::Incomplete | Link::OtherLibrary => true,
        Link::Disconnected => false,
        Link::Unreadable => is_ours(library, seat),
    }
}

fn survey(
    library: &LibraryDir,
    program: &Path,
    machine: &Machine,
    seats: &[Seat],
) -> Uninstallation {
    let (undone, left, problems) = Default::default();
    let mut found = Uninstallation { undone, left, problems, library: library.home().to_owned() };
    for seat in seats {
        let surveyed = found.add_connection(library, program, seat);
        found.note(&seat.0.folder(&seat.1), surveyed);
    }
    found.add_lost_connections(library, seats);
    for add in
        [Uninstallation::add_switches, Uninstallation::add_copies, Uninstallation::add_originals]
    {
        let surveyed = add(&mut found, library);
        found.note(library.home(), surveyed);
    }
    found.add_program(library, machine, seats);
    found
}

impl Uninstallation {
    fn add(&mut self, kind: TraceKind, name: &str, path: PathBuf) {
        self.undone.push(Trace { kind, name: name.to_owned(), path });
    }

    fn note(&mut self, path: &Path, surveyed: Result<()>) {
        self.problems.extend(surveyed.err().map(|error| Problem::of(path, &error)));
    }

    fn add_connection(&mut self, library: &LibraryDir, program: &Path, seat: &Seat) -> Result<()> {
        let (client, machine) = (seat.0, &seat.1);
        let status = AgentStatus::of(client, library.home(), machine);
        if let (Link::OtherLibrary, Some(why)) = (status.link, status.problem) {
            self.left.push(Problem::at(&client.hooks_path(machine), why));
        }
        if is_ours(library, seat) {
            let going = connect::preview_connection(
                library,
                client,
                Direction::Disconnect,
                program,
                machine,
            )?;
            for change in going.changes {
                self.add(TraceKind::Connection, client.name(), change.path);
            }
        }
        Ok(())
    }

    /// Those that release 0.1 made under a variable that is not set now.
    fn add_lost_connections(&mut self, library: &LibraryDir, seats: &[Seat]) {
        let known = seats.iter().flat_map(|(client, machine)| config_paths(*client, machine));
        let known: Vec<PathBuf> = known.map(|path| resolved(&path)).collect();
        let recorded = Originals::read(library.home()).0.into_keys();
        let lost = recorded.filter(|path| !known.contains(&resolved(path)) && mentions_us(path));
        let why =
            "It lies where a variable had moved the agent. Uninstall again with that variable set";
        self.problems.extend(lost.map(|path| Problem::at(&path, why)));
    }

    fn add_program(&mut self, library: &LibraryDir, machine: &Machine, seats: &[Seat]) {
        let path = kept_program::path(machine);
        if !path.exists() {
            let why = "It was still running. Delete it once your agents have been restarted";
            let spares = path.parent().into_iter().flat_map(kept_program::spares);
            self.left.extend(spares.map(|spare| Problem::at(&spare, why)));
        } else if seats.iter().any(|seat| has_entries(library, seat) && !is_ours(library, seat)) {
            self.left.push(Problem::at(&path, "An agent of another library may still run it"));
        } else {
            self.add(TraceKind::Program, "mori-skills", path);
        }
    }

    fn add_switches(&mut self, library: &LibraryDir) -> Result<()> {
        for switch in Ledger::read(library)?.clients.iter().flat_map(|client| &client.switched) {
            self.add(TraceKind::Switch, switch.entry.skill_name(), switch.entry.file.clone());
        }
        Ok(())
    }

    fn add_copies(&mut self, library: &LibraryDir) -> Result<()> {
        for copy in inventory::copies(library)? {
            if copy.is_intact {
                self.add(TraceKind::Copy, copy.skill.as_str(), copy.path);
            } else {
                self.left.push(Problem::at(&copy.path, "This copy has been changed where it lies"));
            }
        }
        Ok(())
    }

    fn add_originals(&mut self, library: &LibraryDir) -> Result<()> {
        for original in takeover::originals(library)? {
            let goes = |it: &Trace| {
                it.kind == TraceKind::Copy && resolved(&it.path) == resolved(&original.path)
            };
            if is_taken(&original.path) && !self.undone.iter().any(goes) {
                let why = format!(
                    "Something else lies here now, so the original of '{}' stays in {}",
                    original.skill,
                    original.backup.display()
                );
                self.problems.push(Problem::at(&original.path, why));
            } else {
                self.add(TraceKind::Original, original.skill.as_str(), original.path);
            }
        }
        Ok(())
    }
}

/// Why a trace is still there, by the cause that lies nearest to it.
fn failure(trace: &Trace, causes: &[Problem]) -> Problem {
    let is_near = |cause: &&Problem| {
        trace.path.starts_with(&cause.path) || cause.path.starts_with(&trace.name)
    };
    let cause = causes.iter().find(is_near).or(causes.first());
    Problem::at(&trace.path, cause.map_or("It could not be undone", |cause| &cause.message))
}

fn config_paths(client: Client, machine: &Machine) -> Vec<PathBuf> {
    ConfigFile::paths(client, machine).into_iter().map(|(path, _)| path).collect()
}

fn mentions_us(path: &Path) -> bool {
    let text = fs::read(path).ok().and_then(|bytes| decode_text(&bytes));
    text.is_some_and(|text| text.contains(SERVER_NAME))
}

/// Disconnecting removes a backup only when it is the same as the file.
fn backups((client, machine): &Seat) -> Vec<Problem> {
    let mut files = config_paths(*client, machine);
    files.push(client.settings_path(machine));
    files.sort();
    files.dedup();
    let beside = |file: PathBuf| {
        let start = format!("{}.{}", file.file_name()?.to_str()?, connect::BACKUP_MARK);
        let entries = fs::read_dir(file.parent()?).ok()?.flatten();
        Some(entries.filter(move |it| it.file_name().to_string_lossy().starts_with(&start)))
    };
    let why = "A backup of a file that has changed since. Delete it if you do not need it";
    files.into_iter().filter_map(beside).flatten().map(|it| Problem::at(&it.path(), why)).collect()
}
