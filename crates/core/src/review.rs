//! One pending item in full, and how it stands to the live skill.

use serde::Serialize;
use ts_rs::TS;

use crate::bundle::Bundle;
use crate::change::{Change, Outcome};
use crate::diff::Diff;
use crate::error::{Error, Result};
use crate::history::VersionInfo;
use crate::id::Revision;
use crate::library::Actor;
use crate::lifecycle::Approval;
use crate::merge::merge;
use crate::notes::{self, Note};
use crate::observe::Live;
use crate::proposal::{Proposal, ProposedAction, Request};
use crate::queue::PendingItem;
use crate::scan::Card;
use crate::skill::Contents;
use crate::workspace::{Workspace, Writer};

/// How a proposal stands to the live skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(export)]
pub enum Standing {
    /// It applies as it was written.
    Current,
    /// The live skill changed, and the two have been merged.
    Merged,
    /// Both changed the same lines. The person resolves it with `resolve`, or rejects it.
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
    /// The skill as it would be.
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

impl Workspace {
    /// Opens a pending item. A stale proposal is first merged with the live skill, where it can be.
    pub fn review(&self, id: &str) -> Result<Review> {
        if self.find_proposal(id)?.is_none() {
            let live = self.live(id)?;
            require_unapproved(&live)?;
            let item = PendingItem::of_import(
                live.id().clone(),
                Card::of(&live.bundle.document, Some(live.revision.clone())),
            );
            return self.review_of(item, &live.bundle, None, Standing::Current);
        }
        self.write(|writer| {
            let Assessed { proposal, live, standing, .. } = writer.assess(id)?;
            let item =
                PendingItem::of_proposal(&proposal, live.as_ref().map(|live| &live.revision));
            let before = live.as_ref().filter(|_| item.action != ProposedAction::Restore);
            let mut review = self.review_of(item, &proposal.state.bundle, before, standing)?;
            if let (Standing::Overlapping { .. }, Some(live)) = (&review.standing, &live) {
                review.live_changes =
                    Some(Diff::between(base_of(&proposal, live).as_ref(), Some(&live.bundle))?);
            }
            review.states =
                proposal.state.history.entries.into_iter().rev().map(|entry| entry.info).collect();
            Ok(review)
        })
    }

    /// The text of a pending item's bundled file, or `None` when it is binary or over 2 MiB.
    pub fn pending_file_text(&self, id: &str, path: &str) -> Result<Option<String>> {
        match self.proposal(id)? {
            Some(proposal) => proposal.state.bundle.file(path)?.text(),
            None => self.file_text(id, path),
        }
    }

    /// Edits a pending item before approving it. `change.expect` is the item's revision.
    pub fn revise(&self, id: &str, change: &Change) -> Result<Outcome> {
        self.library().require_person("edit on the reviewer's behalf")?;
        if self.find_proposal(id)?.is_none() {
            return self.edit(id, change);
        }
        self.write(|writer| {
            let (proposal, bundle) = self.revised(id, change)?;
            writer.store_proposal(
                proposal.state.id(),
                &proposal.request,
                bundle,
                Actor::Person.name(),
            )
        })
    }

    /// Settles a proposal that overlaps or has lost its skill: with `change` made, it is what the
    /// person wants in place of the live revision that they were shown. It still awaits approval.
    pub fn resolve(
        &self,
        id: &str,
        change: &Change,
        live_revision: Option<&Revision>,
    ) -> Result<Outcome> {
        self.library().require_person("resolve a proposal")?;
        self.write(|writer| {
            let live = writer.observe_if_present(id)?;
            if live.as_ref().map(|live| &live.revision) != live_revision {
                return Err(Error::Conflict(format!("The live skill '{id}' has changed again. Nothing was saved: look at it once more")));
            }
            let (proposal, mut bundle) = self.revised(id, change)?;
            if let Some(live) = &live {
                bundle.document.set_version(&live.history.next_version(proposal.request.bump))?;
            }
            let action = if live.is_some() { ProposedAction::Edit } else { ProposedAction::Create };
            let request = Request { action, base: live_revision.cloned(), merged: false, target: None, ..proposal.request };
            writer.store_proposal(proposal.state.id(), &request, bundle, Actor::Person.name())
        })
    }

    fn revised(&self, id: &str, change: &Change) -> Result<(Proposal, Bundle)> {
        let proposal = self.proposal(id)?.ok_or_else(|| not_pending(id))?;
        if matches!(proposal.request.action, ProposedAction::Archive | ProposedAction::Restore) {
            return Err(Error::Invalid(
                "A proposal to archive or restore has no text to edit: approve or reject it".into(),
            ));
        }
        change.check_expected(proposal.state.id(), &proposal.revision())?;
        let bundle = change.applied_to(&proposal.state.bundle, &Actor::Person)?;
        Ok((proposal, bundle))
    }

    fn review_of(
        &self,
        item: PendingItem,
        proposed: &Bundle,
        live: Option<&Live>,
        standing: Standing,
    ) -> Result<Review> {
        let (before, after) = item.action.sides(live.map(|live| &live.bundle), proposed);
        let notes = after.map(|after| notes::on(after, before)).unwrap_or_default();
        Ok(Review {
            contents: Contents::of(proposed),
            diff: Diff::between(before, after)?,
            standing,
            live_revision: live.map(|live| live.revision.clone()),
            live_changes: None,
            states: Vec::new(),
            rejected_before: self.rejection_reason(&item.id),
            item: PendingItem { flagged: notes::any_warning(&notes), ..item },
            notes,
        })
    }
}

/// A proposal beside the live skill as it is now.
pub(crate) struct Assessed {
    pub proposal: Proposal,
    pub live: Option<Live>,
    pub standing: Standing,
    /// The merge happened in this very call, so nobody has seen its result.
    pub is_newly_merged: bool,
}

impl Writer<'_> {
    /// Compares a proposal with the live skill, and commits their merge if one is due and clean.
    pub fn assess(&mut self, id: &str) -> Result<Assessed> {
        let proposal = self.workspace.proposal(id)?.ok_or_else(|| not_pending(id))?;
        let live = self.observe_if_present(proposal.state.id().as_str())?;
        let request = &proposal.request;
        let standing = match &live {
            _ if request.action == ProposedAction::Restore => Standing::Current,
            None if request.base.is_some() => Standing::Gone,
            Some(live) if request.base.as_ref() != Some(&live.revision) => {
                match rebased(&proposal, live)? {
                    Ok(bundle) => {
                        let request = Request {
                            base: Some(live.revision.clone()),
                            merged: true,
                            ..request.clone()
                        };
                        self.store_proposal(proposal.state.id(), &request, bundle, "merge")?;
                        self.transaction.commit()?;
                        return Ok(Assessed { is_newly_merged: true, ..self.assess(id)? });
                    }
                    Err(files) => Standing::Overlapping { files },
                }
            }
            _ if request.merged => Standing::Merged,
            _ => Standing::Current,
        };
        Ok(Assessed { proposal, live, standing, is_newly_merged: false })
    }

    fn observe_if_present(&mut self, id: &str) -> Result<Option<Live>> {
        let is_present = self.listing()?.skill(id).is_some();
        is_present.then(|| self.observe(id)).transpose()
    }
}

fn base_of(proposal: &Proposal, live: &Live) -> Option<Bundle> {
    let base = proposal.request.base.as_ref()?;
    let Some(entry) = live.history.with_revision(base) else { return live.upstream_state(base) };
    live.history.load(entry, live.id().as_str(), &live.bundle.files).ok()
}

fn rebased(proposal: &Proposal, live: &Live) -> Result<Result<Bundle, Vec<String>>> {
    if proposal.request.action == ProposedAction::Archive {
        return Ok(Ok(live.bundle.clone()));
    }
    let Some(base) = base_of(proposal, live) else {
        return Ok(Err(vec![crate::location::SKILL_FILE.to_owned()]));
    };
    let mut merged = merge(&base, &live.bundle, &proposal.state.bundle)?;
    if let Ok(bundle) = &mut merged {
        bundle.document.set_version(&live.history.next_version(proposal.request.bump))?;
    }
    Ok(merged)
}

pub(crate) fn require_unapproved(live: &Live) -> Result<()> {
    match live.bundle.document.lifecycle().approval {
        Approval::Approved => Err(not_pending(live.id().as_str())),
        _ => Ok(()),
    }
}

pub(crate) fn not_pending(id: &str) -> Error {
    Error::NotFound(format!("Nothing awaits approval under '{id}'"))
}
