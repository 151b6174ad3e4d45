//! What a copy holds: the strict form, with the keys outside it that its readers act on.

use crate::agent_folders::AgentFolders;
use crate::bundle::{Bundle, BundledFile};
use crate::document::{Adjustments, Document};
use crate::error::Result;

const MANUAL_ONLY: &str = "disable-model-invocation";

/// The other keys outside the specification that change what an agent does.
const BEHAVIOUR_KEYS: [(&str, &[&str]); 4] = [
    (
        "claude-code",
        &[
            "agent",
            "argument-hint",
            "arguments",
            "context",
            "disallowed-tools",
            "effort",
            "hooks",
            "model",
            "paths",
            "shell",
            "user-invocable",
            "when_to_use",
        ],
    ),
    ("hermes", &["platforms", "required_environment_variables", "metadata.hermes"]),
    (
        "openclaw",
        &[
            "command-arg-mode",
            "command-dispatch",
            "command-tool",
            "user-invocable",
            "metadata.openclaw",
        ],
    ),
    ("goose", &["metadata.arguments"]),
];

/// Codex reads from a bundled file what others read from `disable-model-invocation`.
const CODEX_POLICY: (&str, &str) =
    ("agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n");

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
        let (path, policy) = CODEX_POLICY;
        let needs_policy = skill.document.manual_only() && self.is_for("codex");
        if needs_policy && !copy.files.contains_key(path) {
            copy.insert_file(path.into(), BundledFile::from_bytes(policy.into(), false))?;
        }
        let is_behaviour = |key: &&str| {
            (*key == MANUAL_ONLY && !needs_policy && skill.document.manual_only())
                || BEHAVIOUR_KEYS.iter().any(|(_, keys)| keys.contains(key))
        };
        let idle: Vec<&str> =
            adjustments.moved.iter().map(String::as_str).filter(is_behaviour).collect();
        if !idle.is_empty() {
            adjustments.unfit.push(format!("No agent acts on {} under metadata", idle.join(", ")));
        }
        adjustments.unfit.extend(skill.left_out.iter().cloned());
        Ok((copy, adjustments))
    }

    fn is_for(&self, agent: &str) -> bool {
        self.0.iter().any(|reader| reader == agent)
    }

    fn kept_keys(&self) -> Vec<&'static str> {
        let hides = |agent: &String| {
            AgentFolders::named(agent).is_ok_and(|agent| agent.honours_disable_model_invocation)
        };
        let honoured = BEHAVIOUR_KEYS.iter().filter(|(agent, _)| self.is_for(agent));
        honoured
            .flat_map(|(_, keys)| keys.iter().copied())
            .chain(self.0.iter().any(hides).then_some(MANUAL_ONLY))
            .collect()
    }
}
