//! Which skill follows which folder of a team's repository, and from which state.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::super::likeness::{is_from, say_the_same, states};
use super::folders::{self, Folder};
use crate::base::error::Result;
use crate::catalog::live::Live;
use crate::catalog::scan::Scanned;
use crate::exchange::import::update::last_taken;
use crate::review::incoming::{Incoming, RemoteKind};
use crate::review::proposal::{self, Proposal, UPSTREAM_DIR};
use crate::skill::bundle::Bundle;
use crate::skill::id::{Revision, SkillId};
use crate::skill::location::SKILL_FILE;
use crate::store::activity::Action;
use crate::store::history::VersionInfo;
use crate::store::usage::Moves;
use crate::store::writer::Writer;

/// By the folder's path in the repository.
pub(in super::super) type Links = BTreeMap<String, Link>;

/// Each revision is of a state of the team's folder, kept apart in the skill's history.
#[derive(Clone, Serialize, Deserialize)]
pub(in super::super) struct Link {
    /// The skill's id at the time `at`.
    pub skill: SkillId,
    pub at: DateTime<Utc>,
    /// Tells the skill from a later one of the same id.
    pub created_at: Option<DateTime<Utc>>,
    /// The folder's fingerprint when it was last dealt with. None while the repository lacks it.
    pub seen: Option<String>,
    /// The last state that the person has decided on, or sent.
    pub base: Option<Revision>,
    /// The state that is in the lane.
    pub offered: Option<Revision>,
    /// The state that was sent to another branch, and may come back merged.
    pub requested: Option<Revision>,
    pub outgoing: Option<Outgoing>,
    /// The commit that brought the skill, for as long as it awaits approval.
    pub arrival: Option<Incoming>,
}

/// What the person has been shown and has agreed to send.
#[derive(Clone, Serialize, Deserialize)]
pub(in super::super) struct Outgoing {
    pub state: Revision,
    pub base: Option<Revision>,
    pub branch: Option<String>,
}

impl Link {
    pub fn new(skill: SkillId, created_at: Option<DateTime<Utc>>, at: DateTime<Utc>) -> Self {
        let (seen, base, offered, requested) = (None, None, None, None);
        Self {
            skill,
            at,
            created_at,
            seen,
            base,
            offered,
            requested,
            outgoing: None,
            arrival: None,
        }
    }

    /// The skill's id now, unless it is archived or deleted.
    pub fn id(&self, moves: &Moves) -> Option<SkillId> {
        moves.follow(&self.skill, self.at)
    }

    /// Two machines may each have taken the skill in, and their merge keeps one of the two dates.
    pub fn is_of(&self, live: &Live) -> bool {
        let is_it = |state: &Bundle| self.created_at == state.document.lifecycle().created_at;
        is_it(&live.bundle) || states(live).any(|state| is_it(&state))
    }

    /// Gives the skill's open proposal. An offer that has left the lane counts as decided.
    pub fn catch_up(&mut self, writer: &Writer, live: &Live) -> Result<Option<Proposal>> {
        let open = proposal::proposal(writer.workspace, live.id().as_str())?;
        if !open.as_ref().is_some_and(|open| is_from(open, RemoteKind::Team)) {
            self.base = self.offered.take().or(self.base.take());
        }
        Ok(open)
    }
}

/// Stages the keeping of some states of the team's folder, and gives their revisions.
pub(super) fn keep<const N: usize>(
    writer: &mut Writer,
    live: &Live,
    bundles: [&Bundle; N],
) -> Result<[Revision; N]> {
    let mut kept = live.history.inner(UPSTREAM_DIR)?;
    for bundle in bundles {
        if kept.with_revision(&bundle.revision()).is_none() {
            let event = writer.workspace.event(Action::Found, live.id());
            let info = VersionInfo {
                version: bundle.revision().to_string(),
                ..VersionInfo::of(&event, false)
            };
            kept.record(&mut writer.transaction, bundle, bundle.document.text().as_bytes(), info)?;
        }
    }
    Ok(bundles.map(Bundle::revision))
}

pub(super) fn kept(live: &Live, revision: Option<&Revision>) -> Option<Bundle> {
    proposal::upstream_state(live, revision?)
}

/// The skill here that a folder is: one that was imported from it, or else its namesake.
pub(super) fn candidate<'s>(
    skills: &[&'s Scanned],
    url: &str,
    folder: &Folder,
) -> Option<(&'s Scanned, bool)> {
    let (repository, document) = (plain_address(url), format!("{}{SKILL_FILE}", folder.prefix));
    let is_imported = |skill: &&&Scanned| {
        let from = skill.card.imported_from.as_deref().and_then(|from| from.split_once('#'));
        from.is_some_and(|(url, inside)| {
            inside.split_once(':').is_some_and(|(_, path)| path == document)
                && plain_address(url) == repository
        })
    };
    let is_namesake = |skill: &&&Scanned| {
        skill.id.folded() == folder.id.folded()
            || folders::name_for(&skill.id) == folder.id.as_str()
    };
    let imported = skills.iter().find(is_imported).map(|skill| (*skill, true));
    imported.or_else(|| skills.iter().find(is_namesake).map(|skill| (*skill, false)))
}

/// Whether the skill has at some time said just what `theirs` says.
pub(super) fn has_been(live: &Live, theirs: &Bundle, name: &str) -> bool {
    let is_same = |own: Bundle| {
        own.document.body() == theirs.document.body()
            && (say_the_same(&own, theirs)
                || folders::as_ours(&own, theirs, name).is_ok_and(|it| say_the_same(&own, &it)))
    };
    states(live).any(is_same)
}

/// The state of its source that an import last took.
pub(super) fn as_imported(live: &Live) -> Option<Bundle> {
    let digest = live.bundle.document.lifecycle().import_digest.as_deref();
    let (_, mut bundle) = last_taken(live, &live.history.inner(UPSTREAM_DIR).ok()?, digest)?;
    bundle.document.strip_private().ok().map(|()| bundle)
}

/// The same for the https and the ssh address of a repository.
fn plain_address(url: &str) -> String {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let rest = rest
        .split_once('@')
        .filter(|(login, _)| !login.contains('/'))
        .map_or(rest, |(_, rest)| rest);
    rest.trim_end_matches('/').trim_end_matches(".git").replace(':', "/").to_lowercase()
}
