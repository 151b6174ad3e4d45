//! The person's verdicts, and taking them back. Nothing here is open to an agent.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::activity::{Action, Event};
use crate::bundle::Bundle;
use crate::change::Outcome;
use crate::error::{Error, Result};
use crate::history::Bump;
use crate::id::{Revision, SkillId};
use crate::lifecycle::{Approval, Lifecycle};
use crate::location::{Listing, Location};
use crate::observe::Live;
use crate::proposal::{Proposal, ProposedAction, REQUEST_FILE, Request};
use crate::review::{Assessed, Standing, not_pending, require_unapproved};
use crate::shelf::{Shelf, Shelved, Slip, is_single_file, not_shelved};
use crate::skill::Contents;
use crate::storage::files::visible_names;
use crate::threads::read_ahead;
use crate::workspace::{Bulk, Workspace, Writer};

/// A pending item, in the state that the person was shown.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Shown {
    /// The item's id.
    pub id: String,
    /// Its revision then. If it has changed since, the approval is refused.
    pub revision: Revision,
}

impl AsRef<str> for Shown {
    fn as_ref(&self) -> &str {
        &self.id
    }
}

impl AsRef<str> for Outcome {
    fn as_ref(&self) -> &str {
        self.skill.as_str()
    }
}

impl Workspace {
    /// Approves drafts, proposed changes and imports.
    pub fn approve(&self, items: &[Shown]) -> Result<Bulk<Outcome>> {
        self.library().require_person("approve")?;
        let bulk = self.write(|writer| {
            let listing = Listing::read_some(&self.skills_dir(), items)?;
            let read = |shown: &Shown| self.recorded(listing.skill(&shown.id)?.clone());
            Ok(read_ahead(items, read, |recorded| {
                writer.each(items.iter().zip(recorded), Writer::approve)
            }))
        })?;
        let _ = self.top_up_builtins();
        Ok(bulk)
    }

    /// Takes back approvals, given what [`Self::approve`] returned. A skill changed since is left alone.
    pub fn undo_approval(&self, approved: &[Outcome]) -> Result<Bulk<SkillId>> {
        self.library().require_person("undo an approval")?;
        self.write_each(approved, |writer, outcome| {
            writer.undo_approval(outcome)?;
            writer.log(Action::Reopened, &outcome.skill);
            Ok(outcome.skill.clone())
        })
    }

    /// Moves pending items to `rejected/`. Each outcome's `archived_as` is its name there.
    pub fn reject(&self, ids: &[impl AsRef<str>], reason: Option<&str>) -> Result<Bulk<Outcome>> {
        self.library().require_person("reject")?;
        let reason = reason.map(str::trim).filter(|reason| !reason.is_empty()).map(str::to_owned);
        self.write_each(ids, |writer, id| {
            let (location, history) = match writer.find_proposal(id.as_ref())? {
                Some(proposal) => (proposal, None),
                None => {
                    let mut live = writer.unapproved_import(id.as_ref())?;
                    writer
                        .restamp(&mut live, |lifecycle| lifecycle.approval = Approval::Rejected)?;
                    writer.clear_outside(live.id())?;
                    (live.location.clone(), Some(self.history_dir(live.id())))
                }
            };
            let slip = Slip { reason: reason.clone(), ..writer.slip(&location) };
            let slot = writer.shelve(Shelf::Rejected, &location, history, slip)?;
            writer.transaction.log(Event {
                detail: reason.clone(),
                ..self.event(Action::Rejected, &location.id)
            });
            Ok(Outcome {
                archived_as: Some(slot.name),
                ..Outcome::new(&location.id, None, slot.folder)
            })
        })
    }

    /// What was rejected, newest first.
    pub fn rejected(&self) -> Result<Vec<Shelved>> {
        self.shelved(Shelf::Rejected)
    }

    /// The text and files of an entry of [`Self::rejected`].
    pub fn rejected_contents(&self, name: &str) -> Result<Contents> {
        let slot = self
            .find_slot(Shelf::Rejected, name)?
            .ok_or_else(|| not_shelved(name, "among the rejected"))?;
        Ok(Contents::of(&Bundle::read(&slot.location()?)?.0))
    }

    /// Puts rejected items back in the queue.
    pub fn reopen(&self, names: &[impl AsRef<str>]) -> Result<Bulk<SkillId>> {
        self.library().require_person("bring back what was rejected")?;
        let mut reopened = std::collections::HashSet::new();
        self.write_each(names, |writer, name| {
            let slot = self
                .find_slot(Shelf::Rejected, name.as_ref())?
                .ok_or_else(|| not_shelved(name.as_ref(), "among the rejected"))?;
            let mut id = slot.slip()?.id;
            if slot.folder.join(REQUEST_FILE).exists() {
                if writer.find_proposal(id.as_str())?.is_some() || !reopened.insert(id.clone()) {
                    return Err(Error::Conflict(format!(
                        "Another proposal for '{id}' awaits approval. Decide on that one first"
                    )));
                }
                writer.transaction.rename(&slot.folder, &self.proposal_dir(&id));
                writer.transaction.remove(&slot.records)?;
            } else {
                let mut import = Live::read(slot.location()?, slot.records.clone())?;
                writer.restamp(&mut import, |lifecycle| lifecycle.approval = Approval::Pending)?;
                id = writer.free_id(&id)?;
                let target = writer.claim(&id, is_single_file(&slot)?)?;
                writer.unshelve(&slot, &target)?;
            }
            writer.log(Action::Reopened, &id);
            Ok(id)
        })
    }
}

/// Where approved proposals are kept, numbered and with their earlier states, inside a skill's history.
pub(crate) const KEPT_PROPOSALS: &str = "proposals";

impl Writer<'_> {
    /// By its id alone: once `deploy` is decided, a second verdict must not fall on a `deploy-2` of that name.
    fn unapproved_import(&mut self, id: &str) -> Result<Live> {
        if self.listing()?.skill(id).is_none() {
            return Err(not_pending(id));
        }
        let live = self.observe(id)?;
        require_unapproved(&live).map(|()| live)
    }

    /// `recorded` is the skill of that id, where it could be read without recording anything.
    fn approve(&mut self, shown: &Shown, recorded: Option<Live>) -> Result<Outcome> {
        if self.find_proposal(&shown.id)?.is_some() {
            return self.approve_proposal(shown);
        }
        let mut live = match recorded {
            Some(live) => require_unapproved(&live).map(|()| live)?,
            None => self.unapproved_import(&shown.id)?,
        };
        if live.revision != shown.revision {
            self.outdated.push(live.id().clone());
            return Err(changed_since_shown(&shown.id));
        }
        self.restamp(&mut live, |lifecycle| lifecycle.approval = Approval::Approved)?;
        self.clear_outside(live.id())?;
        self.transaction.log(Event {
            version: Some(live.label()),
            ..self.workspace.event(Action::Approved, live.id())
        });
        Ok(Outcome::new(live.id(), Some(&live.bundle), live.location.document_path()))
    }

    fn approve_proposal(&mut self, shown: &Shown) -> Result<Outcome> {
        let Assessed { proposal, live, standing, is_newly_merged } = self.assess(&shown.id)?;
        let id = proposal.state.id().clone();
        match standing {
            Standing::Gone => {
                return Err(Error::Conflict(format!(
                    "The skill '{id}' is gone. Restore it, or reject the proposal"
                )));
            }
            Standing::Overlapping { files } => {
                return Err(Error::Conflict(format!(
                    "Conflict: '{id}' has changed since this was proposed, and the two overlap in {}. Resolve or reject the proposal",
                    files.join(", ")
                )));
            }
            _ if is_newly_merged => {
                return Err(Error::Conflict(format!(
                    "'{id}' has changed since this was proposed. The two were merged: look at the result, then approve again"
                )));
            }
            _ if proposal.revision() != shown.revision => {
                return Err(changed_since_shown(&shown.id));
            }
            _ => {}
        }
        let previous = live.as_ref().map(Live::label);
        let restored_from = proposal
            .request
            .target
            .clone()
            .filter(|_| proposal.request.action == ProposedAction::Restore);
        let restored_from = restored_from.map(|name| self.workspace.archived_history(name));
        let (outcome, history) = self.carry_out(&proposal, live)?;
        let earlier = self.workspace.history_dir(&id);
        let earlier = restored_from.unwrap_or(earlier).join(KEPT_PROPOSALS);
        let key = format!("{:04}", visible_names(&earlier)?.len() + 1);
        self.transaction.rename(proposal.folder(), &history.join(KEPT_PROPOSALS).join(key));
        let event = Event {
            version: Some(outcome.version.clone()),
            previous,
            ..self.workspace.event(Action::Approved, &id)
        };
        self.transaction.log(event.with_detail(&proposal.request.author));
        Ok(outcome)
    }

    /// Stages what a proposal asks, and says where the skill's history will then be.
    fn carry_out(&mut self, proposal: &Proposal, live: Option<Live>) -> Result<(Outcome, PathBuf)> {
        let workspace = self.workspace;
        let (request, id, bundle) =
            (&proposal.request, proposal.state.id(), proposal.state.bundle.clone());
        let by_author = |action| Event {
            by: request.author.clone(),
            detail: request.target.clone(),
            ..workspace.event(action, id)
        };
        let history = workspace.history_dir(id);
        match (request.action, live) {
            (ProposedAction::Restore, _) => {
                let slot = self.archive_slot(request.target.as_deref().unwrap_or(id.as_str()))?;
                if Bundle::read(&slot.location()?)?.0.revision() != proposal.state.revision {
                    return Err(Error::Conflict(format!(
                        "The archived '{}' is no longer what was proposed. Reject the proposal",
                        slot.name
                    )));
                }
                Ok((self.restore(&slot, id)?, history))
            }
            (ProposedAction::Archive, Some(_)) => {
                let outcome = self.archive(id.as_str())?;
                let history =
                    workspace.archived_history(outcome.archived_as.clone().unwrap_or_default());
                Ok((outcome, history))
            }
            (action, Some(mut live)) => {
                let mut lifecycle = live.bundle.document.lifecycle().clone();
                lifecycle.import_digest = request.import_digest.clone().or(lifecycle.import_digest);
                let event = by_author(if action == ProposedAction::Rollback {
                    Action::RolledBack
                } else {
                    Action::Edited
                });
                Ok((self.save_with(&mut live, bundle, lifecycle, request.bump, event)?, history))
            }
            (_, None) => {
                let lifecycle = Lifecycle {
                    source: request.source.clone(),
                    agent_created: request.source == crate::lifecycle::Source::Agent,
                    created_at: Some(request.at),
                    proposed_by: Some(request.author.clone()),
                    ..Lifecycle::default()
                };
                Ok((self.add(bundle, &lifecycle, by_author(Action::Created))?, history))
            }
        }
    }

    fn undo_approval(&mut self, approved: &Outcome) -> Result<()> {
        let (workspace, id) = (self.workspace, &approved.skill);
        if self.find_proposal(id.as_str())?.is_some() {
            return Err(Error::Conflict(format!(
                "Another proposal for '{id}' awaits approval, so this one stays approved"
            )));
        }
        if let Some(name) = &approved.archived_as {
            let slot = self.archive_slot(name)?;
            self.restore(&slot, id)?;
            self.commit()?;
        }
        let mut live = self.observe(id.as_str())?;
        if Some(&live.revision) != approved.revision.as_ref() {
            return Err(Error::Conflict(format!(
                "'{id}' has changed since it was approved, so it stays approved. Roll it back or disable it"
            )));
        }
        let history = workspace.history_dir(id);
        let Some(latest) = visible_names(&history.join(KEPT_PROPOSALS))?.pop() else {
            return self.restamp(&mut live, |lifecycle| lifecycle.approval = Approval::Pending);
        };
        let kept = history.join(KEPT_PROPOSALS).join(latest);
        let Proposal { mut request, .. } =
            Proposal::read(Location::folder(id.clone(), kept.clone()))?;
        self.transaction.rename(&kept, &workspace.proposal_dir(id));
        match request.action {
            ProposedAction::Archive | ProposedAction::Import => return Ok(()),
            // The draft is whole in the proposal, and the skill has had no other state.
            ProposedAction::Create if live.history.entries.len() == 1 => {
                self.transaction.remove(&live.location.root)?;
                return self.transaction.remove(&history);
            }
            ProposedAction::Create | ProposedAction::Restore => {
                request = Request {
                    action: ProposedAction::Restore,
                    target: self.archive(id.as_str())?.archived_as,
                    ..request
                };
            }
            ProposedAction::Edit | ProposedAction::Rollback => {
                let base = request.base.as_ref().and_then(|base| live.history.with_revision(base));
                let label = base
                    .map(|entry| entry.info.version.clone())
                    .ok_or_else(|| not_pending(id.as_str()))?;
                let before = live.past(&label)?;
                let import_digest = before.document.lifecycle().import_digest.clone();
                let lifecycle =
                    Lifecycle { import_digest, ..live.bundle.document.lifecycle().clone() };
                let event = workspace.event(Action::RolledBack, id).with_detail(label);
                request.base =
                    self.save_with(&mut live, before, lifecycle, Bump::Patch, event)?.revision;
            }
        }
        self.commit()?;
        let mut bundle =
            workspace.proposal(id.as_str())?.ok_or_else(|| not_pending(id.as_str()))?.state.bundle;
        if request.action != ProposedAction::Restore {
            bundle.document.set_version(&live.history.next_version(request.bump))?;
        }
        self.store_proposal(id, &request, bundle, &request.author).map(drop)
    }
}

fn changed_since_shown(id: &str) -> Error {
    Error::Conflict(format!(
        "'{id}' has changed since it was shown, so it was not approved. Look at it again"
    ))
}
