//! The options that every command shares: which library and workspace, and how to answer.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use mori_skills_core::{Actor, Library, Machine, Place, Workspace};

use crate::agent_shell;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Library")]
pub struct Setting {
    /// Use the library in this folder
    #[arg(long, global = true, env = "MORI_SKILLS_HOME", hide_env_values = true, value_name = "DIR", value_parser = any_path)]
    pub home: Option<PathBuf>,
    /// The profile, by id or name [default: the active one]
    #[arg(long, global = true, value_name = "P")]
    pub profile: Option<String>,
    /// The workspace, by id or name [default: the active one]
    #[arg(long, global = true, value_name = "W")]
    pub workspace: Option<String>,
    /// Answer with one JSON object, for scripts
    #[arg(long, global = true)]
    pub json: bool,
}

impl Setting {
    pub fn home(&self) -> Result<PathBuf> {
        let given = self.home.clone().filter(|home| !home.as_os_str().is_empty());
        given
            .or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("mori-skills")))
            .context("This system has no data folder: give --home")
    }

    /// Without a library's folder there is no log, and the command itself will say why.
    pub fn start_log(&self, program: &'static str) {
        if let Ok(home) = self.home() {
            mori_skills_log::start(program, &home);
        }
    }

    /// The library, as the person or as the agent whose shell this is.
    pub fn library(&self) -> Result<Library> {
        Ok(on_this_machine(Library::open(&self.home()?)?).acting_as(agent_shell::actor()))
    }

    /// In an agent's shell the default is the workspace that serves there, not the one on screen.
    pub fn place(&self, library: &Library) -> Result<Place> {
        if agent_shell::actor() == Actor::Person {
            return Ok(library.intended_place(self.profile.as_deref(), self.workspace.as_deref())?);
        }
        let here = ".".as_ref();
        Ok(match self.named_place(library)? {
            Some(place) => library.check_reach(&place, here).map(|()| place)?,
            None => library.serving(here)?,
        })
    }

    /// The workspace that the options name, if they name one.
    pub fn named_place(&self, library: &Library) -> Result<Option<Place>> {
        let (profile, workspace) = (self.profile.as_deref(), self.workspace.as_deref());
        Ok(profile.or(workspace).map(|_| library.intended_place(profile, workspace)).transpose()?)
    }

    pub fn open(&self) -> Result<Workspace> {
        self.open_as(agent_shell::actor())
    }

    pub fn open_as(&self, actor: Actor) -> Result<Workspace> {
        let library = self.library()?.acting_as(actor);
        let workspace = library.workspace(&self.place(&library)?)?;
        // A folder that has been deleted is no project.
        Ok(workspace.working_in(std::env::current_dir().unwrap_or_default()))
    }
}

/// On a system without a home folder no agent has skills of its own.
pub fn on_this_machine(library: Library) -> Library {
    machine().into_iter().fold(library, Library::on)
}

pub fn machine() -> Result<Machine> {
    Ok(Machine::new(
        std::env::home_dir().context("This system has no home folder")?,
        std::env::vars_os(),
    ))
}

/// Unlike clap's own, this takes an empty variable, which then counts as unset.
fn any_path(text: &str) -> Result<PathBuf, std::convert::Infallible> {
    Ok(text.into())
}
