//! Tells a command run by an agent's shell tool from one typed by the person.

use mori_skills_core::Actor;

/// A variable that a client sets for the commands it runs, and the client's name.
const MARKERS: [(&str, &str); 4] = [
    ("CLAUDECODE", "Claude Code"),
    ("CODEX_THREAD_ID", "Codex"),
    ("GEMINI_CLI", "Gemini CLI"),
    ("COPILOT_CLI", "Copilot CLI"),
];

pub fn actor() -> Actor {
    let is_set = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    MARKERS
        .iter()
        .find(|(variable, _)| is_set(variable))
        .map_or(Actor::Person, |(_, name)| Actor::Agent((*name).to_owned()))
}
