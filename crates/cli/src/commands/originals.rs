//! Taking imported skills' originals out of their agents, and giving them back.

use anyhow::Result;
use mori_skills_core::Original;
use serde_json::json;

use super::import::{AgentOptions, watched};
use crate::output::{local_time, table};
use crate::setting::{Setting, machine};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Move imported skills' originals into the library
    #[command(
        name = "move-in",
        alias = "take-over",
        after_help = "You need not do this: an original can stay in its agent's folder. Once it is\nmoved, the agent has the skill only if you connect the agent or publish to it.\n`move-back` undoes the move.\n\nExample:\n  mori-skills move-in --all --agent claude-code"
    )]
    TakeOver {
        /// The skills, by their ids here
        #[arg(required_unless_present = "all")]
        ids: Vec<String>,
        /// Every original that can be moved
        #[arg(long, conflicts_with = "ids")]
        all: bool,
        #[command(flatten)]
        agents: AgentOptions,
    },
    /// List the originals that were moved into the library
    #[command(after_help = "Example:\n  mori-skills originals")]
    Originals,
    /// Move originals back to their agents' folders
    #[command(
        name = "move-back",
        alias = "give-back",
        after_help = "Example:\n  mori-skills move-back ship-the-docs"
    )]
    GiveBack {
        /// The skills' ids, or the names that `originals` lists
        #[arg(required_unless_present = "all")]
        names: Vec<String>,
        /// Every original
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let skill = |original: &Original| original.skill.to_string();
        match self {
            Self::TakeOver { mut ids, all, agents } => {
                let (workspace, machine, source) = (setting.open()?, machine()?, agents.source());
                let finds = watched(setting, |bar| workspace.find_skills(&source, &machine, bar))?;
                if all {
                    let (free, staying): (Vec<_>, Vec<_>) =
                        (workspace.live_originals(&finds)?.into_iter())
                            .partition(|original| original.obstacle.is_none());
                    // Where one copy of a skill must stay, moving another gains nothing.
                    let free =
                        free.iter().filter(|one| staying.iter().all(|it| it.skill != one.skill));
                    ids = free.map(|original| original.skill.to_string()).collect();
                    let why = staying.first().and_then(|it| {
                        Some(format!(". {} stays: {}", it.path.display(), it.obstacle.as_ref()?))
                    });
                    let why = why.unwrap_or_default();
                    anyhow::ensure!(
                        !ids.is_empty(),
                        "No agent has an original that can be moved into the library{why}"
                    );
                }
                setting.answer_bulk(&workspace.take_over_each(&finds, &ids)?, skill, |original| {
                    let (path, skill) = (original.path.display(), &original.skill);
                    format!("Moved {path} into the library. To undo: mori-skills move-back {skill}")
                })
            }
            Self::Originals => {
                let originals = setting.library()?.originals()?;
                setting.answer(&json!({ "originals": originals }), || listing(&originals))
            }
            Self::GiveBack { mut names, all } => {
                let library = setting.library()?;
                if all {
                    names =
                        library.originals()?.into_iter().map(|original| original.name).collect();
                    anyhow::ensure!(!names.is_empty(), NONE_KEPT);
                }
                setting.answer_bulk(&library.give_back_each(&names)?, skill, |original| {
                    format!("Moved {} back", original.path.display())
                })
            }
        }
    }
}

const NONE_KEPT: &str = "No original has been moved into the library";

fn listing(originals: &[Original]) -> String {
    let row = |one: &Original| {
        [
            one.name.clone(),
            one.agent.clone(),
            local_time(Some(one.at)),
            one.path.display().to_string(),
        ]
    };
    if originals.is_empty() {
        NONE_KEPT.to_owned()
    } else {
        table(["name", "agent", "moved", "from"], originals.iter().map(row))
    }
}
