//! Profiles, workspaces, and which of them serves agents where.

use std::path::{Path, PathBuf};

use super::library::Library;
use super::workspace::Workspace;
use crate::base::error::Result;
use crate::serve::routing::{self, Routing};
use crate::store::places::{self, Place, Profile, Removed};

impl Library {
    /// Every profile, with its workspaces.
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        places::profiles(&self.dir)
    }

    /// Finds a workspace by id or name. What is not given is the active one, or else the first.
    pub fn find_place(&self, profile: Option<&str>, workspace: Option<&str>) -> Result<Place> {
        places::find_place(&self.dir, profile, workspace)
    }

    /// As [`Self::find_place`], for a caller that does not show which workspace it took. While
    /// `settings.json` is damaged it fails rather than guess among several.
    pub fn intended_place(&self, profile: Option<&str>, workspace: Option<&str>) -> Result<Place> {
        places::intended_place(&self.dir, profile, workspace)
    }

    /// Makes `place` the active workspace.
    pub fn switch(&self, place: &Place) -> Result<()> {
        let Place { profile, workspace } =
            places::find_place(&self.dir, Some(&place.profile), Some(&place.workspace))?;
        self.dir
            .update_settings(|settings| {
                (settings.profile, settings.workspace) = (profile, workspace)
            })
            .map(drop)
    }

    /// Makes a profile with a Personal workspace, and returns that.
    pub fn create_profile(&self, name: &str) -> Result<Place> {
        places::create_profile(&self.dir, name)
    }

    /// Makes a workspace in a profile.
    pub fn create_workspace(&self, profile: &str, name: &str) -> Result<Place> {
        places::create_workspace(&self.dir, profile, name)
    }

    /// Changes the name that a profile shows.
    pub fn rename_profile(&self, profile: &str, name: &str) -> Result<()> {
        places::rename_profile(&self.dir, profile, name)
    }

    /// Changes the name that a workspace shows.
    pub fn rename_workspace(&self, place: &Place, name: &str) -> Result<()> {
        places::rename_workspace(&self.dir, place, name)
    }

    /// Moves a profile to `removed/`. The last one stays.
    pub fn remove_profile(&self, profile: &str) -> Result<Removed> {
        places::remove_profile(&self.dir, profile).inspect(|_| self.refresh_copies())
    }

    /// Moves a workspace to `removed/`. A profile's last one stays.
    pub fn remove_workspace(&self, place: &Place) -> Result<Removed> {
        places::remove_workspace(&self.dir, place).inspect(|_| self.refresh_copies())
    }

    /// The removed workspaces and profiles, newest first.
    pub fn removed(&self) -> Result<Vec<Removed>> {
        places::removed(&self.dir)
    }

    /// Brings a removed workspace or profile back, under another id if its own is taken.
    pub fn bring_back(&self, key: &str) -> Result<Place> {
        places::bring_back(&self.dir, key).inspect(|_| self.refresh_copies())
    }

    /// The workspace for an agent working in `cwd`. When in doubt it is an error, never a guess.
    pub fn serving(&self, cwd: &Path) -> Result<Place> {
        routing::serving(&self.dir, cwd)
    }

    /// Refuses an agent in `cwd` a workspace that a tie keeps from it, even when it asks by name.
    pub fn check_reach(&self, place: &Place, cwd: &Path) -> Result<()> {
        routing::check_reach(&self.dir, place, cwd)
    }

    /// Which workspace serves agents where.
    pub fn routing(&self) -> Routing {
        routing::routing(&self.dir)
    }

    /// The workspaces that are tied on another machine and have no folder here, so serve nothing.
    pub fn tied_elsewhere(&self) -> Result<Vec<Place>> {
        routing::tied_elsewhere(&self.dir)
    }

    /// Makes `place` serve agents outside every tied folder. A tied workspace is refused.
    pub fn serve(&self, place: &Place) -> Result<Routing> {
        routing::serve(&self.dir, place).inspect(|_| self.follow_routes())
    }

    /// Makes `place` serve the agents working in `folder` or below it, and no longer elsewhere.
    pub fn tie(&self, place: &Place, folder: &Path) -> Result<Routing> {
        routing::tie(&self.dir, place, folder).inspect(|_| self.follow_routes())
    }

    /// Frees a tied folder, which need not exist any more.
    pub fn untie(&self, folder: &Path) -> Result<Routing> {
        routing::untie(&self.dir, folder).inspect(|_| self.follow_routes())
    }

    fn follow_routes(&self) {
        self.prepare_served();
        self.refresh_copies();
    }
}

impl Workspace {
    /// The project folders that it is tied to. With any, it serves only agents working there.
    pub fn projects(&self) -> Result<Vec<PathBuf>> {
        self.intent(routing::projects)
    }
}
