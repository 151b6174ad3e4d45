//! A workspace's folders, and the one way to change what is in them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::Serialize;
use ts_rs::TS;

use crate::activity::{Action, Event};
use crate::error::{Error, Result};
use crate::id::SkillId;
use crate::library::{Actor, Library};
use crate::location::Listing;
use crate::observe::Vanished;
use crate::places::Place;
use crate::skill::Problem;
use crate::storage::lock::Lock;
use crate::storage::transaction::{self, Transaction};

/// One set of skills, with its proposals, archive and history. Each method is one user intent.
#[derive(Clone)]
pub struct Workspace {
    library: Library,
    place: Place,
    root: PathBuf,
    /// Set while its published copies are refreshed, so that a write then starts no other refresh.
    pub(crate) is_refreshing: bool,
}

/// What came of an action on several skills. One that fails does not stop the others.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Bulk<T> {
    /// A result for each skill that it worked for.
    pub done: Vec<T>,
    /// Why it did not work for the others.
    pub problems: Vec<Problem>,
}

impl Workspace {
    pub(crate) fn new(library: Library, place: Place) -> Self {
        Self { root: library.workspace_dir(&place), library, place, is_refreshing: false }
    }

    /// Which workspace this is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The workspace's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    pub(crate) fn actor(&self) -> &Actor {
        self.library.actor()
    }

    pub(crate) fn skills_dir(&self) -> PathBuf {
        self.root.join("skills")
    }

    pub(crate) fn history_root(&self) -> PathBuf {
        self.root.join("history")
    }

    pub(crate) fn history_dir(&self, id: &SkillId) -> PathBuf {
        self.history_root().join(id.as_str())
    }

    pub(crate) fn cache_dir(&self) -> PathBuf {
        self.library.home().join("cache").join(&self.place.profile).join(&self.place.workspace)
    }

    /// An event of now, by whoever is acting.
    pub(crate) fn event(&self, action: Action, skill: &SkillId) -> Event {
        let (at, by) = (self.library.now(), self.actor().name().to_owned());
        Event { at, by, action, skill: skill.clone(), version: None, previous: None, detail: None }
    }

    /// A library that cannot be written must still open, so failures wait for the first change.
    pub(crate) fn prepare(&self) {
        if transaction::is_unfinished(&self.root) {
            let _ = self.write(|_| Ok(()));
        }
        let _ = self.top_up_builtins();
        // An agent opens the workspace for each of its calls.
        if *self.actor() == Actor::Person {
            self.refresh_at_start();
        }
    }

    /// Runs `change` under the lock, and commits what it staged if it succeeds. Not re-entrant.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T> {
        if !self.root.is_dir() {
            return Err(Error::NotFound(format!(
                "The workspace folder {} is gone",
                self.root.display()
            )));
        }
        let lock = Lock::acquire(&self.root.join(".lock"), Lock::PATIENCE)?;
        transaction::recover(&self.root)?;
        let mut writer = Writer {
            workspace: self,
            transaction: Transaction::new(&self.root),
            now: self.library.now(),
            is_first_load: !self.history_root().exists(),
            listing: None,
            has_looked: false,
            proposed: None,
            vanished: None,
            outdated: Vec::new(),
        };
        let outcome = change(&mut writer).and_then(|value| writer.commit().map(|()| value));
        let outcome = outcome.map_err(|cause| match writer.transaction.has_made_parts {
            true => Error::Conflict(format!("The first items were changed. For the rest: {cause}")),
            false => cause,
        });
        self.forget_cached(&writer.outdated);
        let events = std::mem::take(&mut writer.transaction.committed);
        drop((writer, lock));
        self.refresh_after(&events);
        outcome
    }

    /// Applies `change` to each item under one lock and one sync.
    pub(crate) fn write_each<I: AsRef<str>, T>(
        &self,
        items: &[I],
        mut change: impl FnMut(&mut Writer, &I) -> Result<T>,
    ) -> Result<Bulk<T>> {
        let items = items.iter().map(|item| (item, ()));
        self.write(|writer| Ok(writer.each(items, |writer, item, ()| change(writer, item))))
    }
}

/// The holder of a workspace's lock. What it stages is not on disk until it commits.
pub(crate) struct Writer<'w> {
    pub workspace: &'w Workspace,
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

impl Writer<'_> {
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

    /// Puts what is staged on disk, for an operation whose next part must read it.
    pub fn commit(&mut self) -> Result<()> {
        (self.listing, self.proposed, self.vanished) = (None, None, None);
        self.transaction.commit()
    }

    /// Runs one part of a bulk action, and unstages that part if it fails.
    pub fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.transaction.checkpoint();
        part(self).inspect_err(|_| self.transaction.back_to_checkpoint())
    }

    /// Attempts `change` once for each id, with whatever was read for it beforehand.
    pub fn each<I: AsRef<str> + Copy, R, T>(
        &mut self,
        items: impl Iterator<Item = (I, R)>,
        mut change: impl FnMut(&mut Self, I, R) -> Result<T>,
    ) -> Bulk<T> {
        let mut bulk = Bulk { done: Vec::new(), problems: Vec::new() };
        let mut seen = HashSet::new();
        for (item, read) in items.filter(|(item, _)| seen.insert(crate::id::fold(item.as_ref()))) {
            match self.attempt(|writer| change(writer, item, read)) {
                Ok(value) => bulk.done.push(value),
                Err(error) => bulk.problems.push(Problem::about(item.as_ref(), &error)),
            }
        }
        bulk
    }

    pub fn log(&mut self, action: Action, skill: &SkillId) {
        self.transaction.log(self.workspace.event(action, skill));
    }
}
