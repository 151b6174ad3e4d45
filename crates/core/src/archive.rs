//! Archiving, restoring and permanent deletion.

use crate::activity::Action;
use crate::bundle::{Bundle, Files};
use crate::change::Outcome;
use crate::error::{Error, Result};
use crate::history::History;
use crate::id::SkillId;
use crate::library::Actor;
use crate::lifecycle::Lifecycle;
use crate::location::{Listing, Location, SKILL_FILE};
use crate::proposal::ProposedAction;
use crate::save::refuse_links;
use crate::shelf::{Shelf, Shelved, Slip, Slot, is_single_file, not_shelved};
use crate::skill::Contents;
use crate::storage::files::is_taken;
use crate::workspace::{Bulk, Workspace, Writer};

/// Ends the name of a vanished skill when the archive has one of the same id.
const VANISHED_SUFFIX: &str = ".vanished";

impl Workspace {
    /// Moves skills to the archive, with their history. A built-in comes back fresh at once.
    pub fn archive(&self, ids: &[impl AsRef<str>]) -> Result<Bulk<Outcome>> {
        let bulk = self.write_each(ids, |writer, id| match self.actor() {
            Actor::Person => writer.archive(id.as_ref()),
            Actor::Agent(_) => {
                let live = writer.observe(id.as_ref())?;
                writer.propose_whole(&live, ProposedAction::Archive, live.bundle.clone(), None)
            }
        })?;
        let _ = self.top_up_builtins();
        Ok(bulk)
    }

    /// What can be restored, newest first: the archive, and skills that vanished from disk.
    pub fn archived(&self) -> Result<Vec<Shelved>> {
        let mut entries = self.shelved(Shelf::Archive)?;
        let mut vanished = Vec::new();
        for id in self.vanished_ids(&Listing::read(&self.skills_dir())?)? {
            let history = History::read(self.history_dir(&id))?;
            let Some(head) = history.head() else { continue };
            let is_shadowed = entries.iter().any(|entry| entry.id.folded() == id.folded());
            let name = format!("{id}{}", if is_shadowed { VANISHED_SUFFIX } else { "" });
            let document =
                history.load(head, id.as_str(), &Files::new()).map(|bundle| bundle.document);
            let slip = Slip {
                id: id.clone(),
                at: Some(head.info.at),
                is_single_file: false,
                reason: None,
                vanished: true,
            };
            vanished.push(Shelved::new(name, slip, self.history_dir(&id), document));
        }
        vanished.append(&mut entries);
        Ok(vanished)
    }

    /// The text and files of an entry of [`Self::archived`].
    pub fn archived_contents(&self, name: &str) -> Result<Contents> {
        Ok(Contents::of(&match self.find_slot(Shelf::Archive, name)? {
            Some(slot) => Bundle::read(&slot.location()?)?.0,
            None => self.last_state(&self.vanished_id(name)?)?,
        }))
    }

    /// Brings a skill back, under `new_id` if given. It overwrites nothing but an untouched built-in.
    pub fn restore(&self, name: &str, new_id: Option<&SkillId>) -> Result<Outcome> {
        self.write(|writer| {
            let slot = writer.archive_slot(name)?;
            let id = new_id.cloned().map_or_else(|| slot.slip().map(|slip| slip.id), Ok)?;
            match self.actor() {
                Actor::Person => writer.restore(&slot, &id),
                Actor::Agent(_) => {
                    writer.builtin_in_the_way(&id)?;
                    writer.propose_restore(&slot, &id)
                }
            }
        })
    }

    /// Deletes a skill for good, with its history and any proposal for it. A display name will not
    /// do, since `deploy-2` may be called `deploy`.
    pub fn delete_permanently(&self, id: &str) -> Result<Outcome> {
        self.library().require_person("delete anything permanently")?;
        let outcome = self.write(|writer| {
            let location =
                writer.listing()?.skill(id).cloned().ok_or_else(|| {
                    Error::NotFound(format!("There is no skill with the id '{id}'"))
                })?;
            for path in
                [&location.root, &self.history_dir(&location.id), &self.proposal_dir(&location.id)]
            {
                writer.transaction.remove(path)?;
            }
            writer.clear_outside(&location.id)?;
            writer.log(Action::Deleted, &location.id);
            Ok(Outcome {
                note: self.builtin_note(&location.id),
                ..Outcome::new(&location.id, None, location.root)
            })
        })?;
        let _ = self.top_up_builtins();
        Ok(outcome)
    }

    /// Deletes an entry of [`Self::archived`] for good, with its history.
    pub fn delete_archived(&self, name: &str) -> Result<Outcome> {
        self.library().require_person("delete anything permanently")?;
        self.write(|writer| {
            let (id, paths) = match self.find_slot(Shelf::Archive, name)? {
                Some(slot) => (slot.slip()?.id, vec![slot.folder, slot.records]),
                None => {
                    self.vanished_id(name).map(|id| (id.clone(), vec![self.history_dir(&id)]))?
                }
            };
            paths.iter().try_for_each(|path| writer.transaction.remove(path))?;
            writer.transaction.log(self.event(Action::Deleted, &id).with_detail(name));
            Ok(Outcome::new(&id, None, paths[0].clone()))
        })
    }

    fn vanished_id(&self, name: &str) -> Result<SkillId> {
        let wanted = crate::id::fold(name.strip_suffix(VANISHED_SUFFIX).unwrap_or(name));
        let vanished = self.vanished_ids(&Listing::read(&self.skills_dir())?)?;
        vanished
            .into_iter()
            .find(|id| id.folded() == wanted)
            .ok_or_else(|| not_shelved(name, "in the archive"))
    }

    /// The latest state of a skill that its history can give, with the verdict and switch that it had.
    pub(crate) fn last_state(&self, id: &SkillId) -> Result<Bundle> {
        let history = History::read(self.history_dir(id))?;
        let readable =
            history.entries.iter().rev().find_map(|entry| {
                Some((history.load(entry, id.as_str(), &Files::new()).ok()?, entry))
            });
        let (mut bundle, entry) = readable.ok_or_else(|| {
            Error::NotFound(format!("'{id}' has no readable version in its history"))
        })?;
        let lifecycle = Lifecycle {
            approval: entry.approval,
            enabled: entry.enabled,
            ..bundle.document.lifecycle().clone()
        };
        bundle.document.set_lifecycle(&lifecycle)?;
        Ok(bundle)
    }
}

impl Writer<'_> {
    /// Stages the move to the archive. A skill that cannot be read can go too.
    pub fn archive(&mut self, id: &str) -> Result<Outcome> {
        let location = self.locate(id)?;
        let bundle = self.observe(id).ok().map(|live| live.bundle);
        let history = self.workspace.history_dir(&location.id);
        let slot = self.shelve(Shelf::Archive, &location, Some(history), self.slip(&location))?;
        self.clear_outside(&location.id)?;
        self.transaction
            .log(self.workspace.event(Action::Archived, &location.id).with_detail(&slot.name));
        let note = self.workspace.builtin_note(&location.id);
        Ok(Outcome {
            archived_as: Some(slot.name),
            note,
            ..Outcome::new(&location.id, bundle.as_ref(), slot.folder)
        })
    }

    pub fn restore(&mut self, slot: &Slot, id: &SkillId) -> Result<Outcome> {
        let is_single_file = is_single_file(slot)?;
        let bundle = Bundle::read(&slot.location()?).ok().map(|(bundle, _)| bundle);
        let target = if let Some(builtin) = self.builtin_in_the_way(id)? {
            self.transaction.remove(&builtin.root)?;
            self.transaction.remove(&self.workspace.history_dir(&builtin.id))?;
            let target = Location::within(&self.workspace.skills_dir(), id.clone(), is_single_file);
            self.unshelve(slot, &target)?;
            target
        } else if let Some(bundle) = &bundle
            && let Some(remains) = self.remains_of(slot, id)?
        {
            self.complete(&remains, slot, bundle)?;
            remains
        } else {
            let target = self.claim(id, is_single_file)?;
            self.unshelve(slot, &target)?;
            target
        };
        self.transaction.log(self.workspace.event(Action::Restored, id).with_detail(&slot.name));
        Ok(Outcome::new(id, bundle.as_ref(), target.document_path()))
    }

    /// The untouched built-in that a restore as `id` would replace. Any other skill refuses it.
    fn builtin_in_the_way(&mut self, id: &SkillId) -> Result<Option<Location>> {
        if self.listing()?.skill(id.as_str()).is_none() {
            return Ok(None);
        }
        match self.observe(id.as_str()) {
            Ok(live) if live.is_untouched_builtin() => Ok(Some(live.location)),
            _ => Err(Error::Conflict(format!(
                "A skill '{id}' already exists, and a restore never overwrites one. Restore it under another id (--as)"
            ))),
        }
    }

    /// The folder of a skill that vanished by losing only its SKILL.md.
    fn remains_of(&mut self, slot: &Slot, id: &SkillId) -> Result<Option<Location>> {
        let slip = slot.slip()?;
        // A history under the id belongs to a later skill, and so does the folder.
        let is_its_own =
            slip.vanished && slip.id == *id && !self.workspace.history_dir(id).exists();
        Ok(self.listing()?.occupant(id).filter(|folder| is_its_own && folder.id == *id).cloned())
    }

    /// Stages the return of the files that `remains` lacks. Those that it has stay as they are.
    fn complete(&mut self, remains: &Location, slot: &Slot, bundle: &Bundle) -> Result<()> {
        for path in bundle.files.keys().map(String::as_str).chain([SKILL_FILE]) {
            let target = remains.root.join(path);
            if !is_taken(&target) {
                refuse_links(&remains.root, &target)?;
                self.transaction.rename(&slot.folder.join(path), &target);
            }
        }
        self.transaction.remove(&slot.folder)?;
        self.unshelve_history(slot, &remains.id)
    }

    /// The archive's entry of that name. A vanished skill becomes one first.
    pub fn archive_slot(&mut self, name: &str) -> Result<Slot> {
        if let Some(slot) = self.workspace.find_slot(Shelf::Archive, name)? {
            return Ok(slot);
        }
        let id = self.workspace.vanished_id(name)?;
        let slot = self.retire(&id)?.ok_or_else(|| not_shelved(name, "in the archive"))?;
        self.commit()?;
        Ok(slot)
    }

    /// Stages the archiving of what a vanished skill left in the history, so that its id starts clean.
    pub fn retire(&mut self, id: &SkillId) -> Result<Option<Slot>> {
        let history = self.workspace.history_dir(id);
        // A folder that an undone change left empty holds nothing to keep.
        if !history.exists() || std::fs::remove_dir(&history).is_ok() {
            return Ok(None);
        }
        let rebuilt = Location::folder(id.clone(), self.transaction.stage()?);
        if self.workspace.last_state(id).and_then(|bundle| bundle.write_to(&rebuilt.root)).is_err()
        {
            // The history is still worth keeping, and the archive lists the empty entry with its fault.
            crate::storage::files::create_parent(&rebuilt.document_path())?;
        }
        self.clear_outside(id)?;
        let slip = Slip { vanished: true, ..self.slip(&rebuilt) };
        self.shelve(Shelf::Archive, &rebuilt, Some(history), slip).map(Some)
    }
}
