//! Plugins, repositories and cloned collections, each handled as one thing.

use std::path::Path;

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::base::problem::Batch;
use crate::catalog::installed::projects_at;
use crate::exchange::import::check::{self, Newcomers};
use crate::exchange::import::{ImportReport, Watch, obstacles, removal};
use crate::review::packs::{self, PackReview, PackSummary};
use crate::skill::change::Outcome;

impl Workspace {
    /// The packs that skills came in, in order of name.
    pub fn packs(&self) -> Result<Vec<PackSummary>> {
        self.intent(packs::all)
    }

    /// One of [`Self::packs`]. Its lists are what to switch, approve, reject or archive together.
    pub fn pack(&self, name: &str) -> Result<PackSummary> {
        self.intent(|workspace| packs::named(workspace, name))
    }

    /// Opens all of a pack that awaits approval.
    pub fn review_pack(&self, name: &str) -> Result<PackReview> {
        self.require_person("read a pack that awaits approval")?;
        self.intent(|workspace| packs::review(workspace, name))
    }

    /// As [`Self::check_for_updates`] for a pack's skills, and imports those of it that are not here.
    pub fn update_pack(
        &self,
        name: &str,
        machine: &Machine,
        progress: Watch,
    ) -> Result<ImportReport> {
        self.intent(|workspace| {
            let skills = packs::named(workspace, name)?.skills;
            let names: Vec<String> = skills.iter().map(ToString::to_string).collect();
            check::check_for_updates(workspace, &names, Newcomers::Take, machine, progress)
        })
    }

    /// Moves a pack's skills to the archive. The pack itself stays where it is installed.
    pub fn remove_pack(&self, name: &str) -> Result<Batch<Outcome>> {
        self.require_person("remove a pack")?;
        self.change_each(&self.pack(name)?.skills, removal::remove_member)
    }
}

/// A sentence for each link that leads nowhere, among the skills that agents have while working in `folder`.
pub fn dangling_links(machine: &Machine, folder: &Path) -> Vec<String> {
    obstacles::dangling_links(machine, &projects_at(folder))
}
