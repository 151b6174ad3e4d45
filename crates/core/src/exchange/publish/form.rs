//! What a copy holds: the strict form, with the keys outside it that its readers act on.

use crate::base::clients::table::{AGENTS, Agent};
use crate::base::error::Result;
use crate::skill::bundle::{Bundle, BundledFile};
use crate::skill::document::{Adjustments, Document};
use crate::skill::leftovers;

const MANUAL_ONLY: &str = "disable-model-invocation";

/// The agents that a copy is made for. For none, it is strict.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Form(Vec<String>);

impl Form {
    pub fn add_reader(&mut self, agent: &str) {
        if !self.is_for(agent) {
            self.0.push(agent.to_owned());
        }
    }

    /// The copy of `skill` whose folder is called `name`.
    pub fn copy_of(&self, skill: &Bundle, name: &str) -> Result<(Bundle, Adjustments)> {
        let (text, mut adjustments) = skill.document.strict_text(name, &self.kept_keys());
        let mut copy = Bundle::new(Document::parse(text.as_bytes(), name)?, skill.files.clone());
        leftovers::remove(&mut copy.files);
        let policy = self
            .readers()
            .find_map(|agent| agent.manual_only_file)
            .filter(|_| skill.document.manual_only());
        if let Some((path, text)) = policy.filter(|(path, _)| !copy.files.contains_key(*path)) {
            copy.insert_file(path.into(), BundledFile::from_bytes(text.into(), false))?;
        }
        let is_behaviour = |key: &&str| {
            (*key == MANUAL_ONLY && policy.is_none() && skill.document.manual_only())
                || AGENTS.iter().any(|agent| agent.behaviour_keys.contains(key))
        };
        let idle: Vec<&str> =
            adjustments.moved.iter().map(String::as_str).filter(is_behaviour).collect();
        if !idle.is_empty() {
            adjustments.unfit.push(format!(
                "Agents ignore {} once it is moved under `metadata`",
                idle.join(", ")
            ));
        }
        adjustments.unfit.extend(skill.left_out.iter().cloned());
        Ok((copy, adjustments))
    }

    fn is_for(&self, agent: &str) -> bool {
        self.0.iter().any(|reader| reader == agent)
    }

    pub fn readers(&self) -> impl Iterator<Item = &'static Agent> {
        AGENTS.iter().filter(|agent| self.is_for(agent.id))
    }

    fn kept_keys(&self) -> Vec<&'static str> {
        let hides = self.readers().any(|agent| agent.honours_manual_only);
        let honoured = self.readers().flat_map(|agent| agent.behaviour_keys).copied();
        honoured.chain(hides.then_some(MANUAL_ONLY)).collect()
    }
}
