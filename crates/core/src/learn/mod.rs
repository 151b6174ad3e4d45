//! `/learn`: having an agent draft a skill.

mod prompt;

pub use prompt::{LEARN_SKILL, learn_prompt};
