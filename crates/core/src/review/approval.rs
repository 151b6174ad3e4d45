//! The person's verdicts, and taking them back. Nothing here is open to an agent.

use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::assessment::{self, Assessed, Standing, not_pending, require_unapproved};
use super::held;
use super::proposal::{self, Proposal, ProposedAction, REQUEST_FILE, Request};
use crate::base::error::{Error, Result};
use crate::catalog::archive;
use crate::catalog::archive::slots::{self, Shelf, Slip, is_single_file, not_shelved};
use crate::catalog::live::Live;
use crate::catalog::{hold, outside_flags, recording, versions};
use crate::disk::files::visible_names;
use crate::skill::bundle::Bundle;
use crate::skill::change::{Bump, Outcome};
use crate::skill::id::{Revision, SkillId};
use crate::skill::lifecycle::{Approval, Lifecycle};
use crate::skill::location::Location;
use crate::store::activity::{Action, Event};
use crate::store::writer::Writer;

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

pub(crate) fn reject(writer: &mut Writer, id: &str, reason: Option<&str>) -> Result<Outcome> {
    let workspace = writer.workspace;
    let reason = reason.map(str::trim).filter(|reason| !reason.is_empty()).map(str::to_owned);
    let (location, history) = match writer.find_proposal(id)? {
        Some(proposal) => (proposal, None),
        None => {
            let mut live = unapproved_import(writer, id)?;
            if hold::is_held(workspace, &live.history)
                && held::turn_into_proposal(writer, &mut live)?
            {
                // Its first half is committed, so the rest must not wait for other items.
                let rejected = reject(writer, id, reason.as_deref())?;
                return writer.commit().map(|()| rejected);
            }
            versions::restamp(writer, &mut live, |lifecycle| {
                lifecycle.approval = Approval::Rejected
            })?;
            outside_flags::clear_outside(writer, live.id())?;
            (live.location.clone(), Some(workspace.history_dir(live.id())))
        }
    };
    let slip = Slip { reason: reason.clone(), ..slots::slip(writer, &location) };
    let slot = slots::shelve(writer, Shelf::Rejected, &location, history, slip)?;
    writer
        .transaction
        .log(Event { detail: reason, ..workspace.event(Action::Rejected, &location.id) });
    Ok(Outcome { archived_as: Some(slot.name), ..Outcome::new(&location.id, None, slot.folder) })
}

/// `reopened` holds the proposals that this bulk action has staged so far.
pub(crate) fn reopen(
    writer: &mut Writer,
    name: &str,
    reopened: &mut HashSet<SkillId>,
) -> Result<SkillId> {
    let workspace = writer.workspace;
    let slot = slots::find_slot(workspace, Shelf::Rejected, name)?
        .ok_or_else(|| not_shelved(name, "among the rejected"))?;
    let mut id = slot.slip()?.id;
    if slot.folder.join(REQUEST_FILE).exists() {
        if writer.find_proposal(id.as_str())?.is_some() || !reopened.insert(id.clone()) {
            return Err(Error::Conflict(format!(
                "Another proposal for '{id}' awaits approval. Decide on that one first"
            )));
        }
        writer.transaction.rename(&slot.folder, &workspace.proposal_dir(&id));
        writer.transaction.remove(&slot.records)?;
    } else {
        let mut import = Live::read(slot.location()?, slot.records.clone())?;
        versions::restamp(writer, &mut import, |lifecycle| lifecycle.approval = Approval::Pending)?;
        id = versions::free_id(writer, &id)?;
        let target = versions::claim(writer, &id, is_single_file(&slot)?)?;
        slots::unshelve(writer, &slot, &target)?;
    }
    writer.log(Action::Reopened, &id);
    Ok(id)
}

/// Where approved proposals are kept, numbered and with their earlier states, inside a skill's history.
pub(crate) const KEPT_PROPOSALS: &str = "proposals";

/// By its id alone: once `deploy` is decided, a second verdict must not fall on a `deploy-2` of that name.
fn unapproved_import(writer: &mut Writer, id: &str) -> Result<Live> {
    if writer.listing()?.skill(id).is_none() {
        return Err(not_pending(id));
    }
    let live = recording::observe(writer, id)?;
    require_unapproved(writer.workspace, &live).map(|()| live)
}

/// `recorded` is the skill of that id, where it could be read without recording anything.
pub(crate) fn approve(
    writer: &mut Writer,
    shown: &Shown,
    recorded: Option<Live>,
) -> Result<Outcome> {
    if writer.find_proposal(&shown.id)?.is_some() {
        return approve_proposal(writer, shown);
    }
    let mut live = match recorded {
        Some(live) => require_unapproved(writer.workspace, &live).map(|()| live)?,
        None => unapproved_import(writer, &shown.id)?,
    };
    if live.revision != shown.revision {
        writer.outdated.push(live.id().clone());
        return Err(changed_since_shown(&shown.id));
    }
    if live.bundle.document.lifecycle().approval == Approval::Approved {
        hold::release(writer, &mut live)?;
    } else {
        // One write of the state's record notes both.
        live.history.entries.last_mut().into_iter().for_each(|head| head.held = None);
        versions::restamp(writer, &mut live, |lifecycle| lifecycle.approval = Approval::Approved)?;
    }
    outside_flags::clear_outside(writer, live.id())?;
    writer.transaction.log(Event {
        version: Some(live.label()),
        ..writer.workspace.event(Action::Approved, live.id())
    });
    Ok(Outcome::new(live.id(), Some(&live.bundle), live.location.document_path()))
}

fn approve_proposal(writer: &mut Writer, shown: &Shown) -> Result<Outcome> {
    let Assessed { proposal, live, standing, is_newly_merged, .. } =
        assessment::assess(writer, &shown.id)?;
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
    let restored_from = restored_from.map(|name| slots::archived_history(writer.workspace, name));
    let (outcome, history) = carry_out(writer, &proposal, live)?;
    let earlier = writer.workspace.history_dir(&id);
    let earlier = restored_from.unwrap_or(earlier).join(KEPT_PROPOSALS);
    let key = format!("{:04}", visible_names(&earlier)?.len() + 1);
    writer.transaction.rename(proposal.folder(), &history.join(KEPT_PROPOSALS).join(key));
    let event = Event {
        version: Some(outcome.version.clone()),
        previous,
        ..writer.workspace.event(Action::Approved, &id)
    };
    writer.transaction.log(event.with_detail(&proposal.request.author));
    Ok(outcome)
}

/// Stages what a proposal asks, and says where the skill's history will then be.
fn carry_out(
    writer: &mut Writer,
    proposal: &Proposal,
    live: Option<Live>,
) -> Result<(Outcome, PathBuf)> {
    let workspace = writer.workspace;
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
            let slot =
                archive::archive_slot(writer, request.target.as_deref().unwrap_or(id.as_str()))?;
            if Bundle::read(&slot.location()?)?.0.revision() != proposal.state.revision {
                return Err(Error::Conflict(format!(
                    "The archived skill '{}' has changed since this was proposed. Reject the proposal",
                    slot.name
                )));
            }
            Ok((archive::restore(writer, &slot, id)?, history))
        }
        (ProposedAction::Archive, Some(_)) => {
            let outcome = archive::archive(writer, id.as_str())?;
            let history =
                slots::archived_history(workspace, outcome.archived_as.clone().unwrap_or_default());
            Ok((outcome, history))
        }
        (action, Some(mut live)) => {
            let mut lifecycle = live.bundle.document.lifecycle().clone();
            lifecycle.import_digest = request.import_digest.clone().or(lifecycle.import_digest);
            if let Some(origin) = request.origin.clone() {
                lifecycle.follow(origin);
            }
            let event = by_author(if action == ProposedAction::Rollback {
                Action::RolledBack
            } else {
                Action::Edited
            });
            Ok((
                versions::save_with(writer, &mut live, bundle, lifecycle, request.bump, event)?,
                history,
            ))
        }
        (_, None) => {
            let lifecycle = Lifecycle {
                source: request.source.clone(),
                agent_created: request.source == crate::skill::lifecycle::Source::Agent,
                created_at: Some(request.at),
                proposed_by: Some(request.author.clone()),
                ..Lifecycle::default()
            };
            Ok((versions::add(writer, bundle, &lifecycle, by_author(Action::Created))?, history))
        }
    }
}

pub(crate) fn undo_approval(writer: &mut Writer, approved: &Outcome) -> Result<()> {
    let (workspace, id) = (writer.workspace, &approved.skill);
    if writer.find_proposal(id.as_str())?.is_some() {
        return Err(Error::Conflict(format!(
            "Another proposal for '{id}' awaits approval, so this one stays approved"
        )));
    }
    if let Some(name) = &approved.archived_as {
        let slot = archive::archive_slot(writer, name)?;
        archive::restore(writer, &slot, id)?;
        writer.commit()?;
    }
    let mut live = recording::observe(writer, id.as_str())?;
    if Some(&live.revision) != approved.revision.as_ref() {
        return Err(Error::Conflict(format!(
            "'{id}' has changed since it was approved, so it stays approved. Roll it back or disable it"
        )));
    }
    if hold::is_on(workspace) && held::hold_again(writer, &mut live)? {
        return Ok(());
    }
    let history = workspace.history_dir(id);
    let Some(latest) = visible_names(&history.join(KEPT_PROPOSALS))?.pop() else {
        return versions::restamp(writer, &mut live, |lifecycle| {
            lifecycle.approval = Approval::Pending
        });
    };
    let kept = history.join(KEPT_PROPOSALS).join(latest);
    let Proposal { mut request, .. } = Proposal::read(Location::folder(id.clone(), kept.clone()))?;
    writer.transaction.rename(&kept, &workspace.proposal_dir(id));
    match request.action {
        // Its first half is committed, so the rest must not wait for other items.
        ProposedAction::Archive => return writer.commit(),
        ProposedAction::Import => return Ok(()),
        // The draft is whole in the proposal, and the skill has had no other state.
        ProposedAction::Create if live.history.entries.len() == 1 => {
            writer.transaction.remove(&live.location.root)?;
            return writer.transaction.remove(&history);
        }
        ProposedAction::Create | ProposedAction::Restore => {
            request = Request {
                action: ProposedAction::Restore,
                target: archive::archive(writer, id.as_str())?.archived_as,
                ..request
            };
        }
        ProposedAction::Edit | ProposedAction::Rollback => {
            let base = request.base.as_ref().and_then(|base| live.history.with_revision(base));
            let label = base
                .map(|entry| entry.info.version.clone())
                .ok_or_else(|| not_pending(id.as_str()))?;
            let before = live.past(&label)?;
            let Lifecycle { import_digest, imported_from, pack, .. } =
                before.document.lifecycle().clone();
            let now = live.bundle.document.lifecycle().clone();
            let pack = pack.or(now.pack.clone());
            let lifecycle = Lifecycle { import_digest, imported_from, pack, ..now };
            let event = workspace.event(Action::RolledBack, id).with_detail(label);
            request.base =
                versions::save_with(writer, &mut live, before, lifecycle, Bump::Patch, event)?
                    .revision;
        }
    }
    writer.commit()?;
    let mut bundle = proposal::proposal(workspace, id.as_str())?
        .ok_or_else(|| not_pending(id.as_str()))?
        .state
        .bundle;
    if request.action != ProposedAction::Restore {
        bundle.document.set_version(&live.history.next_version(request.bump))?;
    }
    proposal::store_proposal(writer, id, &request, bundle, &request.author)?;
    writer.commit()
}

fn changed_since_shown(id: &str) -> Error {
    Error::Conflict(format!(
        "'{id}' has changed since it was shown, so it was not approved. Look at it again"
    ))
}
