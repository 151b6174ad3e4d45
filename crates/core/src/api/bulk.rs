//! What the actions on several skills share, and their forms that give plain problems.

use super::library::Library;
use super::workspace::Workspace;
use crate::base::actor::Actor;
use crate::base::error::Result;
use crate::base::problem::{Batch, Bulk};
use crate::catalog::archive::slots::{self, Shelf};
use crate::exchange::import::source::Finds;
use crate::exchange::import::takeover::Original;
use crate::review::approval::Shown;
use crate::skill::bundle::read_document;
use crate::skill::change::Outcome;
use crate::skill::id::SkillId;
use crate::store::listing::Listing;

impl Workspace {
    /// [`Self::approve_each`], without the kinds of its failures.
    pub fn approve(&self, items: &[Shown]) -> Result<Bulk<Outcome>> {
        self.approve_each(items).map(Bulk::from)
    }

    /// [`Self::reject_each`], without the kinds of its failures.
    pub fn reject(&self, ids: &[impl AsRef<str>], reason: Option<&str>) -> Result<Bulk<Outcome>> {
        self.reject_each(ids, reason).map(Bulk::from)
    }

    /// [`Self::reopen_each`], without the kinds of its failures.
    pub fn reopen(&self, names: &[impl AsRef<str>]) -> Result<Bulk<SkillId>> {
        self.reopen_each(names).map(Bulk::from)
    }

    /// [`Self::archive_each`], without the kinds of its failures.
    pub fn archive(&self, ids: &[impl AsRef<str>]) -> Result<Bulk<Outcome>> {
        self.archive_each(ids).map(Bulk::from)
    }

    /// [`Self::switch_each`], without the kinds of its failures.
    pub fn set_enabled(&self, ids: &[impl AsRef<str>], enabled: bool) -> Result<Bulk<SkillId>> {
        self.switch_each(ids, enabled).map(Bulk::from)
    }

    /// [`Self::keep_each`], without the kinds of its failures.
    pub fn keep_outside(&self, ids: &[impl AsRef<str>]) -> Result<Bulk<SkillId>> {
        self.keep_each(ids).map(Bulk::from)
    }

    /// [`Self::copy_each`], without the kinds of its failures.
    pub fn copy_to(&self, ids: &[impl AsRef<str>], target: &Workspace) -> Result<Bulk<Outcome>> {
        self.copy_each(ids, target).map(Bulk::from)
    }

    /// [`Self::take_over_each`], without the kinds of its failures.
    pub fn take_over(&self, finds: &Finds, skills: &[String]) -> Result<Bulk<Original>> {
        self.take_over_each(finds, skills).map(Bulk::from)
    }

    /// Calls each skill that failed by the name that the window shows. An agent knows them by id.
    pub(super) fn with_names<T>(&self, mut batch: Batch<T>) -> Batch<T> {
        let workspace = self.dir();
        if batch.problems.is_empty() || *workspace.actor() != Actor::Person {
            return batch;
        }
        let listing = Listing::read(&workspace.skills_dir()).ok();
        let name_of = |id: &str| {
            let shelved = |shelf| slots::find_slot(&workspace, shelf, id).ok()??.location().ok();
            let location = (listing.as_ref().and_then(|listing| listing.skill(id).cloned()))
                .or_else(|| workspace.find_proposal(id).ok()?)
                .or_else(|| shelved(Shelf::Rejected))
                .or_else(|| shelved(Shelf::Archive))?;
            Some(read_document(&location.document_path(), id).ok()?.0.name().to_owned())
        };
        for failed in &mut batch.problems {
            if let Some(name) = failed.problem.id.as_deref().and_then(name_of) {
                failed.call_it(name);
            }
        }
        batch
    }
}

impl Library {
    /// [`Self::give_back_each`], without the kinds of its failures.
    pub fn give_back(&self, names: &[String]) -> Result<Bulk<Original>> {
        self.give_back_each(names).map(Bulk::from)
    }
}
