//! Archiving, restoring and permanent deletion.

use super::workspace::Workspace;
use crate::base::actor::Actor;
use crate::base::error::{OrLog, Result};
use crate::base::problem::{Batch, Bulk};
use crate::catalog::archive;
use crate::catalog::archive::slots::{self, Shelf, Shelved, not_shelved};
use crate::catalog::{builtins, marks, recording};
use crate::review::proposal::{self, ProposedAction};
use crate::review::tidy::{self, Unused};
use crate::skill::bundle::Bundle;
use crate::skill::change::Outcome;
use crate::skill::contents::Contents;
use crate::skill::id::SkillId;
use crate::store::activity::Action;
use crate::store::unsaved;

impl Workspace {
    /// Moves skills to the archive, with their history. A built-in comes back fresh at once.
    pub fn archive_each(&self, ids: &[impl AsRef<str>]) -> Result<Batch<Outcome>> {
        self.intent(|workspace| {
            let bulk = workspace.write_each(ids, |writer, id| match workspace.actor() {
                Actor::Person => archive::archive(writer, id.as_ref()),
                Actor::Agent(_) => {
                    let live = recording::observe(writer, id.as_ref())?;
                    proposal::propose_whole(
                        writer,
                        &live,
                        ProposedAction::Archive,
                        live.bundle.clone(),
                        None,
                    )
                }
            })?;
            builtins::top_up_builtins(workspace).or_log("restoring the built-ins");
            Ok(self.with_names(bulk))
        })
    }

    /// What can be restored, newest first: the archive, and skills that vanished from disk.
    pub fn archived(&self) -> Result<Vec<Shelved>> {
        self.intent(archive::archived)
    }

    /// The text and files of an entry of [`Self::archived`].
    pub fn archived_contents(&self, name: &str) -> Result<Contents> {
        self.require_person("read an archived skill")?;
        self.intent(|workspace| {
            Ok(Contents::of(&match slots::find_slot(workspace, Shelf::Archive, name)? {
                Some(slot) => Bundle::read(&slot.location()?)?.0,
                None => archive::last_state(workspace, &archive::vanished_id(workspace, name)?)?,
            }))
        })
    }

    /// Brings a skill back, under `new_id` if given. It overwrites nothing but an untouched built-in.
    pub fn restore(&self, name: &str, new_id: Option<&SkillId>) -> Result<Outcome> {
        self.change(|writer| {
            let slot = archive::archive_slot(writer, name)?;
            let id = new_id
                .cloned()
                .map_or_else(|| slot.slip().map(|slip| slip.id), SkillId::visible)?;
            match writer.workspace.actor() {
                Actor::Person => archive::restore(writer, &slot, &id),
                Actor::Agent(_) => {
                    archive::builtin_in_the_way(writer, &id)?;
                    proposal::propose_restore(writer, &slot, &id)
                }
            }
        })
    }

    /// Deletes a skill for good, with its history and any proposal for it. A display name will not
    /// do, since `deploy-2` may be called `deploy`.
    pub fn delete_permanently(&self, id: &str) -> Result<Outcome> {
        self.require_person("delete anything permanently")?;
        self.intent(|workspace| {
            let outcome = workspace.write(|writer| archive::delete_permanently(writer, id))?;
            builtins::top_up_builtins(workspace).or_log("restoring the built-ins");
            Ok(outcome)
        })
    }

    /// Deletes an entry of [`Self::archived`] for good, with its history.
    pub fn delete_archived(&self, name: &str) -> Result<Outcome> {
        self.require_person("delete anything permanently")?;
        self.change(|writer| {
            let (id, paths) = match slots::find_slot(writer.workspace, Shelf::Archive, name)? {
                Some(slot) => (slot.slip()?.id, vec![slot.folder, slot.records]),
                None => archive::vanished_id(writer.workspace, name)
                    .map(|id| (id.clone(), vec![writer.workspace.history_dir(&id)]))?,
            };
            unsaved::delete_with(writer, &id, paths[paths.len() - 1].clone())?;
            marks::forget(writer, &paths[paths.len() - 1])?;
            paths.iter().try_for_each(|path| writer.transaction.remove(path))?;
            writer.transaction.log(writer.workspace.event(Action::Deleted, &id).with_detail(name));
            Ok(Outcome::new(&id, None, paths[0].clone()))
        })
    }

    /// What to consider archiving. A disabled built-in is left out, since no more can be done to it.
    pub fn unused(&self, idle_over_days: u32) -> Result<Unused> {
        Ok(tidy::unused(self.rows()?, idle_over_days))
    }

    /// Takes back a bulk archiving under one lock and one sync, given the archive's names.
    pub fn restore_all(&self, names: &[impl AsRef<str>]) -> Result<Bulk<Outcome>> {
        self.require_person("restore skills in bulk")?;
        self.change_each(names, |writer, name| {
            let slot = slots::find_slot(writer.workspace, Shelf::Archive, name.as_ref())?;
            let slot = slot.ok_or_else(|| not_shelved(name.as_ref(), "in the archive"))?;
            archive::restore(writer, &slot, &slot.slip()?.id)
        })
        .map(Bulk::from)
    }
}
