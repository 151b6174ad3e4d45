//! `/learn`: having an agent draft a skill.

pub(crate) mod headless;
pub(crate) mod process;
pub(crate) mod prompt;
pub(crate) mod run;
pub(crate) mod transcript;
