//! The route by which each skill reaches each agent.

use std::collections::HashSet;

use serde::Serialize;

use super::library::Library;
use super::workspace::Workspace;
use crate::agents::connect::{Direction, has_hooks};
use crate::agents::following::{self, Released};
use crate::agents::route_preview::{self, RouteChanges};
use crate::base::clients::Client;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::recording;
use crate::catalog::scan::{self, Card};
use crate::exchange::publish::keeping;
use crate::exchange::routes::faults;
use crate::exchange::routes::rejected::{self, RejectedOriginal};
use crate::exchange::routes::standing::{AgentRoute, survey};
use crate::serve::disclosure;
use crate::skill::id::SkillId;

/// What came of taking everything back from the agents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Withdrawal {
    /// How many of the agents' own skills are switched on again.
    pub switches_undone: usize,
    /// How many copies were removed.
    pub copies_removed: usize,
    /// What had to stay, and why.
    pub left: Vec<Problem>,
}

impl Workspace {
    /// How a skill reaches each agent on this machine that has it or is sent it.
    pub fn routes(&self, id: &str) -> Result<Vec<AgentRoute>> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, id, &[])?;
            let live = recording::live(workspace, id)?;
            let skill = (live.id(), &Card::of(&live.bundle.document, None));
            Ok(survey(workspace, &[skill], has_hooks, |survey| survey.routes(skill)))
        })
    }

    /// The originals of these skills that agents which are not connected load, whatever is set here.
    pub fn unreached_originals(&self, skills: &HashSet<&SkillId>) -> Result<Vec<Problem>> {
        faults::lagging(&self.dir(), skills, false, has_hooks)
    }

    /// The originals that agents still load, of these rejected imports and updates.
    pub fn rejected_originals(&self, names: &[String]) -> Result<Vec<RejectedOriginal>> {
        self.require_person("read what was rejected")?;
        rejected::originals(&self.dir(), names, has_hooks)
    }

    /// Switches those originals off in the connected agents, or on again.
    pub fn switch_rejected_originals(&self, names: &[String], enabled: bool) -> Result<()> {
        self.intent(|workspace| {
            workspace.note_changes([]);
            rejected::decline(workspace, names, !enabled)
        })
    }
}

impl Library {
    /// The copies and the switches that [`Self::change_link`] would bring, or take back.
    pub fn preview_routes(
        &self,
        client: impl Into<Client>,
        direction: Direction,
        machine: &Machine,
    ) -> Result<RouteChanges> {
        route_preview::preview(&self.dir, client.into(), direction, machine)
    }

    /// The skills that reach an agent twice, or that a connected agent loads against the library's will.
    pub fn route_problems(&self) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        for workspace in following::served(&self.dir) {
            let found = faults::all(&workspace, &scan::scan(&workspace)?, has_hooks)?;
            let new: Vec<_> = found.into_iter().filter(|it| !problems.contains(it)).collect();
            problems.extend(new);
        }
        Ok(problems)
    }

    /// Lifts every switch in the agents' settings, stops all publishing and removes the unchanged
    /// copies. The connections stay.
    pub fn withdraw_from_agents(&self) -> Result<Withdrawal> {
        self.require_person("take the skills out of the agents")?;
        let Released { switches, copies, mut left } = following::release(&self.dir, |_| true)?;
        let (published, stayed) = keeping::stop_all(&self.dir, has_hooks)?;
        let new: Vec<_> = stayed.into_iter().filter(|it| !left.contains(it)).collect();
        left.extend(new);
        Ok(Withdrawal { switches_undone: switches, copies_removed: copies + published, left })
    }
}
