//! Archiving, restoring and permanent deletion.

pub(crate) mod slots;

use self::slots::{Shelf, Shelved, Slip, Slot, is_single_file, not_shelved};
use super::versions::{self, refuse_links};
use super::{builtins, lookup, marks, outside_flags, recording};
use crate::base::error::{Error, Result};
use crate::disk::files::is_taken;
use crate::skill::bundle::{Bundle, Files};
use crate::skill::change::Outcome;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::Lifecycle;
use crate::skill::location::{Location, SKILL_FILE};
use crate::store::activity::Action;
use crate::store::history::History;
use crate::store::listing::Listing;
use crate::store::unsaved;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// Ends the name of a vanished skill when the archive has one of the same id.
const VANISHED_SUFFIX: &str = ".vanished";

pub(crate) fn archived(workspace: &WorkspaceDir) -> Result<Vec<Shelved>> {
    let mut entries = slots::shelved(workspace, Shelf::Archive)?;
    let mut vanished = Vec::new();
    for id in lookup::vanished_ids(workspace, &Listing::read(&workspace.skills_dir())?)? {
        let history = History::read(workspace.history_dir(&id))?;
        let Some(head) = history.head() else { continue };
        let is_shadowed = entries.iter().any(|entry| entry.id.folded() == id.folded());
        let name = format!("{id}{}", if is_shadowed { VANISHED_SUFFIX } else { "" });
        let document = history.load(head, id.as_str(), &Files::new()).map(|bundle| bundle.document);
        let slip = Slip {
            id: id.clone(),
            at: Some(head.info.at),
            is_single_file: false,
            reason: None,
            vanished: true,
        };
        vanished.push(Shelved::new(name, slip, workspace.history_dir(&id), document));
    }
    vanished.append(&mut entries);
    Ok(vanished)
}

pub(crate) fn delete_permanently(writer: &mut Writer, id: &str) -> Result<Outcome> {
    let workspace = writer.workspace;
    let location = writer
        .listing()?
        .skill(id)
        .cloned()
        .ok_or_else(|| Error::NotFound(format!("There is no skill with the id '{id}'")))?;
    unsaved::delete_with(writer, &location.id, workspace.history_dir(&location.id))?;
    for path in [
        &location.root,
        &workspace.history_dir(&location.id),
        &workspace.proposal_dir(&location.id),
    ] {
        writer.transaction.remove(path)?;
    }
    outside_flags::clear_outside(writer, &location.id)?;
    marks::forget(writer, &workspace.history_dir(&location.id))?;
    writer.log(Action::Deleted, &location.id);
    Ok(Outcome {
        note: builtins::builtin_note(&location.id),
        ..Outcome::new(&location.id, None, location.root)
    })
}

pub(crate) fn vanished_id(workspace: &WorkspaceDir, name: &str) -> Result<SkillId> {
    let wanted = crate::skill::id::fold(name.strip_suffix(VANISHED_SUFFIX).unwrap_or(name));
    let vanished = lookup::vanished_ids(workspace, &Listing::read(&workspace.skills_dir())?)?;
    vanished
        .into_iter()
        .find(|id| id.folded() == wanted)
        .ok_or_else(|| not_shelved(name, "in the archive"))
}

/// The latest state of a skill that its history can give, with the verdict and switch that it had.
pub(crate) fn last_state(workspace: &WorkspaceDir, id: &SkillId) -> Result<Bundle> {
    let history = History::read(workspace.history_dir(id))?;
    let readable = history
        .entries
        .iter()
        .rev()
        .find_map(|entry| Some((history.load(entry, id.as_str(), &Files::new()).ok()?, entry)));
    let (mut bundle, entry) = readable
        .ok_or_else(|| Error::NotFound(format!("'{id}' has no readable version in its history")))?;
    let lifecycle = Lifecycle {
        approval: entry.approval,
        enabled: entry.enabled,
        ..bundle.document.lifecycle().clone()
    };
    bundle.document.set_lifecycle(&lifecycle)?;
    Ok(bundle)
}

/// Stages the move to the archive. A skill that cannot be read can go too.
pub(crate) fn archive(writer: &mut Writer, id: &str) -> Result<Outcome> {
    let location = lookup::locate_locked(writer, id)?;
    let bundle = recording::observe(writer, id).ok().map(|live| live.bundle);
    let history = writer.workspace.history_dir(&location.id);
    let slot = slots::shelve(
        writer,
        Shelf::Archive,
        &location,
        Some(history),
        slots::slip(writer, &location),
    )?;
    outside_flags::clear_outside(writer, &location.id)?;
    writer
        .transaction
        .log(writer.workspace.event(Action::Archived, &location.id).with_detail(&slot.name));
    let note = builtins::builtin_note(&location.id);
    Ok(Outcome {
        archived_as: Some(slot.name),
        note,
        ..Outcome::new(&location.id, bundle.as_ref(), slot.folder)
    })
}

pub(crate) fn restore(writer: &mut Writer, slot: &Slot, id: &SkillId) -> Result<Outcome> {
    let is_single_file = is_single_file(slot)?;
    let bundle = Bundle::read(&slot.location()?).ok().map(|(bundle, _)| bundle);
    let target = if let Some(builtin) = builtin_in_the_way(writer, id)? {
        writer.transaction.remove(&builtin.root)?;
        let history = writer.workspace.history_dir(&builtin.id);
        writer.transaction.remove(&history)?;
        marks::forget(writer, &history)?;
        let target = Location::within(&writer.workspace.skills_dir(), id.clone(), is_single_file);
        slots::unshelve(writer, slot, &target)?;
        target
    } else if let Some(bundle) = &bundle
        && let Some(remains) = remains_of(writer, slot, id)?
    {
        complete(writer, &remains, slot, bundle)?;
        remains
    } else {
        let target = versions::claim(writer, id, is_single_file)?;
        slots::unshelve(writer, slot, &target)?;
        target
    };
    writer.transaction.log(writer.workspace.event(Action::Restored, id).with_detail(&slot.name));
    Ok(Outcome::new(id, bundle.as_ref(), target.document_path()))
}

/// The untouched built-in that a restore as `id` would replace. Any other skill refuses it.
pub(crate) fn builtin_in_the_way(writer: &mut Writer, id: &SkillId) -> Result<Option<Location>> {
    if writer.listing()?.skill(id.as_str()).is_none() {
        return Ok(None);
    }
    match recording::observe(writer, id.as_str()) {
        Ok(live) if live.is_untouched_builtin() => Ok(Some(live.location)),
        _ => Err(Error::Conflict(format!(
            "A skill '{id}' already exists, and a restore never overwrites one. Restore it under another id (--as)"
        ))),
    }
}

/// The folder of a skill that vanished by losing only its SKILL.md.
fn remains_of(writer: &mut Writer, slot: &Slot, id: &SkillId) -> Result<Option<Location>> {
    let slip = slot.slip()?;
    // A history under the id belongs to a later skill, and so does the folder.
    let is_its_own = slip.vanished && slip.id == *id && !writer.workspace.history_dir(id).exists();
    Ok(writer.listing()?.occupant(id).filter(|folder| is_its_own && folder.id == *id).cloned())
}

/// Stages the return of the files that `remains` lacks. Those that it has stay as they are.
fn complete(writer: &mut Writer, remains: &Location, slot: &Slot, bundle: &Bundle) -> Result<()> {
    for path in bundle.files.keys().map(String::as_str).chain([SKILL_FILE]) {
        let target = remains.root.join(path);
        if !is_taken(&target) {
            refuse_links(&remains.root, &target)?;
            writer.transaction.rename(&slot.folder.join(path), &target);
        }
    }
    writer.transaction.remove(&slot.folder)?;
    slots::unshelve_history(writer, slot, &remains.id)
}

/// The archive's entry of that name. A vanished skill becomes one first.
pub(crate) fn archive_slot(writer: &mut Writer, name: &str) -> Result<Slot> {
    if let Some(slot) = slots::find_slot(writer.workspace, Shelf::Archive, name)? {
        return Ok(slot);
    }
    let id = vanished_id(writer.workspace, name)?;
    let slot = retire(writer, &id)?.ok_or_else(|| not_shelved(name, "in the archive"))?;
    writer.commit()?;
    Ok(slot)
}

/// Stages the archiving of what a vanished skill left in the history, so that its id starts clean.
pub(crate) fn retire(writer: &mut Writer, id: &SkillId) -> Result<Option<Slot>> {
    let history = writer.workspace.history_dir(id);
    // A folder that an undone change left empty holds nothing to keep.
    if !history.exists() || std::fs::remove_dir(&history).is_ok() {
        return marks::forget(writer, &history).map(|()| None);
    }
    let rebuilt = Location::folder(id.clone(), writer.transaction.stage()?);
    if last_state(writer.workspace, id).and_then(|bundle| bundle.write_to(&rebuilt.root)).is_err() {
        // The history is still worth keeping, and the archive lists the empty entry with its fault.
        crate::disk::files::create_parent(&rebuilt.document_path())?;
    }
    outside_flags::clear_outside(writer, id)?;
    let slip = Slip { vanished: true, ..slots::slip(writer, &rebuilt) };
    slots::shelve(writer, Shelf::Archive, &rebuilt, Some(history), slip).map(Some)
}
