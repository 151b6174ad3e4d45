//! Opening a library and its workspaces, and its settings.

use std::path::Path;

use chrono::{DateTime, Utc};

use super::workspace::Workspace;
use crate::agents::following;
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::serve::routing::{self, Routing};
use crate::store::library::LibraryDir;
use crate::store::places::{self, Place};
use crate::store::settings::Settings;

/// A handle on a library's folder. It holds no state, so any number may exist in any process.
#[derive(Clone)]
pub struct Library {
    pub(super) dir: LibraryDir,
}

impl Library {
    /// Opens the library in `home`, making it if need be. One of a newer format is refused.
    pub fn open(home: &Path) -> Result<Self> {
        let dir = LibraryDir::at(home)?;
        places::set_up(&dir)?;
        Ok(Self { dir })
    }

    /// Opens a library without writing anything; there must be one.
    pub fn existing(home: &Path) -> Result<Self> {
        Self::found(LibraryDir::at(home)?)
    }

    /// As [`Self::existing`] and [`Self::on`], for a process that ends at once, such as a hook. It
    /// reads the settings only now.
    pub fn for_one_call(home: &Path, machine: Option<Machine>) -> Result<Self> {
        Self::found(LibraryDir::for_one_call(home, machine)?)
    }

    fn found(dir: LibraryDir) -> Result<Self> {
        if !dir.profiles_dir().is_dir() {
            return Err(Error::NotFound(format!(
                "There is no library in {}",
                dir.home().display()
            )));
        }
        Ok(Self { dir })
    }

    /// The same library, with every operation made by `actor`.
    pub fn acting_as(self, actor: Actor) -> Self {
        Self { dir: self.dir.acting_as(actor) }
    }

    /// The same library, with another source of the time.
    pub fn with_clock(self, clock: impl Fn() -> DateTime<Utc> + Send + Sync + 'static) -> Self {
        Self { dir: self.dir.with_clock(clock) }
    }

    /// The same library, able to see which skills the agents on this machine have already.
    /// Without this, it sees those of the connected agents only.
    #[must_use]
    pub fn on(self, machine: Machine) -> Self {
        Self { dir: self.dir.on(machine) }
    }

    /// The library's folder.
    pub fn home(&self) -> &Path {
        self.dir.home()
    }

    /// The settings. A damaged file reads as the defaults, and the catalog lists it as a problem.
    pub fn settings(&self) -> Settings {
        self.dir.settings()
    }

    /// Changes the settings. A damaged file is first set aside as `settings.json.damaged-<time>`.
    pub fn update_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<Settings> {
        let budget = self.settings().budget;
        let settings = self.dir.update_settings(change)?;
        if settings.budget != budget {
            self.refresh_copies();
        }
        Ok(settings)
    }

    /// Opens a workspace: finishes what a crash cut short and tops up the built-ins.
    pub fn workspace(&self, place: &Place) -> Result<Workspace> {
        self.peek(place).inspect(Workspace::prepare)
    }

    /// Opens a workspace without writing or waiting for a lock, as hooks must.
    pub fn peek(&self, place: &Place) -> Result<Workspace> {
        places::open(&self.dir, place).map(Workspace::of)
    }

    pub(super) fn require_person(&self, act: &str) -> Result<()> {
        self.dir.require_person(act)
    }

    /// Follows a change to which workspace reaches which agent.
    pub(super) fn refresh_copies(&self) {
        following::everywhere(&self.dir);
    }

    /// Gives the serving workspaces their built-ins, which a hook cannot do: it writes no skills.
    pub(super) fn prepare_served(&self) {
        let Routing { elsewhere, ties, .. } = routing::routing(&self.dir);
        let served = ties.into_iter().map(|tie| tie.place).chain(elsewhere);
        served.flat_map(|place| self.peek(&place)).for_each(|workspace| workspace.prepare());
    }
}
