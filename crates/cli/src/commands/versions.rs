//! A skill's history, and changes made to it by other programs.

use anyhow::Result;
use mori_skills_core::{SkillId, VersionInfo};
use serde_json::json;

use super::editing::answer;
use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show or set whether what other programs write waits for your approval in this workspace
    #[command(
        after_help = "Switching it on trusts the skills as they are now. Switching it off lets through what waits.\n\nExample:\n  mori-skills hold on"
    )]
    Hold {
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
    /// Bring back an earlier version as a new one
    #[command(
        after_help = "Examples:\n  mori-skills rollback ship-the-docs\n  mori-skills rollback ship-the-docs 1.0.2"
    )]
    Rollback {
        id: String,
        /// [default: the version before]
        #[arg(value_name = "V")]
        version: Option<String>,
    },
    /// Accept changes that another program made
    Keep {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Undo what another program did: an edit by a new version, a new skill by archiving it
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
                    "Outside changes wait for your approval, and the approved version serves on."
                } else {
                    "Outside changes reach agents at once."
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
                    format!("Rolled {} back, as {}", outcome.skill, outcome.version)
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
                    None => format!("Reverted {}, as {}", outcome.skill, outcome.version),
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
