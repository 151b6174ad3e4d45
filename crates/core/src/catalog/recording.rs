//! Brings the history up to date with what other programs did to `skills/`.

use super::live::Live;
use super::outside_flags::{self, Outside};
use super::{archive, editing, hold, lookup};
use crate::base::error::{Error, OrLog, Result};
use crate::skill::bundle::Bundle;
use crate::skill::document::Document;
use crate::skill::id::{Revision, SkillId};
use crate::skill::lifecycle::Approval;
use crate::skill::location::Location;
use crate::store::activity::{Action, Event};
use crate::store::history::{History, VersionInfo};
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// In a history whose skill was seen to be gone, so that a stranger of the same id does not inherit it.
pub(crate) const MISSING_MARK: &str = "missing";

pub(crate) fn notice_all(workspace: &WorkspaceDir) -> Result<()> {
    notice(workspace, &Listing::read(&workspace.skills_dir())?.ids().cloned().collect::<Vec<_>>())
}

pub(crate) fn notice(workspace: &WorkspaceDir, ids: &[SkillId]) -> Result<()> {
    let listing = Listing::read_some(&workspace.skills_dir(), ids)?;
    let is_news = |location: &&Location| {
        Live::of_skill(workspace, (*location).clone()).is_ok_and(|live| !live.is_recorded())
    };
    let changed: Vec<&Location> =
        ids.iter().filter_map(|id| listing.skill(id.as_str())).filter(is_news).collect();
    if changed.is_empty() {
        // A skill may have vanished, or become unreadable.
        workspace.note_changes([]);
        return Ok(());
    }
    workspace.write(|writer| {
        for location in changed {
            // What cannot be read is the catalog's to report.
            writer
                .attempt(|writer| record(writer, location.clone()))
                .or_log("recording an outside change");
        }
        Ok(())
    })
}

/// Reads a skill to show it, taking the lock only when there is an outside edit to record.
pub(crate) fn live(workspace: &WorkspaceDir, name: &str) -> Result<Live> {
    let location = lookup::locate(workspace, name)?;
    let live = Live::of_skill(workspace, location)?;
    if live.is_recorded() {
        return Ok(live);
    }
    // A library that cannot be written can still be read.
    Ok(workspace.write(|writer| observe(writer, name)).unwrap_or(live))
}

/// Re-reads a skill, first committing the record of any outside edit.
pub(crate) fn observe(writer: &mut Writer, name: &str) -> Result<Live> {
    let location = lookup::locate_locked(writer, name)?;
    let (live, was_news) = record(writer, location.clone())?;
    if !was_news {
        return Ok(live);
    }
    writer.transaction.commit()?;
    let live = Live::of_skill(writer.workspace, location)?;
    if !live.is_recorded() {
        return Err(Error::Conflict(format!(
            "'{name}' is being changed by another program. Try again"
        )));
    }
    Ok(live)
}

/// Stages the record of a skill's state on disk, and says whether there was anything to stage.
pub(crate) fn record(writer: &mut Writer, location: Location) -> Result<(Live, bool)> {
    let folder = writer.workspace.history_dir(&location.id);
    let mut live = Live::of_skill(writer.workspace, location)?;
    let mark = folder.join(MISSING_MARK);
    let was_missing = mark.exists();
    if was_missing {
        writer.transaction.remove(&mark)?;
        if !is_same_skill(&live) {
            archive::retire(writer, live.id())?;
            live.history = History::empty(folder);
        }
    }
    if live.is_recorded() {
        return Ok((live, was_missing));
    }
    writer.outdated.push(live.id().clone());
    let (holds, is_on) = (hold::is_on(writer.workspace), live.bundle.document.lifecycle().enabled);
    live.history.holds_next = holds && !is_as_settled(&live);
    // To switch a skill on is a change to hold like any other.
    if live.is_latest_revision() && !(holds && is_on) {
        live.history.holds_next = false;
        live.history.restamp(&mut writer.transaction, &live.bundle)?;
        writer.transaction.log(outside_event(
            writer,
            if is_on { Action::Enabled } else { Action::Disabled },
            &live,
        ));
    } else if live.history.head().is_some() {
        record_outside_edit(writer, &mut live)?;
    } else if let Some(before) = former_id(writer, &live, holds)? {
        writer.transaction.remove(&writer.workspace.history_dir(&before).join(MISSING_MARK))?;
        editing::move_records(writer, &before, live.id())?;
        writer.transaction.log(outside_event(writer, Action::Renamed, &live).with_detail(before));
        if holds {
            // Whether it waits is for the history to say that it has just been given.
            writer.commit()?;
            return record(writer, live.location).map(|(live, _)| (live, true));
        }
    } else {
        record_first_sight(writer, &mut live)?;
    }
    Ok((live, true))
}

/// Whether the skill is back at the last state that did not wait.
fn is_as_settled(live: &Live) -> bool {
    live.history.settled().is_some_and(|settled| {
        settled.revision.as_ref() == Some(&live.revision)
            && (settled.enabled || !live.bundle.document.lifecycle().enabled)
    })
}

/// While changes are held, a skill that was edited too keeps its history, so that it serves on.
fn former_id(writer: &mut Writer, live: &Live, holds: bool) -> Result<Option<SkillId>> {
    match renamed_from(writer, &live.revision)? {
        None if holds && writer.vanished.as_ref().is_some_and(|gone| !gone.is_empty()) => {
            hold::former_id(writer.workspace, writer.listing()?, &live.bundle.document)
        }
        exact => Ok(exact),
    }
}

/// Marks the histories of skills that are gone.
pub(crate) fn mark_vanished(writer: &mut Writer) -> Result<()> {
    let workspace = writer.workspace;
    for id in lookup::vanished_ids(workspace, writer.listing()?)? {
        let mark = workspace.history_dir(&id).join(MISSING_MARK);
        if !mark.exists() && workspace.history_dir(&id).is_dir() {
            writer.transaction.create(&mark, b"")?;
        }
    }
    Ok(())
}

fn record_first_sight(writer: &mut Writer, live: &mut Live) -> Result<()> {
    record_state(writer, live, Action::Found)?;
    if !writer.is_first_load {
        outside_flags::flag_outside(writer, live.id(), Outside::New, "")?;
    }
    let mut migrated = live.bundle.document.clone();
    if migrated.needs_version()
        && !live.location.is_linked()
        && migrated.set_version(&migrated.version()).is_ok()
    {
        writer.transaction.try_replace(
            &live.location.document_path(),
            &live.bytes,
            migrated.text().as_bytes(),
        )?;
    }
    Ok(())
}

fn record_outside_edit(writer: &mut Writer, live: &mut Live) -> Result<()> {
    // With the last record damaged there is no telling that anything changed.
    if live.history.head().is_some_and(|head| head.info.damage.is_some()) {
        return record_state(writer, live, Action::Found);
    }
    let before = live.label();
    match outside_flags::outside_base(writer.workspace, live.id()) {
        None => outside_flags::flag_outside(writer, live.id(), Outside::Edited, &before)?,
        Some((Outside::Edited, base))
            if live
                .history
                .find(&base)
                .is_ok_and(|base| base.revision.as_ref() == Some(&live.revision)) =>
        {
            outside_flags::clear_outside(writer, live.id())?;
        }
        Some(_) => {}
    }
    record_state(writer, live, Action::ChangedOutside)
}

fn record_state(writer: &mut Writer, live: &mut Live, action: Action) -> Result<()> {
    let previous = live.history.head().map(|head| head.info.version.clone());
    let document = &live.bundle.document;
    let reviewed = document.lifecycle().approval == Approval::Approved;
    let is_trusted = reviewed && !live.history.holds_next;
    live.history.take_in(&mut writer.transaction, document, is_trusted)?;
    let event = Event {
        previous,
        version: Some(live.history.unused_label(&document.version())),
        ..outside_event(writer, action, live)
    };
    live.history.record(
        &mut writer.transaction,
        &live.bundle,
        &live.bytes,
        VersionInfo::of(&event, reviewed),
    )?;
    writer.transaction.log(event);
    Ok(())
}

fn outside_event(writer: &Writer, action: Action, live: &Live) -> Event {
    let by = if writer.is_first_load { "user" } else { "outside" };
    Event { by: by.to_owned(), ..writer.workspace.event(action, live.id()) }
}

/// The vanished skill that had exactly this content.
fn renamed_from(writer: &mut Writer, revision: &Revision) -> Result<Option<SkillId>> {
    if writer.vanished.is_none() {
        let workspace = writer.workspace;
        let last_revision = |id: SkillId| {
            Some((History::read(workspace.history_dir(&id)).ok()?.head()?.revision.clone()?, id))
        };
        writer.vanished = Some(
            lookup::vanished_ids(workspace, writer.listing()?)?
                .into_iter()
                .filter_map(last_revision)
                .collect(),
        );
    }
    Ok(writer.vanished.as_mut().and_then(|vanished| vanished.remove(revision)))
}

/// Whether a file that appeared is the skill that vanished, as after a git checkout.
fn is_same_skill(live: &Live) -> bool {
    let is_like = |before: Bundle| resembles(&before.document, &live.bundle.document);
    live.history.with_revision(&live.revision).is_some()
        || live.past(&live.label()).map_or(true, is_like)
}

pub(super) fn resembles(old: &Document, new: &Document) -> bool {
    let created = old.lifecycle().created_at;
    old.body().trim() == new.body().trim()
        || (old.description() == new.description() && old.name() == new.name())
        || (created.is_some() && created == new.lifecycle().created_at)
}
