//! A skill's history, and changes made to it by other programs.

use anyhow::Result;
use mori_skills_core::{SkillId, VersionInfo};
use serde_json::json;

use super::editing::answer;
use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make other programs' edits to skills wait for your approval
    #[command(
        after_help = "This is set for each workspace. Switching it on accepts the skills as they are\nnow. Switching it off accepts the changes that are waiting.\n\nExample:\n  mori-skills hold on"
    )]
    Hold {
        /// Leave it out to see the setting
        #[arg(value_parser = ["on", "off"])]
        state: Option<String>,
    },
    /// List a skill's versions, newest first
    History { id: String },
    /// Show what changed from a version to the current one
    #[command(after_help = "Example:\n  mori-skills diff ship-the-docs 1.0.0")]
    Diff {
        id: String,
        #[arg(value_name = "V")]
        version: String,
        /// Compare with this version instead of the current one
        #[arg(long, value_name = "V")]
        to: Option<String>,
    },
    /// Go back to an earlier version; the later ones are kept
    #[command(
        after_help = "Examples:\n  mori-skills rollback ship-the-docs\n  mori-skills rollback ship-the-docs 1.0.2"
    )]
    Rollback {
        id: String,
        /// [default: the version before]
        #[arg(value_name = "V")]
        version: Option<String>,
    },
    /// Accept what another program changed in a skill
    Keep {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Undo what another program changed in a skill
    #[command(
        after_help = "An edit is undone by a new version. A skill that the program added is archived."
    )]
    Revert { id: String },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Hold { state } => {
                state.iter().try_for_each(|state| workspace.hold_outside_changes(state == "on"))?;
                let holds = workspace.holds_outside_changes();
                let words = if holds {
                    "Changes by other programs wait for your approval. Agents keep getting the approved version."
                } else {
                    "Changes by other programs reach agents at once."
                };
                setting.answer(&serde_json::json!({ "hold": holds }), || words.to_owned())
            }
            Self::History { id } => {
                let versions = workspace.history(&id)?;
                setting.answer(&json!({ "versions": versions }), || {
                    table(["version", "when", "by", "what"], versions.iter().map(row))
                })
            }
            Self::Diff { id, version, to } => {
                let diff = workspace.diff(&id, &version, to.as_deref())?.unified;
                setting.answer(&json!({ "diff": diff }), || {
                    if diff.is_empty() { "No differences".to_owned() } else { diff.clone() }
                })
            }
            Self::Rollback { id, version } => {
                let outcome = workspace.rollback(&id, version.as_deref())?;
                answer(setting, &workspace, &outcome, || {
                    format!(
                        "Rolled {} back, and saved that as version {}",
                        outcome.skill, outcome.version
                    )
                })
            }
            Self::Keep { ids } => {
                setting.answer_bulk(&workspace.keep_each(&ids)?, SkillId::to_string, |id| {
                    format!("Kept {id}")
                })
            }
            Self::Revert { id } => {
                let outcome = workspace.revert_outside(&id)?;
                answer(setting, &workspace, &outcome, || match &outcome.archived_as {
                    Some(name) => format!("Archived {name}"),
                    None => format!(
                        "Reverted {}, and saved that as version {}",
                        outcome.skill, outcome.version
                    ),
                })
            }
        }
    }
}

fn row(info: &VersionInfo) -> [String; 4] {
    let action = json!(info.action).as_str().unwrap_or_default().replace('_', " ");
    let what = match &info.damage {
        Some(damage) => format!("damaged: {damage}"),
        None if info.reviewed => action,
        None => format!("{action}, never reviewed"),
    };
    [info.version.clone(), local_time(Some(info.at)), info.by.clone(), what]
}
