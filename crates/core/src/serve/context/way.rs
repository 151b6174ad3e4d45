//! How a skill gets to the agent that a text is for.

use std::path::PathBuf;

use crate::serve::usable::Usable;

/// What the text may hold of a skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// Its procedure, or a pointer to that.
    Text,
    /// A line that names the copy which the agent loads by itself.
    Own(OwnSkill),
    /// Nothing, since the person has switched it off in the agent.
    Withheld,
}

/// A skill as the agent knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnSkill {
    pub name: String,
    pub file: PathBuf,
    /// The agent's tool for loading it. Without one, it reads the file.
    pub tool: Option<&'static str>,
}

/// The way of one skill among all that are on offer. It may read the disk, so few are asked about.
pub(crate) type Ways<'a> = &'a dyn Fn(&Usable, &[Usable]) -> Way;

impl Way {
    /// A sentence that sends the reader of a skill to the copy which its client can load.
    pub fn advice(&self) -> String {
        match self {
            Self::Own(own @ OwnSkill { tool: Some(_), .. }) => {
                format!(" You have this skill yourself: {}.", own.loading())
            }
            _ => String::new(),
        }
    }
}

impl OwnSkill {
    /// How the agent gets it, as the end of a sentence.
    pub fn loading(&self) -> String {
        match self.tool {
            Some(tool) => format!("the {tool} tool loads it, given the name `{}`", self.name),
            None => format!("its file is {}", self.file.display()),
        }
    }
}
