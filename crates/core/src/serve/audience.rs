//! Who is being served, and where. Every way to an agent asks here whether a skill is on for it.

use super::usable::Usable;
use crate::base::actor::Actor;
use crate::base::clients::table::AGENTS;
use crate::base::error::{Error, Result};
use crate::catalog::switches::{Spot, Switches};
use crate::store::workspace::WorkspaceDir;

pub(crate) struct Audience<'w> {
    switches: Switches,
    /// None for the person. An agent that the table lacks is one that no switch names.
    agent: Option<&'w str>,
    spot: Option<Spot>,
}

impl<'w> Audience<'w> {
    pub fn of(workspace: &'w WorkspaceDir) -> Self {
        let agent = match workspace.actor() {
            Actor::Person => None,
            Actor::Agent(name) => {
                let known = AGENTS.iter().find(|agent| agent.name == name);
                Some(known.map_or(name.as_str(), |agent| agent.id))
            }
        };
        let switches = Switches::read(workspace);
        // An agent whose folder is unknown is in no project.
        let folder = workspace.working_folder().or(agent.map(|_| "".as_ref()));
        Self { spot: switches.spot(folder), switches, agent }
    }

    pub fn admits(&self, skill: &Usable) -> bool {
        self.switches.is_on_at(skill.id(), skill.card(), self.agent, self.spot.as_ref())
    }

    pub fn admit(&self, skill: Usable) -> Result<Usable> {
        if self.admits(&skill) {
            return Ok(skill);
        }
        let limits = self.switches.limits(skill.id(), skill.card()).join("; ");
        Err(Error::Refused(format!(
            "The skill '{}' cannot be used: it is switched off here ({limits})",
            skill.id()
        )))
    }
}
