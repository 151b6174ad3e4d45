//! A workspace, and the one path that each of its intents takes.

use std::path::{Path, PathBuf};

use crate::agents::following;
use crate::base::actor::Actor;
use crate::base::error::{OrLog, Result};
use crate::base::problem::Batch;
use crate::catalog::builtins;
use crate::disk::transaction;
use crate::store::library::LibraryDir;
use crate::store::places::Place;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// One set of skills, with its proposals, archive and history. Each method is one user intent.
#[derive(Clone)]
pub struct Workspace {
    library: LibraryDir,
    place: Place,
    root: PathBuf,
    folder: Option<PathBuf>,
}

impl Workspace {
    pub(super) fn of(dir: WorkspaceDir) -> Self {
        let (library, place) = (dir.library().clone(), dir.place().clone());
        Self { library, place, root: dir.root().to_owned(), folder: None }
    }

    /// For a caller at work in `folder`, who is given the skills that are on there, and the lessons
    /// and playbooks of that project only. Without this, those of every project count.
    #[must_use]
    pub fn working_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Which workspace this is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The workspace's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Runs one intent and then, once however often it wrote, what follows a change.
    pub(super) fn intent<T>(&self, work: impl FnOnce(&WorkspaceDir) -> T) -> T {
        let workspace = self.dir();
        let outcome = work(&workspace);
        if let Some(events) = workspace.into_changes() {
            following::after(&self.dir(), &events);
        }
        outcome
    }

    /// An intent that is one change under the lock.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T> {
        self.intent(|workspace| workspace.write(change))
    }

    /// As [`Self::change`], for each of several items.
    pub(super) fn change_each<I: AsRef<str>, T>(
        &self,
        items: &[I],
        change: impl FnMut(&mut Writer, &I) -> Result<T>,
    ) -> Result<Batch<T>> {
        Ok(self.with_names(self.intent(|workspace| workspace.write_each(items, change))?))
    }

    /// Compares every copy, after a change that may concern any skill and logs none.
    pub(super) fn refresh_all_copies(&self) {
        following::everywhere(&self.library);
    }

    /// For work that nothing follows, because it refreshes the published copies itself.
    pub(crate) fn dir(&self) -> WorkspaceDir {
        WorkspaceDir::new(self.library.clone(), self.place.clone()).working_in(self.folder.clone())
    }

    pub(super) fn require_person(&self, act: &str) -> Result<()> {
        self.library.require_person(act)
    }

    /// Catches up with what a crash or other programs left to do.
    pub(super) fn prepare(&self) {
        // A library that cannot be written must still open, so a failure waits for the first change.
        let catch_up = |workspace: &WorkspaceDir| {
            if transaction::is_unfinished(workspace.root()) {
                workspace.write(|_| Ok(())).or_log("finishing an interrupted change");
            }
            builtins::top_up_builtins(workspace).or_log("restoring the built-ins");
        };
        // An agent opens the workspace for each of its calls, so it looks only at what it changed.
        if *self.library.actor() != Actor::Person {
            return self.intent(catch_up);
        }
        catch_up(&self.dir());
        following::catch_up(&self.dir());
    }
}
