//! The archive, and permanent deletion.

use anyhow::{Result, ensure};
use mori_skills_core::{Error, Shelved, SkillId};
use serde_json::json;

use super::editing::answer;
use crate::input::{confirm, require_terminal};
use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Archive a skill or, with --hard, delete it for good
    #[command(
        after_help = "Examples:\n  mori-skills delete old-deploy\n  mori-skills delete old-deploy --hard --yes"
    )]
    Delete {
        /// A skill's id or, with --hard, a name in the archive
        id: String,
        /// Delete it and its history for good
        #[arg(long)]
        hard: bool,
        /// With --hard: delete the archived skill of this name
        #[arg(long, requires = "hard")]
        archived: bool,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Move a skill to the archive
    #[command(after_help = "Example:\n  mori-skills archive old-deploy")]
    Archive { id: String },
    /// List the skills in the archive
    Archived,
    /// Bring a skill back from the archive
    #[command(after_help = "Example:\n  mori-skills restore old-deploy --as deploy-2025")]
    Restore {
        /// Its name, as `archived` lists it
        name: String,
        /// The id to give it
        #[arg(long = "as", value_name = "ID")]
        id: Option<SkillId>,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Archive { id } | Self::Delete { id, hard: false, .. } => {
                let outcome = workspace.archive_each(&[id])?.only()?;
                let name = outcome.archived_as.clone().unwrap_or_default();
                answer(setting, &workspace, &outcome, || {
                    format!(
                        "Archived {}. `mori-skills restore {name}` brings it back",
                        outcome.skill
                    )
                })
            }
            Self::Delete { id, archived, yes, .. } => {
                if !yes {
                    require_terminal("delete it for good")?;
                    ensure!(
                        confirm(&format!("Delete {id} and all its versions for good?"))?,
                        "Nothing was deleted"
                    );
                }
                let outcome = match (!archived).then(|| workspace.delete_permanently(&id)) {
                    None => workspace.delete_archived(&id)?,
                    Some(Err(Error::NotFound(no_skill))) => match workspace.delete_archived(&id) {
                        Err(Error::NotFound(_)) => {
                            Err(Error::NotFound(format!("{no_skill}, here or in the archive")))
                        }
                        outcome => outcome,
                    }?,
                    Some(outcome) => outcome?,
                };

                answer(setting, &workspace, &outcome, || {
                    format!("Deleted {} for good", outcome.skill)
                })
            }
            Self::Archived => {
                let entries = workspace.archived()?;
                setting.answer(&json!({ "archived": entries }), || {
                    shelf_table(&entries, "The archive is empty")
                })
            }
            Self::Restore { name, id } => {
                let outcome = workspace.restore(&name, id.as_ref())?;
                answer(setting, &workspace, &outcome, || format!("Restored {}", outcome.skill))
            }
        }
    }
}

pub fn shelf_table(entries: &[Shelved], when_empty: &str) -> String {
    let row = |entry: &Shelved| {
        let note = entry
            .reason
            .clone()
            .or(entry.vanished.then(|| "its files were removed outside Mori Skills".to_owned()));
        [
            entry.name.clone(),
            entry.version.clone(),
            local_time(entry.at),
            note.unwrap_or_else(|| entry.description.clone()),
        ]
    };
    if entries.is_empty() {
        when_empty.to_owned()
    } else {
        table(["name", "version", "when", "about"], entries.iter().map(row))
    }
}
