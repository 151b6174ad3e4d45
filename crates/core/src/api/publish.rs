//! Exports, and copies in agents' folders.

use std::collections::HashSet;
use std::path::Path;

use super::library::Library;
use super::workspace::Workspace;
use crate::agents::connect::has_hooks;
use crate::agents::following;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::exchange::publish::export::{self, ExportOptions, ExportReport, OnProgress};
use crate::exchange::publish::keeping::{self, Publishing};
use crate::exchange::publish::lookup::{self, PublishedCopy};
use crate::exchange::publish::refresh;
use crate::exchange::routes::faults;
use crate::skill::id::SkillId;

impl Workspace {
    /// Writes copies of usable skills. If `progress` breaks, nothing is written.
    pub fn export(&self, options: &ExportOptions, progress: OnProgress) -> Result<ExportReport> {
        self.intent(|workspace| export::export(workspace, options, progress))
    }

    /// Brings the published copies up to date, and says how they stand.
    pub fn publishing(&self, machine: &Machine) -> Result<Publishing> {
        keeping::publishing(&self.dir(), machine, has_hooks)
    }

    /// Keeps copies of the usable skills in an agent's folder: in `project`, else in the tied
    /// projects, else at user level.
    pub fn keep_published(
        &self,
        agent: &str,
        project: Option<&Path>,
        machine: &Machine,
    ) -> Result<Publishing> {
        self.require_person("choose where skills are published")?;
        keeping::keep_published(&self.dir(), agent, project, machine, has_hooks)?;
        self.publishing(machine).inspect(|_| following::after_publishing(&self.dir()))
    }

    /// Removes an agent's unchanged copies: in `project`, else at user level, else in the tied projects.
    pub fn stop_publishing(
        &self,
        agent: &str,
        project: Option<&Path>,
        machine: &Machine,
    ) -> Result<Publishing> {
        self.require_person("choose where skills are published")?;
        keeping::stop_publishing(&self.dir(), agent, project, machine)?;
        self.publishing(machine).inspect(|_| following::after_publishing(&self.dir()))
    }

    /// The copies of these skills that agents have and that do not follow the library, and why.
    pub fn lagging_copies(&self, skills: &HashSet<&SkillId>) -> Result<Vec<Problem>> {
        let copies = refresh::lagging_copies(&self.dir(), skills, has_hooks)?;
        Ok([copies, faults::lagging(&self.dir(), skills, true, has_hooks)?].concat())
    }
}

impl Library {
    /// The skill behind `path`, if that is a copy published from this library, or a file in one.
    pub fn published_copy(&self, path: &Path) -> Option<PublishedCopy> {
        lookup::published_copy(&self.dir, path)
    }

    /// The skill behind the copy that an agent working in `cwd` knows by `name`.
    pub fn published_copy_named(&self, name: &str, cwd: &Path) -> Option<PublishedCopy> {
        lookup::published_copy_named(&self.dir, name, cwd)
    }
}
