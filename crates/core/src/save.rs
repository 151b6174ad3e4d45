//! Stages a skill's new state: its files, its history and its line in the log.

use std::path::Path;

use crate::activity::{Action, Event};
use crate::bundle::{Bundle, Files, first_stray};
use crate::change::Outcome;
use crate::error::{At, Error, Result};
use crate::history::{Bump, History, VersionInfo};
use crate::id::SkillId;
use crate::lifecycle::{Approval, Lifecycle};
use crate::location::{Location, SKILL_FILE, is_passed_over};
use crate::observe::Live;
use crate::workspace::Writer;

impl Writer<'_> {
    /// Stages a new skill with a history of its own. `event` names the id, which must be free.
    pub fn add(
        &mut self,
        mut bundle: Bundle,
        lifecycle: &Lifecycle,
        event: Event,
    ) -> Result<Outcome> {
        let id = event.skill.clone();
        let location = self.claim(&id, false)?;
        let version = bundle.document.version();
        bundle.document.set_version(&version)?;
        bundle.document.stamp(lifecycle)?;
        let staged = self.transaction.stage()?;
        bundle.write_to(&staged)?;

        let reviewed = lifecycle.approval == Approval::Approved;
        let mut history = History::empty(self.workspace.history_dir(&id));
        history.take_in(&mut self.transaction, &bundle.document, reviewed)?;
        let event = Event { version: Some(history.unused_label(&version)), ..event };
        let text = bundle.document.text_without_trailer();
        history.record(
            &mut self.transaction,
            &bundle,
            text.as_bytes(),
            VersionInfo::of(&event, reviewed),
        )?;
        self.transaction.rename(&staged, &location.root);
        self.transaction.log(event);
        Ok(Outcome::new(&id, Some(&bundle), location.document_path()))
    }

    /// Takes a free id for a skill on its way into `skills/`, archiving what a vanished one left under it.
    pub fn claim(&mut self, id: &SkillId, is_single_file: bool) -> Result<Location> {
        let location = Location::within(&self.workspace.skills_dir(), id.clone(), is_single_file);
        let entry = location.root.file_name().unwrap_or_default().to_string_lossy();
        if is_passed_over(&entry) {
            return Err(Error::Invalid(format!(
                "'{id}' cannot be this skill's id, since {entry} is never read as a skill"
            )));
        }
        if let Some(location) = self.listing()?.skill(id.as_str()) {
            return Err(Error::Conflict(format!("A skill '{}' already exists", location.id)));
        }
        if let Some(leftover) = self.listing()?.occupant(id).cloned() {
            // An empty folder, as git leaves behind, gives way; one with files in it is the person's.
            if std::fs::remove_dir(&leftover.root).is_err() {
                return Err(Error::Conflict(format!(
                    "The id '{id}' is taken by {}, which has files but no SKILL.md. Move that away, or choose another id",
                    leftover.root.display()
                )));
            }
        }
        self.retire(id)?;
        self.listing()?.reserve(location.clone());
        Ok(location)
    }

    /// `id`, or the first numbered form of it that no skill or proposal has.
    pub fn free_id(&mut self, id: &SkillId) -> Result<SkillId> {
        let workspace = self.workspace;
        let listing = self.listing()?;
        Ok(id.first_free(|id| {
            listing.occupant(id).is_none() && !workspace.proposal_dir(id).exists()
        }))
    }

    /// Stages `bundle` as the next version. The private fields stay as they are.
    pub fn save(
        &mut self,
        live: &mut Live,
        bundle: Bundle,
        bump: Bump,
        event: Event,
    ) -> Result<Outcome> {
        let lifecycle = live.bundle.document.lifecycle().clone();
        self.save_with(live, bundle, lifecycle, bump, event)
    }

    /// As [`Self::save`], with the given private fields. Saving no change makes no version.
    pub fn save_with(
        &mut self,
        live: &mut Live,
        mut bundle: Bundle,
        mut lifecycle: Lifecycle,
        bump: Bump,
        event: Event,
    ) -> Result<Outcome> {
        if bundle.document.gate_fault() != live.bundle.document.gate_fault() {
            bundle.document.stamp(&lifecycle)?;
        }
        bundle.document.set_lifecycle(&lifecycle)?;
        if event.action != Action::RolledBack && is_unchanged(&live.bundle, &bundle)? {
            let unchanged =
                Outcome::new(live.id(), Some(&live.bundle), live.location.document_path());
            return Ok(Outcome { changed: false, ..unchanged });
        }
        let version = live.history.next_version(bump);
        lifecycle.patch_count = lifecycle.patch_count.saturating_add(1);
        bundle.document.set_version(&version)?;
        bundle.document.set_lifecycle(&lifecycle)?;
        bundle.document.set_trailer(live.history.for_trailer(live.id().as_str()));

        let event =
            Event { version: Some(version.to_string()), previous: Some(live.label()), ..event };
        let info = VersionInfo::of(&event, lifecycle.approval == Approval::Approved);
        live.history.record(
            &mut self.transaction,
            &bundle,
            bundle.document.text_without_trailer().as_bytes(),
            info,
        )?;
        let location = self.overwrite(live, &bundle)?;
        self.transaction.log(event);
        Ok(Outcome::new(live.id(), Some(&bundle), location.document_path()))
    }

    /// Stages a change of private fields alone, which makes no version.
    pub fn restamp(&mut self, live: &mut Live, change: impl FnOnce(&mut Lifecycle)) -> Result<()> {
        let mut lifecycle = live.bundle.document.lifecycle().clone();
        change(&mut lifecycle);
        live.bundle.document.set_lifecycle(&lifecycle)?;
        let bytes = live.bundle.document.text().into_bytes();
        self.transaction.replace(&live.location.document_path(), &live.bytes, &bytes)?;
        (live.bytes, live.revision) = (bytes, live.bundle.revision());
        if !live.is_recorded() {
            live.history.restamp(&mut self.transaction, &live.bundle)?;
        }
        Ok(())
    }

    /// Stages the writes that turn the files of `live` into `bundle`, touching only what differs.
    pub fn overwrite(&mut self, live: &Live, bundle: &Bundle) -> Result<Location> {
        let mut location = live.location.clone();
        self.transaction.replace(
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
            let folder = Location::within(&self.workspace.skills_dir(), location.id.clone(), false);
            self.transaction.rename(&location.root, &folder.root.join(SKILL_FILE));
            location = folder;
        }
        let (old, new) = (&live.bundle.files, &bundle.files);
        let state = |files: &Files, path: &String| files.get(path).map(|file| file.state.clone());
        for path in old.keys().filter(|path| state(old, path) != state(new, path)) {
            self.transaction.remove(&location.root.join(path))?;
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
                self.transaction.remove(&target)?;
            }
            let staged = self.transaction.stage()?;
            file.write_to(&staged)?;
            if let Some(before) = old
                .get(path)
                .filter(|before| before.state.executable == file.state.executable)
                .and(target.metadata().ok())
            {
                std::fs::set_permissions(&staged, before.permissions()).at(&target)?;
            }
            self.transaction.rename(&staged, &target);
        }
        Ok(location)
    }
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
