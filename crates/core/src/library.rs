//! A library: one folder of profiles, workspaces and settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, SubsecRound, Utc};

use crate::error::{At, Error, Result};
use crate::places::Place;
use crate::settings::Settings;
use crate::storage::files::write_json;
use crate::storage::lock::Lock;
use crate::workspace::Workspace;

/// Who is acting. An agent's changes become proposals, and it cannot approve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Actor {
    /// The library's owner.
    #[default]
    Person,
    /// An agent, by the name to show.
    Agent(String),
}

impl Actor {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Person => "user",
            // These stand for other authors in the history and the log.
            Self::Agent(name) if matches!(name.trim(), "" | "user" | "outside" | "builtin") => {
                "An agent"
            }
            Self::Agent(name) => name,
        }
    }
}

/// A handle on a library's folder. It holds no state, so any number may exist in any process.
#[derive(Clone)]
pub struct Library {
    home: PathBuf,
    actor: Actor,
    clock: Arc<dyn Fn() -> DateTime<Utc> + Send + Sync>,
}

impl Library {
    /// Opens the library in `home`, making it if need be. One of a newer format is refused.
    pub fn open(home: &Path) -> Result<Self> {
        let library = Self::at(home)?;
        if !library.settings_path().exists() || library.find_place(None, None).is_err() {
            let _lock = library.lock()?;
            if library.profiles()?.iter().all(|profile| profile.workspaces.is_empty()) {
                let first = library.workspace_dir(&Place::first());
                fs::create_dir_all(&first).at(&first)?;
            }
            if !library.settings_path().exists() {
                write_json(&library.settings_path(), &Settings::default())?;
            }
        }
        Ok(library)
    }

    /// Opens a library without writing anything; there must be one.
    pub fn existing(home: &Path) -> Result<Self> {
        let library = Self::at(home)?;
        if !library.home.join("profiles").is_dir() {
            return Err(Error::NotFound(format!("There is no library in {}", home.display())));
        }
        Ok(library)
    }

    fn at(home: &Path) -> Result<Self> {
        let home = std::path::absolute(home).at(home)?;
        if home.to_str().is_none() {
            return Err(Error::unreadable(&home, "a library's path must be valid Unicode"));
        }
        let library = Self { home, actor: Actor::Person, clock: Arc::new(Utc::now) };
        match Settings::read(&library.settings_path()) {
            Err(newer @ Error::Refused(_)) => Err(newer),
            _ => Ok(library),
        }
    }

    /// The same library, with every operation made by `actor`.
    pub fn acting_as(self, actor: Actor) -> Self {
        Self { actor, ..self }
    }

    /// The same library, with another source of the time.
    pub fn with_clock(self, clock: impl Fn() -> DateTime<Utc> + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    /// The library's folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The settings. A damaged file reads as the defaults, and the catalog lists it as a problem.
    pub fn settings(&self) -> Settings {
        Settings::read(&self.settings_path()).ok().flatten().unwrap_or_default()
    }

    /// Changes the settings. A damaged file is first set aside as `settings.json.damaged-<time>`.
    pub fn update_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<Settings> {
        self.require_person("change settings")?;
        let _lock = self.lock()?;
        let path = self.settings_path();
        let mut settings = match Settings::read(&path) {
            Err(Error::Unreadable { .. }) => {
                let aside = path
                    .with_extension(format!("json.damaged-{}", self.now().format("%Y%m%d%H%M%S")));
                fs::copy(&path, &aside).at(&aside)?;
                Settings::default()
            }
            other => other?.unwrap_or_default(),
        };
        change(&mut settings);
        write_json(&path, &settings)?;
        Ok(settings)
    }

    /// Opens a workspace: finishes what a crash cut short and tops up the built-ins.
    pub fn workspace(&self, place: &Place) -> Result<Workspace> {
        let workspace = self.peek(place)?;
        workspace.prepare();
        Ok(workspace)
    }

    /// Opens a workspace without writing or waiting for a lock, as hooks must.
    pub fn peek(&self, place: &Place) -> Result<Workspace> {
        let place = self.find_place(Some(&place.profile), Some(&place.workspace))?;
        Ok(Workspace::new(self.clone(), place))
    }

    pub(crate) fn actor(&self) -> &Actor {
        &self.actor
    }

    pub(crate) fn require_person(&self, act: &str) -> Result<()> {
        match &self.actor {
            Actor::Person => Ok(()),
            Actor::Agent(name) => Err(Error::Refused(format!(
                "An agent ({name}) cannot {act}. Ask the person to do it in Mori Skills or in their own terminal"
            ))),
        }
    }

    pub(crate) fn now(&self) -> DateTime<Utc> {
        (self.clock)().trunc_subsecs(0)
    }

    pub(crate) fn settings_path(&self) -> PathBuf {
        self.home.join("settings.json")
    }

    /// Guards the settings and the set of profiles and workspaces.
    pub(crate) fn lock(&self) -> Result<Lock> {
        Lock::acquire(&self.home.join(".lock"), Lock::PATIENCE)
    }
}
