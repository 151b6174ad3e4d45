//! Tags, and switches by agent and by project.

use super::workspace::Workspace;
use crate::base::clients::table::AGENTS;
use crate::base::error::Result;
use crate::base::problem::Batch;
use crate::catalog::switches::{self, Switch};
use crate::catalog::tags;
use crate::skill::id::SkillId;
use crate::skill::tag::Tag;

impl Workspace {
    /// Adds tags to skills and takes others from them. That makes no version.
    pub fn tag_each(
        &self,
        ids: &[impl AsRef<str>],
        add: &[Tag],
        remove: &[Tag],
    ) -> Result<Batch<SkillId>> {
        self.require_person("change tags")?;
        self.change_each(ids, |writer, id| tags::retag(writer, id.as_ref(), add, remove))
    }

    /// Gives a tag a name that no other has. Its switches follow.
    pub fn rename_tag(&self, tag: &Tag, new: &Tag) -> Result<()> {
        self.require_person("change tags")?;
        self.change(|writer| tags::rename(writer, tag, new))
    }

    /// The switches by agent and by project.
    pub fn switches(&self) -> Vec<Switch> {
        self.intent(switches::files::list)
    }

    /// The agents that a switch can name: each one's id, and the name to show.
    pub fn switchable_agents() -> Vec<(&'static str, &'static str)> {
        AGENTS.iter().map(|agent| (agent.id, agent.name)).collect()
    }

    /// Sets or removes switches, all or none. Setting those that it gives back undoes that.
    pub fn set_switches(&self, switches: &[Switch]) -> Result<Vec<Switch>> {
        self.require_person("change where skills are on")?;
        self.change(|writer| switches::files::set(writer, switches))
    }
}
