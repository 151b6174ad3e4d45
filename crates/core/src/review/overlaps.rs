//! A stale proposal merged with the live skill, and the person's resolution of what overlaps.

use super::assessment::{self, not_pending};
use super::proposal::{self, Proposal, ProposedAction, Request};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::live::Live;
use crate::catalog::recording;
use crate::skill::bundle::Bundle;
use crate::skill::change::{Change, Outcome};
use crate::skill::diff::shown_text;
use crate::skill::id::Revision;
use crate::skill::merge::{Choices, Merged, Overlap, Sides, merge};
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// The state of the skill, or of its source, that a proposal was made against.
pub(super) fn base_of(proposal: &Proposal, live: &Live) -> Option<Bundle> {
    let base = proposal.request.base.as_ref()?;
    let Some(entry) = live.history.with_revision(base) else {
        return proposal::upstream_state(live, base);
    };
    live.history.load(entry, live.id().as_str(), &live.bundle.files).ok()
}

/// The proposal laid over the live skill, which is "mine".
pub(super) fn rebased(proposal: &Proposal, live: &Live, choices: &Choices) -> Result<Merged> {
    let whole = |bundle: &Bundle| Ok(Merged { bundle: bundle.clone(), overlaps: Vec::new() });
    let request = &proposal.request;
    match request.action {
        ProposedAction::Archive => return whole(&live.bundle),
        ProposedAction::Restore => return whole(&proposal.state.bundle),
        _ if request.base.as_ref() == Some(&live.revision) => return whole(&proposal.state.bundle),
        _ => {}
    }
    let base = base_of(proposal, live);
    let sides = Sides { base: base.as_ref(), mine: &live.bundle, theirs: &proposal.state.bundle };
    let mut merged = merge(sides, choices)?;
    merged.bundle.document.set_version(&live.history.next_version(request.bump))?;
    Ok(merged)
}

/// A proposal as its review shows it: merged with the live skill, if there is one.
pub(super) fn as_shown(workspace: &WorkspaceDir, proposal: &Proposal) -> Result<Merged> {
    let id = proposal.state.id();
    match recording::live(workspace, id.as_str()) {
        Ok(live) if live.id().folded() == id.folded() => rebased(proposal, &live, &Choices::new()),
        _ => Ok(Merged { bundle: proposal.state.bundle.clone(), overlaps: Vec::new() }),
    }
}

pub(crate) fn pending_file_text(
    workspace: &WorkspaceDir,
    id: &str,
    path: &str,
) -> Result<Option<String>> {
    match proposal::proposal(workspace, id)? {
        Some(proposal) => shown_text(as_shown(workspace, &proposal)?.bundle.file(path)?),
        None => shown_text(recording::live(workspace, id)?.bundle.file(path)?),
    }
}

pub(crate) fn overlaps(workspace: &WorkspaceDir, id: &str) -> Result<Vec<Overlap>> {
    workspace.library().require_person("resolve a proposal")?;
    match proposal::proposal(workspace, id)? {
        Some(proposal) => Ok(as_shown(workspace, &proposal)?.overlaps),
        None => assessment::require_unapproved(workspace, &recording::live(workspace, id)?)
            .map(|()| Vec::new()),
    }
}

/// Settles each overlap by its choice.
pub(crate) fn choose(writer: &mut Writer, id: &str, choices: &Choices) -> Result<Outcome> {
    let proposal = proposal::proposal(writer.workspace, id)?.ok_or_else(|| not_pending(id))?;
    let live = recording::observe(writer, proposal.state.id().as_str())?;
    let Merged { bundle, overlaps } = rebased(&proposal, &live, choices)?;
    let is_known = |key: &String| overlaps.iter().any(|overlap| overlap.key == *key);
    if let Some(key) = choices.keys().find(|key| !is_known(key)) {
        return Err(Error::Conflict(format!(
            "'{id}' has no overlap {key} now. Nothing was saved: look at its overlaps again"
        )));
    }
    if overlaps.is_empty() {
        return Err(Error::Invalid(format!("Nothing in '{id}' overlaps: approve or reject it")));
    }
    if let Some(open) = overlaps.iter().find(|overlap| !choices.contains_key(&overlap.key)) {
        return Err(Error::Conflict(format!(
            "Overlap {} in {} has no choice yet, so nothing was saved",
            open.key, open.file
        )));
    }
    store_resolved(writer, proposal, bundle, Some(&live))
}

/// Settles a proposal by a change to the merged skill, in which each overlap reads as proposed.
pub(crate) fn resolve(
    writer: &mut Writer,
    id: &str,
    change: &Change,
    live_revision: Option<&Revision>,
) -> Result<Outcome> {
    let live = assessment::observe_if_present(writer, id)?;
    if live.as_ref().map(|live| &live.revision) != live_revision {
        return Err(Error::Conflict(format!(
            "The skill '{id}' has changed again. Nothing was saved: look at it once more"
        )));
    }
    let proposal = assessment::editable(writer.workspace, id, change)?;
    let merged = match &live {
        Some(live) => rebased(&proposal, live, &Choices::new())?.bundle,
        None => proposal.state.bundle.clone(),
    };
    store_resolved(writer, proposal, change.applied_to(&merged, &Actor::Person)?, live.as_ref())
}

fn store_resolved(
    writer: &mut Writer,
    proposal: Proposal,
    mut bundle: Bundle,
    live: Option<&Live>,
) -> Result<Outcome> {
    if let Some(live) = live {
        bundle.document.set_version(&live.history.next_version(proposal.request.bump))?;
    }
    let request = Request {
        action: if live.is_some() { ProposedAction::Edit } else { ProposedAction::Create },
        base: live.map(|live| live.revision.clone()),
        merged: false,
        target: None,
        ..proposal.request
    };
    proposal::store_proposal(writer, proposal.state.id(), &request, bundle, Actor::Person.name())
}
