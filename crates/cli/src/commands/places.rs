//! Profiles and workspaces.

use anyhow::Result;
use mori_skills_core::{Library, Place, Removed};
use serde_json::json;

use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Manage workspaces, which are separate sets of skills
    #[command(
        subcommand,
        after_help = "Switching does not change what agents get: `default` and `assign` do that.\n\nExample:\n  mori-skills workspace create \"Client A\"\n  mori-skills --workspace \"Client A\" list"
    )]
    Workspace(Action),
    /// Manage profiles, which are groups of workspaces
    #[command(subcommand)]
    Profile(Action),
    /// Copy skills to another workspace
    #[command(after_help = "Example:\n  mori-skills copy ship-the-docs --to \"Client A\"")]
    Copy {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// The workspace to copy to
        #[arg(long, value_name = "W")]
        to: String,
        /// Its profile [default: the same one]
        #[arg(long, value_name = "P")]
        to_profile: Option<String>,
    },
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// List them all, with those that were removed
    List,
    /// Make one
    Create { name: String },
    /// Rename one; its id stays
    Rename { name: String, new_name: String },
    /// Make one active: the window and your commands then work on it
    Switch { name: String },
    /// Remove one; `restore` brings it back
    Remove { name: String },
    /// Bring back one that was removed
    Restore { name: String },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let library = setting.library()?;
        match self {
            Self::Workspace(action) => action.run(setting, &library, false),
            Self::Profile(action) => action.run(setting, &library, true),
            Self::Copy { ids, to, to_profile } => {
                let target = library.intended_place(
                    to_profile.as_deref().or(setting.profile.as_deref()),
                    Some(&to),
                )?;
                let copied = setting.open()?.copy_each(&ids, &library.workspace(&target)?)?;
                setting.answer_bulk(
                    &copied,
                    |outcome| outcome.skill.to_string(),
                    |outcome| format!("Copied {} to {to}", outcome.skill),
                )
            }
        }
    }
}

impl Action {
    fn run(self, setting: &Setting, library: &Library, is_profile: bool) -> Result<()> {
        let find = |name: &str| match is_profile {
            true => library.find_place(Some(name), None),
            false => library.intended_place(setting.profile.as_deref(), Some(name)),
        };
        let (place, words) = match self {
            Self::List => return list(setting, library),
            Self::Create { name } if is_profile => {
                (library.create_profile(&name)?, format!("Made {name}"))
            }
            Self::Create { name } => {
                let profile = library.find_place(setting.profile.as_deref(), None)?.profile;
                (library.create_workspace(&profile, &name)?, format!("Made {name}"))
            }
            Self::Rename { name, new_name } => {
                let place = find(&name)?;
                if is_profile {
                    library.rename_profile(&place.profile, &new_name)?
                } else {
                    library.rename_workspace(&place, &new_name)?
                }
                (place, format!("{name} is now called {new_name}"))
            }
            Self::Switch { name } => {
                let place = find(&name)?;
                library.switch(&place)?;
                (place, format!("Switched to {name}"))
            }
            Self::Remove { name } => {
                let place = find(&name)?;
                let removed = if is_profile {
                    library.remove_profile(&place.profile)?
                } else {
                    library.remove_workspace(&place)?
                };
                let kind = if is_profile { "profile" } else { "workspace" };
                return setting.answer(&removed, || {
                    format!(
                        "Removed {name}. `mori-skills {kind} restore {}` brings it back",
                        removed.key
                    )
                });
            }
            Self::Restore { name } => (library.bring_back(&name)?, format!("Brought back {name}")),
        };
        setting.answer(&place, || words)
    }
}

fn list(setting: &Setting, library: &Library) -> Result<()> {
    let (profiles, removed, active) =
        (library.profiles()?, library.removed()?, library.find_place(None, None)?);
    setting.answer(&json!({ "profiles": profiles, "active": active, "removed": removed }), || {
        let rows = profiles.iter().flat_map(|profile| {
            profile.workspaces.iter().map(|workspace| {
                let place =
                    Place { profile: profile.named.id.clone(), workspace: workspace.id.clone() };
                let state = if place == active { "active" } else { "" };
                [
                    profile.named.name.clone(),
                    workspace.name.clone(),
                    workspace.id.clone(),
                    state.to_owned(),
                ]
            })
        });
        let gone = |gone: &Removed| {
            [
                gone.profile.clone(),
                gone.name.clone(),
                gone.key.clone(),
                format!("removed {}", local_time(Some(gone.at))),
            ]
        };
        table(["profile", "workspace", "id", "state"], rows.chain(removed.iter().map(gone)))
    })
}
