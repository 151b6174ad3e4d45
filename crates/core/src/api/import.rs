//! Bringing skills in, and following their sources.

use std::path::Path;

use super::library::Library;
use super::workspace::Workspace;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::base::problem::Batch;
use crate::exchange::import::check::Newcomers;
use crate::exchange::import::preview::{self, ImportPreview, Previewed};
use crate::exchange::import::source::{self, Finds, ImportSource};
use crate::exchange::import::takeover::{self, LiveOriginal, Original};
use crate::exchange::import::{self, ImportReport, Watch, check};

impl Workspace {
    /// Reads the sources of these imported skills again, or of all, and proposes what has changed.
    /// Skills whose source is as it was are `skipped`.
    pub fn check_for_updates(
        &self,
        names: &[String],
        machine: &Machine,
        progress: Watch,
    ) -> Result<ImportReport> {
        self.intent(|workspace| {
            check::check_for_updates(workspace, names, Newcomers::Leave, machine, progress)
        })
    }

    /// Imports every skill in a folder, a zip or a file. If `progress` breaks, nothing is imported.
    pub fn import(&self, path: &Path, progress: Watch) -> Result<ImportReport> {
        self.intent(|workspace| import::import(workspace, path, progress))
    }

    /// Imports what was found, or `only` the skills of these folder names or addresses.
    pub fn import_finds(
        &self,
        finds: &Finds,
        only: Option<&[String]>,
        progress: Watch,
    ) -> Result<ImportReport> {
        self.intent(|workspace| import::import_finds(workspace, finds, only, progress))
    }

    /// Reads every find, and changes nothing.
    pub fn preview_import(&self, finds: &Finds, progress: Watch) -> Result<ImportPreview> {
        self.intent(|workspace| preview::preview_import(workspace, finds, progress))
    }

    /// As [`Self::preview_import`], with the pack of each skill.
    pub fn preview_with_packs(&self, finds: &Finds, progress: Watch) -> Result<Previewed> {
        Ok(Previewed { preview: self.preview_import(finds, progress)?, packs: finds.packs() })
    }

    /// Searches a source, fetching or unpacking it if need be. The workspace stays as it is.
    pub fn find_skills(
        &self,
        source: &ImportSource,
        machine: &Machine,
        progress: Watch,
    ) -> Result<Finds> {
        self.intent(|workspace| source::find_skills(workspace, source, machine, progress))
    }

    /// The originals of imported skills among the finds, and why any of them cannot be taken over.
    pub fn live_originals(&self, finds: &Finds) -> Result<Vec<LiveOriginal>> {
        self.intent(|workspace| takeover::live_originals(workspace, finds))
    }

    /// Takes these skills' originals out of the agents' folders that were searched, every copy of each.
    pub fn take_over_each(&self, finds: &Finds, skills: &[String]) -> Result<Batch<Original>> {
        Ok(self.with_names(self.intent(|workspace| takeover::take_over(workspace, finds, skills))?))
    }
}

impl Library {
    /// The originals that were taken over, newest first.
    pub fn originals(&self) -> Result<Vec<Original>> {
        takeover::originals(&self.dir)
    }

    /// Puts originals back where they were, by their names or their skills' ids. It never overwrites.
    pub fn give_back_each(&self, names: &[String]) -> Result<Batch<Original>> {
        self.require_person("put a skill into an agent's folder")?;
        takeover::give_back(&self.dir, names)
    }
}
