//! Who is acting: the person, or an agent.

/// Who is acting. An agent's changes become proposals, and it cannot approve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Actor {
    /// The library's owner.
    #[default]
    Person,
    /// An agent, by the name to show.
    Agent(String),
}

impl Actor {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Person => "user",
            // These stand for other authors in the history and the log.
            Self::Agent(name) if matches!(name.trim(), "" | "user" | "outside" | "builtin") => {
                "An agent"
            }
            Self::Agent(name) => name,
        }
    }
}
