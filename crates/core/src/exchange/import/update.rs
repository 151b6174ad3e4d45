//! Turns a change at an import's source into a proposal, merged with the person's own edits.
//!
//! The merge needs the source as it was last taken. The first time that is the imported version;
//! later states of the source are kept apart in the skill's history, labelled by their digests.

use super::followers::Follower;
use super::found::{Found, Incoming};
use super::known::already_here;
use super::{Arrival, Imported};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::catalog::archive::slots::{self, Shelf};
use crate::catalog::live::Live;
use crate::catalog::recording;
use crate::catalog::versions::{self, is_unchanged};
use crate::disk::files::json_bytes;
use crate::review::proposal::{self, Proposal, ProposedAction, Request, UPSTREAM_DIR};
use crate::skill::bundle::Bundle;
use crate::skill::change::Bump;
use crate::skill::id::{Revision, SkillId};
use crate::skill::lifecycle::{Approval, Lifecycle};
use crate::skill::merge::{Choices, Sides, merge};
use crate::store::activity::{Action, Event};
use crate::store::history::{History, VersionInfo};
use crate::store::writer::Writer;

/// Stages the new address and pack version of a skill that has not changed itself.
pub(super) fn keep_up(writer: &mut Writer, follower: &Follower, found: &Found) -> Result<()> {
    let origin = follower.origin_at(found);
    if origin == follower.origin || !may_redirect(writer) {
        return Ok(());
    }
    let mut live = recording::observe(writer, follower.id.as_str())?;
    versions::restamp(writer, &mut live, |lifecycle| lifecycle.follow(origin))
}

/// A skill runs its pack's scripts, so an agent must not give it another pack without an approval.
fn may_redirect(writer: &Writer) -> bool {
    *writer.workspace.actor() == Actor::Person
}

/// Stages the update of a skill to what its source now holds.
pub(super) fn update(
    writer: &mut Writer,
    follower: &Follower,
    found: &Found,
    incoming: Incoming,
) -> Result<Arrival> {
    let Incoming { bundle: mut theirs, digest, mut warnings, .. } = incoming;
    let (id, origin) = (&follower.id, follower.origin_at(found));
    let mut live = recording::observe(writer, id.as_str())?;
    let open = proposal::proposal(writer.workspace, id.as_str())?;
    let lifecycle = live.bundle.document.lifecycle().clone();
    let mut states = live.history.inner(UPSTREAM_DIR)?;
    let (ours, taken) = match &open {
        None => (&live.bundle, &lifecycle.import_digest),
        Some(Proposal { request, state }) if request.import_digest.is_some() => {
            (&state.bundle, &request.import_digest)
        }
        Some(_) => return Err(decide_first(id)),
    };
    // Without a record of the source's earlier state, every difference may be the person's.
    let (base_revision, base) = last_taken(&live, &states, taken.as_deref()).unzip();
    theirs.document.set_trailer(Vec::new());
    let event = by_source(found, writer.workspace.event(Action::Edited, id));
    if !states.has_label(&digest) {
        let info = VersionInfo { version: digest.clone(), ..VersionInfo::of(&event, false) };
        states.record(&mut writer.transaction, &theirs, theirs.document.text().as_bytes(), info)?;
    }
    let bump = base.as_ref().map_or(Bump::Patch, |base| bump_between(base, &theirs));
    let merged =
        merge(Sides { base: base.as_ref(), mine: ours, theirs: &theirs }, &Choices::new())?;
    let merged = merged.overlaps.is_empty().then_some(merged.bundle);
    let overlaps = merged.is_none();
    let mut proposed = merged.unwrap_or_else(|| theirs.clone());
    for bundle in [&mut proposed, &mut theirs] {
        bundle.document.set_version(&live.bundle.document.version())?;
        bundle.document.stamp(&lifecycle)?;
    }
    let request = Request {
        author: found.origin.clone(),
        source: lifecycle.source.clone(),
        import_digest: Some(digest.clone()),
        origin: Some(origin.clone()),
        merged: proposed.revision() != theirs.revision(),
        bump,
        ..proposal::request(writer, ProposedAction::Edit, Some(&live))
    };
    match open {
        Some(_) if overlaps => return Err(decide_first(id)),
        Some(open) => {
            let Request { base, merged, .. } = open.request;
            proposal::propose_against(
                writer,
                &live,
                Request { base, merged, ..request },
                proposed,
            )?;
        }
        None if is_unchanged(&live.bundle, &proposed)? => {
            let may_redirect = may_redirect(writer);
            versions::restamp(writer, &mut live, |lifecycle| {
                lifecycle.import_digest = Some(digest);
                if may_redirect {
                    lifecycle.follow(origin);
                }
            })?;
            return Ok(Arrival::Skipped(already_here(id)));
        }
        None if lifecycle.approval != Approval::Approved && overlaps => {
            return Err(decide_first(id));
        }
        // Nobody has approved it yet, so the import itself moves on, and stays pending.
        None if lifecycle.approval != Approval::Approved => {
            let mut lifecycle = Lifecycle { import_digest: Some(digest), ..lifecycle };
            lifecycle.follow(origin);
            versions::save_with(writer, &mut live, proposed, lifecycle, bump, event)?;
        }
        // Made against the source's earlier state, the proposal is stale until it is resolved.
        None if overlaps => {
            proposal::propose_against(
                writer,
                &live,
                Request { base: base_revision, ..request },
                proposed,
            )?;
            warnings
                .push("It overlaps with your own edits: resolve that when you review it".into());
        }
        None => drop(proposal::propose_against(writer, &live, request, proposed)?),
    }
    Ok(Arrival::Update(Imported { id: id.clone(), from: found.from.clone(), warnings }))
}

/// Stages the withdrawal of a waiting update of `id`, if the source no longer holds it.
pub(super) fn withdraw_retracted(
    writer: &mut Writer,
    id: &SkillId,
    found: &Found,
    digest: &str,
) -> Result<Option<Problem>> {
    let Some(open) = writer.find_proposal(id.as_str())?.map(Proposal::read).transpose()? else {
        return Ok(None);
    };
    if open.request.import_digest.as_deref().is_none_or(|offered| offered == digest) {
        return Ok(None);
    }
    let event = by_source(found, writer.workspace.event(Action::Rejected, id));
    withdraw(writer, &open, event.with_detail("Its source took the update back"))?;
    let message =
        format!("The source has withdrawn its update of '{id}', so that update was rejected");
    Ok(Some(Problem { id: Some(id.to_string()), ..Problem::at(found.from.as_ref(), message) }))
}

/// A plugin's origin is the agent that installed it, which would read as that agent's own edit.
fn by_source(found: &Found, event: Event) -> Event {
    let by = match &found.pack {
        Some(member) if member.pack.name != found.origin => {
            format!("The pack {}", member.pack.name)
        }
        _ => found.origin.clone(),
    };
    Event { by, ..event }
}

/// Stages the move of a waiting update out of the queue.
pub(crate) fn withdraw(writer: &mut Writer, open: &Proposal, event: Event) -> Result<()> {
    // The person did not reject it, so it is offered again if the source brings it back.
    let request = Request { import_digest: None, ..open.request.clone() };
    writer.transaction.put(&open.folder().join(proposal::REQUEST_FILE), &json_bytes(&request)?)?;
    let location = &open.state.location;
    slots::shelve(writer, Shelf::Rejected, location, None, slots::slip(writer, location))?;
    writer.transaction.log(event);
    Ok(())
}

/// The source as it was when it had this digest, with the revision by which it is found again.
pub(crate) fn last_taken(
    live: &Live,
    states: &History,
    digest: Option<&str>,
) -> Option<(Revision, Bundle)> {
    let later = states.entries.iter().rfind(|entry| Some(&*entry.info.version) == digest);
    let (history, entry) = match later {
        Some(entry) => (states, entry),
        None => {
            let mut entries = live.history.entries.iter();
            (&live.history, entries.find(|entry| entry.info.action == Action::Imported)?)
        }
    };
    let bundle = history.load(entry, live.id().as_str(), &live.bundle.files).ok()?;
    Some((entry.revision.clone()?, bundle))
}

/// The part of its version that the source raised.
fn bump_between(before: &Bundle, after: &Bundle) -> Bump {
    let (before, after) = (before.document.version(), after.document.version());
    if after.major > before.major {
        Bump::Major
    } else if after.major == before.major && after.minor > before.minor {
        Bump::Minor
    } else {
        Bump::Patch
    }
}

fn decide_first(id: &SkillId) -> Error {
    Error::Conflict(format!(
        "It has changed, but a change to '{id}' awaits approval. Decide on that, then check again"
    ))
}
