//! `/learn`: having an agent draft a skill.

mod headless;
mod process;
mod prompt;
mod run;
mod transcript;

pub use prompt::{LEARN_SKILL, learn_prompt};
pub use run::{LearnReport, LearnRequest, Learner};
pub use transcript::{LearnStep, StepKind};
