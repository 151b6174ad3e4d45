//! A library: one folder of profiles, workspaces and settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, SubsecRound, Utc};

use super::places::Place;
use super::settings::Settings;
use crate::base::actor::Actor;
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{read_json, write_json};
use crate::disk::lock::Lock;

const SCREEN: &str = "screen.json";

/// A handle on a library's folder. It holds no state, so any number may exist in any process.
#[derive(Clone)]
pub(crate) struct LibraryDir {
    home: PathBuf,
    actor: Actor,
    machine: Option<Arc<Machine>>,
    clock: Arc<dyn Fn() -> DateTime<Utc> + Send + Sync>,
    pinned: Option<Arc<Pinned>>,
}

/// What a handle for one short call looks up only once.
pub(super) struct Pinned {
    settings: Settings,
    pub apart: Option<PathBuf>,
}

impl LibraryDir {
    /// Refuses a library of a newer format.
    pub fn at(home: &Path) -> Result<Self> {
        Self::with_settings(home).map(|(library, _)| library)
    }

    /// As [`Self::at`], but it does not see later changes to the settings or the sharing.
    pub fn for_one_call(home: &Path, machine: Option<Machine>) -> Result<Self> {
        let (library, settings) = Self::with_settings(home)?;
        let library = Self { machine: machine.map(Arc::new), ..library };
        let pinned = Pinned { settings, apart: library.apart() };
        Ok(Self { pinned: Some(Arc::new(pinned)), ..library })
    }

    fn with_settings(home: &Path) -> Result<(Self, Settings)> {
        let home = std::path::absolute(home).at(home)?;
        if home.to_str().is_none() {
            return Err(Error::unreadable(&home, "a library's path must be valid Unicode"));
        }
        let library = Self {
            home,
            actor: Actor::Person,
            machine: None,
            clock: Arc::new(Utc::now),
            pinned: None,
        };
        match Settings::read(&library.settings_path()) {
            Err(newer @ Error::Refused(_)) => Err(newer),
            read => Ok((library, read.ok().flatten().unwrap_or_default())),
        }
    }

    pub(super) fn pinned(&self) -> Option<&Pinned> {
        self.pinned.as_deref()
    }

    /// The same library, with every operation made by `actor`.
    pub fn acting_as(self, actor: Actor) -> Self {
        Self { actor, ..self }
    }

    /// The same library, with another source of the time.
    pub fn with_clock(self, clock: impl Fn() -> DateTime<Utc> + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    pub fn on(self, machine: Machine) -> Self {
        Self { machine: Some(Arc::new(machine)), ..self }
    }

    /// Where agents keep their files, if the caller has said.
    pub fn machine(&self) -> Option<&Machine> {
        self.machine.as_deref()
    }

    /// The library's folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The settings. A damaged file reads as the defaults, and the catalog lists it as a problem.
    pub fn settings(&self) -> Settings {
        self.with_own_screen(self.stored_settings())
    }

    /// In a shared library each machine has its own workspace on screen.
    fn with_own_screen(&self, mut settings: Settings) -> Settings {
        let screen = self.apart().and_then(|own| read_json(&own.join(SCREEN)).ok()?);
        if let Some(Place { profile, workspace }) = screen {
            (settings.profile, settings.workspace) = (profile, workspace);
        }
        settings
    }

    pub(super) fn stored_settings(&self) -> Settings {
        match self.pinned() {
            Some(pinned) => pinned.settings.clone(),
            None => Settings::read(&self.settings_path()).ok().flatten().unwrap_or_default(),
        }
    }

    /// Changes the settings. A damaged file is first set aside as `settings.json.damaged-<time>`.
    pub fn update_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<Settings> {
        self.require_person("change settings")?;
        let _lock = self.lock()?;
        let path = self.settings_path();
        let stored = match Settings::read(&path) {
            Err(Error::Unreadable { .. }) => {
                let aside = path
                    .with_extension(format!("json.damaged-{}", self.now().format("%Y%m%d%H%M%S")));
                fs::copy(&path, &aside).at(&aside)?;
                Settings::default()
            }
            other => other?.unwrap_or_default(),
        };
        let mut settings = self.with_own_screen(stored.clone());
        change(&mut settings);
        let (mut shared, screen) = (settings.clone(), self.own_file(SCREEN).write);
        if screen.parent() != Some(self.home()) {
            write_json(&screen, &settings.place())?;
            (shared.profile, shared.workspace) = (stored.profile, stored.workspace);
        }
        write_json(&path, &shared)?;
        Ok(settings)
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    pub fn require_person(&self, act: &str) -> Result<()> {
        match &self.actor {
            Actor::Person => Ok(()),
            Actor::Agent(name) => Err(Error::Refused(format!(
                "An agent ({name}) cannot {act}. Ask the person to do it in Mori Skills or in their own terminal"
            ))),
        }
    }

    pub fn now(&self) -> DateTime<Utc> {
        (self.clock)().trunc_subsecs(0)
    }

    pub fn settings_path(&self) -> PathBuf {
        self.home.join("settings.json")
    }

    /// Guards the settings and the set of profiles and workspaces.
    pub fn lock(&self) -> Result<Lock> {
        Lock::acquire(&self.home.join(".lock"), Lock::PATIENCE)
    }

    pub fn workspace_dir(&self, place: &Place) -> PathBuf {
        self.workspaces_dir(&place.profile).join(&place.workspace)
    }

    pub fn profiles_dir(&self) -> PathBuf {
        self.home().join("profiles")
    }

    pub fn workspaces_dir(&self, profile: &str) -> PathBuf {
        self.profiles_dir().join(profile).join("workspaces")
    }
}
