//! The holder of a workspace's lock, and what it has staged.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};

use super::activity::Action;
use super::listing::Listing;
use super::workspace::WorkspaceDir;
use crate::base::error::Result;
use crate::base::problem::Batch;
use crate::disk::files::visible_names;
use crate::disk::transaction::Transaction;
use crate::skill::id::{Revision, SkillId, fold};
use crate::skill::location::Location;

/// The ids of skills that are gone from disk, by their last revision.
pub(crate) type Vanished = HashMap<Revision, SkillId>;

/// The holder of a workspace's lock. What it stages is not on disk until it commits.
pub(crate) struct Writer<'w> {
    pub workspace: &'w WorkspaceDir,
    pub transaction: Transaction,
    pub now: DateTime<Utc>,
    /// Files that were there before the app are nobody's outside edit.
    pub is_first_load: bool,
    listing: Option<Listing>,
    has_looked: bool,
    /// The folded names in `pending/`, once they have been read.
    pub proposed: Option<HashSet<String>>,
    pub vanished: Option<Vanished>,
    /// Skills whose cached revision is wrong though their SKILL.md may be unchanged.
    pub outdated: Vec<SkillId>,
}

impl<'w> Writer<'w> {
    pub(super) fn new(workspace: &'w WorkspaceDir) -> Self {
        Self {
            workspace,
            transaction: Transaction::new(workspace.root()),
            now: workspace.library().now(),
            is_first_load: !workspace.history_root().exists(),
            listing: None,
            has_looked: false,
            proposed: None,
            vanished: None,
            outdated: Vec::new(),
        }
    }

    /// As [`Workspace::find_proposal`], reading `pending/` once for all the items of a bulk action.
    pub fn find_proposal(&mut self, id: &str) -> Result<Option<Location>> {
        let proposed = match &mut self.proposed {
            Some(proposed) => proposed,
            unread => {
                let names = visible_names(&self.workspace.pending_dir())?;
                unread.insert(names.iter().map(|name| fold(name)).collect())
            }
        };
        if proposed.contains(&fold(id)) { self.workspace.find_proposal(id) } else { Ok(None) }
    }

    /// The names in `skills/`, read once.
    pub fn listing(&mut self) -> Result<&mut Listing> {
        match &mut self.listing {
            Some(listing) => Ok(listing),
            empty => Ok(empty.insert(Listing::read(&self.workspace.skills_dir())?)),
        }
    }

    /// True once, and only before the listing is read: most changes look for one skill alone.
    pub fn is_first_look(&mut self) -> bool {
        self.listing.is_none() && !std::mem::replace(&mut self.has_looked, true)
    }

    /// Puts what is staged on disk, for an operation that must then read it. Within
    /// [`Self::attempt`], that is only what the one part has staged.
    pub fn commit(&mut self) -> Result<()> {
        (self.listing, self.proposed, self.vanished) = (None, None, None);
        self.transaction.commit()
    }

    /// Runs one part of a bulk action, and unstages that part if it fails.
    pub fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.transaction.begin_part();
        let outcome = part(self);
        self.transaction.end_part(outer, outcome.as_ref().err());
        outcome
    }

    /// Attempts `change` once for each id.
    pub fn each<I: AsRef<str>, T>(
        &mut self,
        items: &[I],
        mut change: impl FnMut(&mut Self, &I) -> Result<T>,
    ) -> Batch<T> {
        let (mut batch, mut seen) = (Batch::new(), HashSet::new());
        for item in items.iter().filter(|item| seen.insert(fold(item.as_ref()))) {
            match self.attempt(|writer| change(writer, item)) {
                Ok(value) => batch.done.push(value),
                Err(error) => batch.fail(item.as_ref(), error),
            }
        }
        batch
    }

    pub fn log(&mut self, action: Action, skill: &SkillId) {
        self.transaction.log(self.workspace.event(action, skill));
    }
}
