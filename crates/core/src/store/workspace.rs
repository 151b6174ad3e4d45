//! A workspace's folders, and the one way to change what is in them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;

use super::activity::{Action, Event};
use super::library::LibraryDir;
use super::places::Place;
use super::stale_cache;
use super::writer::Writer;
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::base::problem::Batch;
use crate::disk::files::{is_named_exactly, visible_names};
use crate::disk::lock::Lock;
use crate::disk::{log, transaction};
use crate::skill::id::{SkillId, fold};
use crate::skill::location::Location;

/// The folder of one workspace, for the length of one intent.
pub(crate) struct WorkspaceDir {
    library: LibraryDir,
    place: Place,
    root: PathBuf,
    /// The folder in which the caller is working, if that is known.
    folder: Option<PathBuf>,
    /// What has been logged under the lock. None until the skills may have changed.
    changes: Mutex<Option<Vec<Event>>>,
}

impl WorkspaceDir {
    pub fn new(library: LibraryDir, place: Place) -> Self {
        let root = library.workspace_dir(&place);
        Self { root, library, place, folder: None, changes: Mutex::default() }
    }

    pub fn working_in(self, folder: Option<PathBuf>) -> Self {
        Self { folder, ..self }
    }

    pub fn working_folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Which workspace this is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The workspace's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn library(&self) -> &LibraryDir {
        &self.library
    }

    pub fn actor(&self) -> &Actor {
        self.library.actor()
    }

    pub fn skills_dir(&self) -> PathBuf {
        self.root.join("skills")
    }

    pub fn history_root(&self) -> PathBuf {
        self.root.join("history")
    }

    pub fn history_dir(&self, id: &SkillId) -> PathBuf {
        self.history_root().join(id.as_str())
    }

    /// One of its folders that no other machine may get.
    pub fn own_folder(&self, name: &str) -> PathBuf {
        self.library.own_path(self.root.join(name))
    }

    pub fn cache_dir(&self) -> PathBuf {
        let cache = self.library.own_path(self.library.home().join("cache"));
        cache.join(&self.place.profile).join(&self.place.workspace)
    }

    /// Whether other machines have this workspace too, so that a use must not change a skill's file.
    pub fn is_on_several_machines(&self) -> bool {
        log::is_per_machine(&self.root)
    }

    /// An event of now, by whoever is acting.
    pub fn event(&self, action: Action, skill: &SkillId) -> Event {
        let (at, by) = (self.library.now(), self.actor().name().to_owned());
        Event { at, by, action, skill: skill.clone(), version: None, previous: None, detail: None }
    }

    /// Runs `change` under the lock, and commits what it staged if it succeeds. Not re-entrant.
    pub fn write<T>(&self, change: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T> {
        if !self.root.is_dir() {
            return Err(Error::NotFound(format!(
                "The workspace folder {} is gone",
                self.root.display()
            )));
        }
        let _lock = Lock::acquire(&self.root.join(".lock"), Lock::PATIENCE)?;
        transaction::recover(&self.root)?;
        let mut writer = Writer::new(self);
        let outcome = change(&mut writer).and_then(|value| writer.commit().map(|()| value));
        stale_cache::forget_cached(self, &writer.outdated);
        let logged = writer.transaction.committed.iter().flat_map(Event::deserialize);
        self.note_changes(logged);
        outcome
    }

    /// Notes that skills may have changed, also without an event.
    pub fn note_changes(&self, events: impl IntoIterator<Item = Event>) {
        let mut changes = self.changes.lock().unwrap_or_else(PoisonError::into_inner);
        changes.get_or_insert_default().extend(events);
    }

    /// The events of all writes, if there was one, for whatever must follow them.
    pub fn into_changes(self) -> Option<Vec<Event>> {
        self.changes.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Applies `change` to each item under one lock and one sync.
    pub fn write_each<I: AsRef<str>, T>(
        &self,
        items: &[I],
        change: impl FnMut(&mut Writer, &I) -> Result<T>,
    ) -> Result<Batch<T>> {
        self.write(|writer| Ok(writer.each(items, change)))
    }

    pub fn pending_dir(&self) -> PathBuf {
        self.root().join("pending")
    }

    pub fn proposal_dir(&self, id: &SkillId) -> PathBuf {
        self.pending_dir().join(id.as_str())
    }

    /// Where the proposal of this id is, if there is one.
    pub fn find_proposal(&self, id: &str) -> Result<Option<Location>> {
        let at = |id: SkillId| Location::folder(id.clone(), self.proposal_dir(&id));
        if let Some(exact) = id.parse().ok().map(at).filter(|location| location.root.is_dir())
            && is_named_exactly(&self.pending_dir(), id)
        {
            return Ok(Some(exact));
        }
        let wanted = fold(id);
        let name =
            visible_names(&self.pending_dir())?.into_iter().find(|name| fold(name) == wanted);
        Ok(name.and_then(|name| name.parse().ok()).map(at))
    }
}
