//! One pending item in full, and how it stands to the live skill.

use serde::Serialize;
use ts_rs::TS;

use super::notes::{self, Note};
use super::proposal::{self, Proposal, ProposedAction, Request};
use super::queue::PendingItem;
use super::{authoring, held, overlaps};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::live::Live;
use crate::catalog::scan::Card;
use crate::catalog::{hold, recording};
use crate::skill::bundle::Bundle;
use crate::skill::change::{Change, Outcome};
use crate::skill::contents::Contents;
use crate::skill::diff::Diff;
use crate::skill::id::Revision;
use crate::skill::lifecycle::Approval;
use crate::skill::merge::{Choices, Merged};
use crate::store::history::VersionInfo;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// How a proposal stands to the live skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(export)]
pub enum Standing {
    /// It applies as it was written.
    Current,
    /// The live skill changed, and the two have been merged.
    Merged,
    /// Both changed the same lines. The person resolves it, or rejects it.
    Overlapping {
        /// The files in which they overlap.
        files: Vec<String>,
    },
    /// The live skill is gone. `resolve` turns the proposal into a new skill.
    Gone,
}

/// One pending item in full.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Review {
    /// Its row.
    pub item: PendingItem,
    /// The skill as it would be. Where it overlaps with the live skill, it reads as proposed.
    pub contents: Contents,
    /// From the live skill to the proposed one. For a new skill, everything is added.
    pub diff: Diff,
    /// The lines that deserve a look, warnings first.
    pub notes: Vec<Note>,
    /// How it stands to the live skill.
    pub standing: Standing,
    /// The live skill's revision, which `resolve` names.
    pub live_revision: Option<Revision>,
    /// For an overlap: what changed in the live skill since the proposal was made.
    pub live_changes: Option<Diff>,
    /// The states that the proposal has had, newest first.
    pub states: Vec<VersionInfo>,
    /// The reason given when this id was rejected before.
    pub rejected_before: Option<String>,
}

pub(crate) fn review(workspace: &WorkspaceDir, id: &str) -> Result<Review> {
    if workspace.find_proposal(id)?.is_none() {
        let live = recording::live(workspace, id)?;
        require_unapproved(workspace, &live)?;
        if hold::is_held(workspace, &live.history) {
            let (item, before) = held::item(&live)?;
            let mut review =
                review_of(workspace, item, &live.bundle, before.as_ref(), Standing::Current)?;
            if before.is_some() {
                review.diff = Diff::with_private_fields(before.as_ref(), Some(&live.bundle))?;
            }
            return Ok(review);
        }
        let item = PendingItem::of_import(
            live.id().clone(),
            Card::of(&live.bundle.document, Some(live.revision.clone())),
        );
        return review_of(workspace, item, &live.bundle, None, Standing::Current);
    }
    workspace.write(|writer| {
        let Assessed { proposal, live, standing, unresolved, .. } = assess(writer, id)?;
        let proposed = unresolved.as_ref().unwrap_or(&proposal.state.bundle);
        let item = PendingItem {
            name: proposed.document.name().to_owned(),
            description: proposed.document.description().to_owned(),
            ..PendingItem::of_proposal(&proposal, live.as_ref().map(|live| &live.revision))
        };
        let before = live.as_ref().filter(|_| item.action != ProposedAction::Restore);
        let mut review =
            review_of(workspace, item, proposed, before.map(|it| &it.bundle), standing)?;
        if let (Standing::Overlapping { .. }, Some(live)) = (&review.standing, &live) {
            review.live_changes = Some(Diff::between(
                overlaps::base_of(&proposal, live).as_ref(),
                Some(&live.bundle),
            )?);
        }
        review.states =
            proposal.state.history.entries.into_iter().rev().map(|entry| entry.info).collect();
        Ok(review)
    })
}

pub(crate) fn revise(writer: &mut Writer, id: &str, change: &Change) -> Result<Outcome> {
    if writer.workspace.find_proposal(id)?.is_none() {
        return authoring::edit(writer, id, change);
    }
    let open = editable(writer.workspace, id, change)?;
    let bundle = change.applied_to(&open.state.bundle, &Actor::Person)?;
    proposal::store_proposal(writer, open.state.id(), &open.request, bundle, Actor::Person.name())
}

/// The proposal that `change` is for, if it has text and is still as the change expects.
pub(super) fn editable(workspace: &WorkspaceDir, id: &str, change: &Change) -> Result<Proposal> {
    let proposal = proposal::proposal(workspace, id)?.ok_or_else(|| not_pending(id))?;
    if matches!(proposal.request.action, ProposedAction::Archive | ProposedAction::Restore) {
        return Err(Error::Invalid(
            "A proposal to archive or restore has no text to edit: approve or reject it".into(),
        ));
    }
    change.check_expected(proposal.state.id(), &proposal.revision())?;
    Ok(proposal)
}

fn review_of(
    workspace: &WorkspaceDir,
    item: PendingItem,
    proposed: &Bundle,
    live: Option<&Bundle>,
    standing: Standing,
) -> Result<Review> {
    let (before, after) = item.action.sides(live, proposed);
    let notes = after.map(|after| notes::on(after, before, &item.source)).unwrap_or_default();
    Ok(Review {
        contents: Contents::of(proposed),
        diff: Diff::between(before, after)?,
        standing,
        live_revision: live.map(Bundle::revision),
        live_changes: None,
        states: Vec::new(),
        rejected_before: proposal::rejection_reason(workspace, &item.id),
        item: PendingItem { flagged: notes::any_warning(&notes), ..item },
        notes,
    })
}

/// A proposal beside the live skill as it is now.
pub(crate) struct Assessed {
    pub proposal: Proposal,
    pub live: Option<Live>,
    pub standing: Standing,
    /// For an overlap: the merge of all else, which is not stored until it is resolved.
    pub unresolved: Option<Bundle>,
    /// The merge happened in this very call, so nobody has seen its result.
    pub is_newly_merged: bool,
}

/// Compares a proposal with the live skill, and commits their merge if one is due and clean.
pub(crate) fn assess(writer: &mut Writer, id: &str) -> Result<Assessed> {
    let proposal = proposal::proposal(writer.workspace, id)?.ok_or_else(|| not_pending(id))?;
    let live = observe_if_present(writer, proposal.state.id().as_str())?;
    let request = &proposal.request;
    let mut unresolved = None;
    let standing = match &live {
        _ if request.action == ProposedAction::Restore => Standing::Current,
        None if request.base.is_some() => Standing::Gone,
        Some(live) if request.base.as_ref() != Some(&live.revision) => {
            match overlaps::rebased(&proposal, live, &Choices::new())? {
                Merged { bundle, overlaps } if overlaps.is_empty() => {
                    let request = Request {
                        base: Some(live.revision.clone()),
                        merged: true,
                        ..request.clone()
                    };
                    proposal::store_proposal(
                        writer,
                        proposal.state.id(),
                        &request,
                        bundle,
                        "merge",
                    )?;
                    writer.transaction.commit()?;
                    return Ok(Assessed { is_newly_merged: true, ..assess(writer, id)? });
                }
                merged => {
                    let files = merged.overlapping_files();
                    unresolved = Some(merged.bundle);
                    Standing::Overlapping { files }
                }
            }
        }
        _ if request.merged => Standing::Merged,
        _ => Standing::Current,
    };
    Ok(Assessed { proposal, live, standing, unresolved, is_newly_merged: false })
}

pub(super) fn observe_if_present(writer: &mut Writer, id: &str) -> Result<Option<Live>> {
    let is_present = writer.listing()?.skill(id).is_some();
    is_present.then(|| recording::observe(writer, id)).transpose()
}

pub(crate) fn require_unapproved(workspace: &WorkspaceDir, live: &Live) -> Result<()> {
    match live.bundle.document.lifecycle().approval {
        Approval::Approved if !hold::is_held(workspace, &live.history) => {
            Err(not_pending(live.id().as_str()))
        }
        _ => Ok(()),
    }
}

pub(crate) fn not_pending(id: &str) -> Error {
    Error::NotFound(format!("Nothing awaits approval under '{id}'"))
}
