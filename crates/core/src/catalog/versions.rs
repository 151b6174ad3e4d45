//! Stages a skill's new state: its files, its history and its line in the log.

use std::path::Path;

use super::live::Live;
use super::{archive, hold};
use crate::base::error::{At, Error, Result};
use crate::skill::bundle::{Bundle, Files, first_stray};
use crate::skill::change::{Bump, Outcome};
use crate::skill::damage;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Lifecycle};
use crate::skill::location::{Location, SKILL_FILE};
use crate::store::activity::{Action, Event};
use crate::store::history::{History, VersionInfo};
use crate::store::listing::is_passed_over;
use crate::store::writer::Writer;

/// Stages a new skill with a history of its own. `event` names the id, which must be free.
pub(crate) fn add(
    writer: &mut Writer,
    mut bundle: Bundle,
    lifecycle: &Lifecycle,
    event: Event,
) -> Result<Outcome> {
    let id = event.skill.clone();
    let location = claim(writer, &id, false)?;
    let version = bundle.document.version();
    bundle.document.set_version(&version)?;
    bundle.document.stamp(lifecycle)?;
    let staged = writer.transaction.stage()?;
    bundle.write_to(&staged)?;

    let reviewed = lifecycle.approval == Approval::Approved;
    let mut history = History::empty(writer.workspace.history_dir(&id));
    history.take_in(&mut writer.transaction, &bundle.document, reviewed)?;
    let event = Event { version: Some(history.unused_label(&version)), ..event };
    let text = bundle.document.text_without_trailer();
    history.record(
        &mut writer.transaction,
        &bundle,
        text.as_bytes(),
        VersionInfo::of(&event, reviewed),
    )?;
    writer.transaction.rename(&staged, &location.root);
    writer.transaction.log(event);
    Ok(Outcome::new(&id, Some(&bundle), location.document_path()))
}

/// Takes a free id for a skill on its way into `skills/`, archiving what a vanished one left under it.
pub(crate) fn claim(writer: &mut Writer, id: &SkillId, is_single_file: bool) -> Result<Location> {
    let location = Location::within(&writer.workspace.skills_dir(), id.clone(), is_single_file);
    let entry = location.root.file_name().unwrap_or_default().to_string_lossy();
    if is_passed_over(&entry) {
        return Err(Error::Invalid(format!(
            "'{id}' cannot be this skill's id, since {entry} is never read as a skill"
        )));
    }
    if let Some(location) = writer.listing()?.skill(id.as_str()) {
        return Err(Error::Conflict(format!("A skill '{}' already exists", location.id)));
    }
    if let Some(leftover) = writer.listing()?.occupant(id).cloned() {
        // An empty folder, as git leaves behind, gives way; one with files in it is the person's.
        if std::fs::remove_dir(&leftover.root).is_err() {
            return Err(Error::Conflict(format!(
                "The id '{id}' is taken by {}, which has files but no SKILL.md. Move that away, or choose another id",
                leftover.root.display()
            )));
        }
    }
    archive::retire(writer, id)?;
    writer.listing()?.reserve(location.clone());
    Ok(location)
}

/// `id`, or the first numbered form of it that no skill or proposal has.
pub(crate) fn free_id(writer: &mut Writer, id: &SkillId) -> Result<SkillId> {
    let workspace = writer.workspace;
    let listing = writer.listing()?;
    Ok(id.first_free(|id| listing.occupant(id).is_none() && !workspace.proposal_dir(id).exists()))
}

/// Stages `bundle` as the next version. The private fields stay as they are.
pub(crate) fn save(
    writer: &mut Writer,
    live: &mut Live,
    bundle: Bundle,
    bump: Bump,
    event: Event,
) -> Result<Outcome> {
    let lifecycle = live.bundle.document.lifecycle().clone();
    save_with(writer, live, bundle, lifecycle, bump, event)
}

/// As [`save`], with the given private fields. Saving no change makes no version.
pub(crate) fn save_with(
    writer: &mut Writer,
    live: &mut Live,
    mut bundle: Bundle,
    mut lifecycle: Lifecycle,
    bump: Bump,
    event: Event,
) -> Result<Outcome> {
    damage::check_typed(&bundle.document)?;
    if bundle.document.gate_fault() != live.bundle.document.gate_fault() {
        bundle.document.stamp(&lifecycle)?;
    }
    bundle.document.set_lifecycle(&lifecycle)?;
    if event.action != Action::RolledBack && is_unchanged(&live.bundle, &bundle)? {
        let unchanged = Outcome::new(live.id(), Some(&live.bundle), live.location.document_path());
        return Ok(Outcome { changed: false, ..unchanged });
    }
    let version = live.history.next_version(bump);
    lifecycle.patch_count = lifecycle.patch_count.saturating_add(1);
    bundle.document.set_version(&version)?;
    bundle.document.set_lifecycle(&lifecycle)?;
    bundle.document.set_trailer(live.history.for_trailer(live.id().as_str()));

    // What is built on a held change holds that change too.
    let restored = event.detail.as_deref().filter(|_| event.action == Action::RolledBack);
    let is_clean =
        restored.is_some_and(|label| live.history.find(label).is_ok_and(|it| !it.is_waiting()));
    live.history.holds_next |= !is_clean && hold::is_held(writer.workspace, &live.history);
    let note = live.history.holds_next.then(|| {
        "It awaits approval, together with what was changed outside Mori Skills".to_owned()
    });

    let event = Event { version: Some(version.to_string()), previous: Some(live.label()), ..event };
    let info = VersionInfo::of(&event, lifecycle.approval == Approval::Approved);
    live.history.record(
        &mut writer.transaction,
        &bundle,
        bundle.document.text_without_trailer().as_bytes(),
        info,
    )?;
    let location = overwrite(writer, live, &bundle)?;
    writer.transaction.log(event);
    Ok(Outcome { note, ..Outcome::new(live.id(), Some(&bundle), location.document_path()) })
}

/// Stages a change of private fields alone, which makes no version.
pub(crate) fn restamp(
    writer: &mut Writer,
    live: &mut Live,
    change: impl FnOnce(&mut Lifecycle),
) -> Result<()> {
    let mut lifecycle = live.bundle.document.lifecycle().clone();
    change(&mut lifecycle);
    live.bundle.document.set_lifecycle(&lifecycle)?;
    let bytes = live.bundle.document.text().into_bytes();
    writer.transaction.replace(&live.location.document_path(), &live.bytes, &bytes)?;
    (live.bytes, live.revision) = (bytes, live.bundle.revision());
    if !live.is_recorded() {
        live.history.restamp(&mut writer.transaction, &live.bundle)?;
    }
    Ok(())
}

/// Stages the writes that turn the files of `live` into `bundle`, touching only what differs.
pub(crate) fn overwrite(writer: &mut Writer, live: &Live, bundle: &Bundle) -> Result<Location> {
    let mut location = live.location.clone();
    writer.transaction.replace(
        &location.document_path(),
        &live.bytes,
        bundle.document.text().as_bytes(),
    )?;
    if location.is_single_file && !bundle.files.is_empty() {
        if location.is_linked() {
            return Err(Error::Refused(format!(
                "'{}' is a link to a single file, so it cannot hold bundled files",
                location.id
            )));
        }
        let folder = Location::within(&writer.workspace.skills_dir(), location.id.clone(), false);
        writer.transaction.rename(&location.root, &folder.root.join(SKILL_FILE));
        location = folder;
    }
    let (old, new) = (&live.bundle.files, &bundle.files);
    let state = |files: &Files, path: &String| files.get(path).map(|file| file.state.clone());
    for path in old.keys().filter(|path| state(old, path) != state(new, path)) {
        writer.transaction.remove(&location.root.join(path))?;
    }
    for (path, file) in new.iter().filter(|(path, _)| state(old, path) != state(new, path)) {
        let target = location.root.join(path);
        refuse_links(&location.root, &target)?;
        if target.is_dir()
            && (holds_no_file(&target)
                || old.keys().any(|inner| Path::new(inner).starts_with(path)))
        {
            if let Some(stray) = first_stray(&target)? {
                return Err(Error::Conflict(format!(
                    "The file '{path}' would replace a folder, and no version keeps {}. Nothing was changed: move that away first",
                    target.join(stray).display()
                )));
            }
            writer.transaction.remove(&target)?;
        }
        let staged = writer.transaction.stage()?;
        file.write_to(&staged)?;
        if let Some(before) = old
            .get(path)
            .filter(|before| before.state.executable == file.state.executable)
            .and(target.metadata().ok())
        {
            std::fs::set_permissions(&staged, before.permissions()).at(&target)?;
        }
        writer.transaction.rename(&staged, &target);
    }
    Ok(location)
}

/// Whether two states differ in nothing but their version.
pub(crate) fn is_unchanged(before: &Bundle, after: &Bundle) -> Result<bool> {
    let mut after = after.clone();
    if after.document.version() != before.document.version() {
        after.document.set_version(&before.document.version())?;
    }
    Ok(after.revision() == before.revision())
}

fn holds_no_file(folder: &Path) -> bool {
    walkdir::WalkDir::new(folder)
        .into_iter()
        .all(|entry| entry.is_ok_and(|entry| entry.file_type().is_dir()))
}

pub(crate) fn refuse_links(root: &Path, target: &Path) -> Result<()> {
    match target
        .ancestors()
        .skip(1)
        .take_while(|folder| *folder != root)
        .find(|folder| folder.is_symlink())
    {
        Some(link) => Err(Error::Refused(format!(
            "{} is a link, and no file is written through one",
            link.display()
        ))),
        None => Ok(()),
    }
}
