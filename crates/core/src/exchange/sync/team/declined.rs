//! The team's changes that the person has rejected, on this machine or on another of theirs.

use std::collections::HashSet;

use super::super::likeness::is_from;
use super::links;
use crate::base::error::Result;
use crate::catalog::archive::slots::{self, Shelf, Slot};
use crate::catalog::live::Live;
use crate::review::incoming::{Incoming, RemoteKind};
use crate::review::proposal::Proposal;
use crate::skill::bundle::{Bundle, read_document};
use crate::skill::diff::Diff;
use crate::skill::id::{SkillId, fold, without_suffix};
use crate::skill::location::SKILL_FILE;
use crate::store::usage::Moves;
use crate::store::workspace::WorkspaceDir;

/// The reason of a rejection that a sync made, and not the person.
pub(super) const RETRACTED: &str = "The team's repository no longer holds it";

/// Whether what this commit did to the skill was rejected.
pub(super) fn has_commit(
    workspace: &WorkspaceDir,
    moves: &Moves,
    id: &SkillId,
    incoming: &Incoming,
) -> Result<bool> {
    let offers = offers(workspace, moves, id)?.into_iter();
    Ok(offers.filter_map(|it| it.request.incoming).any(|it| it.commit == incoming.commit))
}

/// Whether a new skill was rejected in just this state.
pub(super) fn has_skill(workspace: &WorkspaceDir, id: &SkillId, digest: &str) -> Result<bool> {
    let is_it = |slot: Slot| {
        fold(without_suffix(&slot.name)) == fold(id.as_str())
            && slot.slip().is_ok_and(|slip| slip.reason.as_deref() != Some(RETRACTED))
            && read_document(&slot.folder.join(SKILL_FILE), id.as_str())
                .is_ok_and(|(it, _)| it.lifecycle().import_digest.as_deref() == Some(digest))
    };
    Ok(slots::slots(workspace, Shelf::Rejected)?.any(is_it))
}

/// A warning for each rejected change that `teams` holds and that sharing the skill would take back.
pub(super) fn undone(
    workspace: &WorkspaceDir,
    moves: &Moves,
    live: &Live,
    teams: &Bundle,
) -> Result<Vec<String>> {
    let (kept_from_here, mut warnings) = (changed_lines(&live.bundle, teams)?, Vec::new());
    for Proposal { request, state } in offers(workspace, moves, live.id())? {
        let base = request.base.as_ref();
        let own = base.and_then(|base| live.history.with_revision(base));
        let own =
            own.and_then(|it| live.history.load(it, live.id().as_str(), &live.bundle.files).ok());
        let before = own.or_else(|| links::kept(live, base));
        let offered = changed_lines(before.as_ref().unwrap_or(&live.bundle), &state.bundle)?;
        if let Some(Incoming { author, message, .. }) = request.incoming
            && !offered.is_disjoint(&kept_from_here)
        {
            let subject = message.lines().next().unwrap_or_default();
            warnings.push(format!(
                "This undoes, for the whole team, a change by {author} that you rejected: “{subject}”"
            ));
        }
    }
    Ok(warnings)
}

/// The rejected proposals for a skill that came from a team, under whichever id it had then.
fn offers(workspace: &WorkspaceDir, moves: &Moves, id: &SkillId) -> Result<Vec<Proposal>> {
    let offer = |slot: Slot| {
        let slip = slot.slip().ok()?;
        let now = slip.at.and_then(|at| moves.follow(&slip.id, at));
        let location = slot.location().ok().filter(|_| slip.id == *id || now.as_ref() == Some(id));
        Proposal::read(location?).ok().filter(|it| is_from(it, RemoteKind::Team))
    };
    Ok(slots::slots(workspace, Shelf::Rejected)?.filter_map(offer).collect())
}

/// Each with its sign. Blank lines and version numbers tell no change from another.
fn changed_lines(from: &Bundle, to: &Bundle) -> Result<HashSet<String>> {
    let is_telling = |line: &&str| {
        let text = line.strip_prefix(['+', '-']).unwrap_or_default().trim();
        !text.is_empty()
            && !["+++ ", "--- "].iter().any(|it| line.starts_with(it))
            && !text.starts_with("version:")
    };
    let diff = Diff::between(Some(from), Some(to))?;
    Ok(diff.unified.lines().filter(is_telling).map(str::to_owned).collect())
}
