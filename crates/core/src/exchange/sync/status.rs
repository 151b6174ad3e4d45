//! How each remote stands, as far as that can be told without the network.

use chrono::{DateTime, Utc};
use serde::Serialize;
use ts_rs::TS;

use super::{SyncTrouble, mine, remotes, team};
use crate::base::error::Result;
use crate::exchange::import::address::without_secret;
use crate::review::incoming::RemoteKind;
use crate::skill::id::SkillId;
use crate::store::library::LibraryDir;
use crate::store::places::Place;

/// A git repository that the library syncs with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Remote {
    /// What the person calls it.
    pub name: String,
    /// Its address, without any password or token.
    pub url: String,
    /// Whose it is.
    pub kind: RemoteKind,
    /// For a team's: the workspace that it belongs to.
    pub place: Option<Place>,
    /// For a team's: the folder of the repository that holds the skills, unless that is its top.
    pub folder: Option<String>,
    /// Its branch, once that is known.
    pub branch: Option<String>,
    /// How it stands.
    pub state: RemoteState,
    /// What went wrong.
    pub trouble: Option<SyncTrouble>,
    /// The same in words, with what to do.
    pub message: Option<String>,
    /// How many things the next sync would send.
    pub ahead: usize,
    /// How many of its changes wait here.
    pub behind: usize,
    /// When a sync last reached its end.
    pub synced_at: Option<DateTime<Utc>>,
    /// For a team's: the skills that follow it.
    pub skills: Vec<SkillId>,
    /// For a team's: the skills that are shared, and wait for a sync to send them.
    pub unsent: Vec<SkillId>,
}

/// How a remote stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum RemoteState {
    /// It has not been synced yet.
    New,
    /// Nothing is left to send or to take in.
    UpToDate,
    /// Something is left to send.
    Ahead,
    /// Some of its changes wait here.
    Behind,
    /// The last sync did not reach it.
    Offline,
    /// Something will not be synced until the person acts.
    NeedsYou,
}

pub(crate) fn remotes(library: &LibraryDir) -> Result<Vec<Remote>> {
    Ok(remotes::names(library)?.into_iter().map(|name| status(library, name)).collect())
}

/// A remote that cannot be read is listed too, so that it can be removed.
fn status(library: &LibraryDir, name: String) -> Remote {
    let mut remote = Remote {
        name,
        url: String::new(),
        kind: RemoteKind::Mine,
        place: None,
        folder: None,
        branch: None,
        state: RemoteState::New,
        trouble: None,
        message: None,
        ahead: 0,
        behind: 0,
        synced_at: None,
        skills: Vec::new(),
        unsent: Vec::new(),
    };
    if let Err(error) = fill_in(library, &mut remote) {
        (remote.trouble, remote.message) = (Some(SyncTrouble::Other), Some(error.to_string()));
    }
    remote.state = match remote.trouble {
        Some(SyncTrouble::Offline) => RemoteState::Offline,
        Some(_) => RemoteState::NeedsYou,
        None if remote.synced_at.is_none() => RemoteState::New,
        None if remote.behind > 0 => RemoteState::Behind,
        None if remote.ahead > 0 => RemoteState::Ahead,
        None => RemoteState::UpToDate,
    };
    remote
}

fn fill_in(library: &LibraryDir, remote: &mut Remote) -> Result<()> {
    let stored = remotes::read(library, &remote.name)?;
    (remote.url, remote.kind) = (without_secret(&stored.url), stored.kind);
    (remote.place, remote.branch) = (stored.place.clone(), stored.branch.clone());
    remote.folder = Some(stored.folder.clone()).filter(|folder| !folder.is_empty());
    (remote.trouble, remote.message) = stored.trouble.clone().unzip();
    (remote.synced_at, remote.behind) = (stored.synced_at, stored.waiting);
    match stored.kind {
        RemoteKind::Mine => mine::standing(library, &stored, remote),
        RemoteKind::Team => team::standing(library, stored, remote),
    }
}
