//! Sync through git: with the person's other machines, and with a team.
//!
//! The library is the truth, and git only carries it. A remote is read into a bare repository of
//! its own and merged skill by skill, so git never writes into the library.

mod checkout;
mod commit;
mod likeness;
mod mine;
pub(crate) mod remotes;
pub(crate) mod status;
pub(crate) mod team;

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::checkout::Checkout;
use self::remotes::Opened;
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::review::incoming::RemoteKind;
use crate::store::library::LibraryDir;
use crate::store::places::Place;
use crate::store::workspace::WorkspaceDir;

/// How often a sync starts again because someone else pushed just before it.
const MOST_ROUNDS: usize = 5;

/// What came of a sync.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct SyncReport {
    /// What went to a remote. The logs of use are not listed.
    pub sent: Vec<Synced>,
    /// What changed here.
    pub received: Vec<Synced>,
    /// What came from a remote and awaits approval.
    pub pending: Vec<Synced>,
    /// What could not be synced. The path starts with the remote's name.
    pub problems: Vec<Problem>,
}

/// One thing that a sync carried.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Synced {
    /// The remote's name.
    pub remote: String,
    /// Its workspace.
    pub place: Place,
    /// What it is.
    pub kind: SyncedKind,
    /// A skill's id, a layer's name, a setting's file or a workspace's id.
    pub id: String,
}

/// What sort of thing a sync carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum SyncedKind {
    /// A skill, with its history.
    Skill,
    /// A proposal.
    Proposal,
    /// An entry of the archive.
    Archived,
    /// Something that was turned down.
    Rejected,
    /// Lessons, playbooks or memory.
    Learning,
    /// A tag, a switch or a name.
    Setting,
    /// The removal of a workspace.
    Workspace,
}

/// Why the last sync did not do everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum SyncTrouble {
    /// The remote could not be reached.
    Offline,
    /// It refused the person's credentials, or git would have had to ask for them.
    Login,
    /// It refused the push.
    Rejected,
    /// It no longer holds the commit of the last sync.
    Rewritten,
    /// A later release has written to it.
    NewerFormat,
    /// Two machines changed the same lines, and that awaits approval.
    Overlap,
    /// The message says what.
    Other,
}

/// What ends the sync with one remote.
struct Stop {
    trouble: SyncTrouble,
    error: Error,
}

impl Stop {
    fn new(trouble: SyncTrouble, message: impl Into<String>) -> Self {
        let kind = if trouble == SyncTrouble::Offline { Error::Network } else { Error::Refused };
        Self { trouble, error: kind(message.into()) }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self { trouble: SyncTrouble::Other, error }
    }
}

/// How a round of fetching, merging and pushing ended.
enum Round {
    Done,
    Overtaken,
}

/// What follows a sync's changes to one workspace.
pub(crate) type AfterChange<'a> = &'a dyn Fn(WorkspaceDir);

/// The sync with one remote.
struct Run<'r> {
    library: &'r LibraryDir,
    remote: &'r mut Opened,
    checkout: Checkout<'r>,
    after_change: AfterChange<'r>,
    report: SyncReport,
}

impl Run<'_> {
    fn synced(&self, place: &Place, kind: SyncedKind, id: impl ToString) -> Synced {
        Synced { remote: self.remote.name.clone(), place: place.clone(), kind, id: id.to_string() }
    }

    fn complain(&mut self, about: &str, error: &Error) {
        let path = format!("{}: {about}", self.remote.name);
        self.report.problems.push(Problem::at(path.as_ref(), error));
    }

    fn rounds(&mut self) -> Result<(), Stop> {
        for _ in 0..MOST_ROUNDS {
            // Each round finds again what still holds of these.
            self.report.pending.clear();
            self.report.problems.clear();
            let round = match self.remote.stored.kind {
                RemoteKind::Mine => mine::round(self)?,
                RemoteKind::Team => team::round(self)?,
            };
            if let Round::Done = round {
                return Ok(());
            }
        }
        let message = "Others kept pushing first, so nothing was sent. Sync again";
        Err(Stop::new(SyncTrouble::Rejected, message))
    }
}

/// Syncs with the remote of that name, or with all. One that fails does not stop the others.
pub(crate) fn sync(
    library: &LibraryDir,
    only: Option<&str>,
    machine: &Machine,
    go_on: &mut dyn FnMut() -> ControlFlow<()>,
    after_change: AfterChange,
) -> Result<SyncReport> {
    let mut names = match only {
        Some(name) => vec![remotes::find(library, name)?],
        None => remotes::names(library)?,
    };
    if names.is_empty() {
        return Err(Error::NotFound(
            "There is no remote to sync with. Add one with `mori-skills remote add`".into(),
        ));
    }
    // What the person has approved elsewhere need not be asked of them again.
    let is_team = |name: &String| remotes::read(library, name).is_ok_and(|it| it.place.is_some());
    names.sort_by_key(is_team);
    let mut all = SyncReport::default();
    for name in names {
        let mut go_on = || if go_on().is_break() { Err(Error::Cancelled) } else { Ok(()) };
        match sync_one(library, &name, machine, &mut go_on, after_change) {
            Ok(SyncReport { sent, received, pending, problems }) => {
                all.sent.extend(sent);
                all.received.extend(received);
                all.pending.extend(pending);
                all.problems.extend(problems);
            }
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => all.problems.push(Problem::at(name.as_ref(), error)),
        }
    }
    Ok(all)
}

fn sync_one(
    library: &LibraryDir,
    name: &str,
    machine: &Machine,
    go_on: &mut dyn FnMut() -> Result<()>,
    after_change: AfterChange,
) -> Result<SyncReport> {
    let mut remote = remotes::open(library, name)?;
    let (outcome, mut report) = match Checkout::open(&remote, machine, &mut *go_on) {
        Ok(checkout) => {
            let report = SyncReport::default();
            let mut run = Run { library, remote: &mut remote, checkout, after_change, report };
            (run.rounds(), run.report)
        }
        Err(stop) => (Err(stop), SyncReport::default()),
    };
    remote.stored.trouble = match outcome {
        Ok(()) => {
            remote.stored.synced_at = Some(library.now());
            let first = report.problems.first();
            first.map(|it| (SyncTrouble::Other, format!("{}: {}", it.path, it.message)))
        }
        Err(Stop { error: Error::Cancelled, .. }) => return Err(Error::Cancelled),
        Err(Stop { trouble, error }) => {
            report.problems.push(Problem::at(name.as_ref(), &error));
            Some((trouble, error.to_string()))
        }
    };
    remote.save()?;
    Ok(report)
}
