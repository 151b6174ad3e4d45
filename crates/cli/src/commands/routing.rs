//! Which workspace serves agents, and where.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use mori_skills_core::{Library, Place, Routing};
use serde_json::json;

use crate::output::table;
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show which workspace agents use in which folder
    #[command(
        name = "assignments",
        alias = "serving",
        after_help = "Example:\n  mori-skills assignments ~/work/client-a"
    )]
    Serving {
        /// Also say which workspace is used in this folder
        folder: Option<PathBuf>,
    },
    /// Choose the workspace that agents use outside assigned folders
    #[command(
        name = "default",
        alias = "serve",
        after_help = "Example:\n  mori-skills default Personal"
    )]
    Serve {
        /// The workspace, by id or name
        #[arg(value_name = "WORKSPACE")]
        name: Option<String>,
    },
    /// Assign a project folder to a workspace
    #[command(
        name = "assign",
        alias = "tie",
        after_help = "Agents use that workspace in the folder and below it. A workspace that has\nassigned folders is used nowhere else.\n\nExample:\n  mori-skills assign ~/work/client-a \"Client A\""
    )]
    Tie {
        folder: PathBuf,
        /// The workspace, by id or name
        #[arg(value_name = "WORKSPACE")]
        name: Option<String>,
    },
    /// Have a project folder use the default workspace again
    #[command(
        name = "unassign",
        alias = "untie",
        after_help = "Example:\n  mori-skills unassign ~/work/client-a"
    )]
    Untie { folder: PathBuf },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let library = setting.library()?;
        // Never the one on screen: looking at a workspace must not decide where its skills go.
        let named = |name: Option<String>| {
            let name = name.or_else(|| setting.workspace.clone());
            ensure!(
                name.is_some(),
                "Name a workspace. `mori-skills workspace list` lists them, and `mori-skills assignments` shows where each is used"
            );
            Ok(library.intended_place(setting.profile.as_deref(), name.as_deref())?)
        };
        let (routing, folder) = match self {
            Self::Serving { folder } => (library.routing(), folder),
            Self::Serve { name } => (library.serve(&named(name)?)?, None),
            Self::Tie { folder, name } => (library.tie(&named(name)?, &folder)?, None),
            Self::Untie { folder } => (library.untie(&folder)?, None),
        };
        let here = library.serving(folder.as_deref().unwrap_or(".".as_ref())).ok();
        let mut fields = json!(routing);
        fields["here"] = json!(here);
        fields["tied_elsewhere"] = json!(library.tied_elsewhere().unwrap_or_default());
        setting.answer(&fields, || {
            let asked = folder.iter().map(|folder| {
                format!("In {}: {}\n\n", folder.display(), label(&library, here.as_ref()))
            });
            let problem = routing.problem.iter().map(|problem| format!("\n\n{problem}"));
            asked.chain([routes(&library, &routing)]).chain(problem).collect()
        })
    }
}

/// A table of the tied folders and of everywhere else.
pub fn routes(library: &Library, routing: &Routing) -> String {
    let ties = routing.ties.iter();
    let ties = ties.map(|tie| [label(library, Some(&tie.place)), tie.folder.display().to_string()]);
    let rest = if routing.ties.is_empty() {
        "every folder (the default)"
    } else {
        "every other folder (the default)"
    };
    let rest = [label(library, routing.elsewhere.as_ref()), rest.to_owned()];
    let idle = library.tied_elsewhere().unwrap_or_default().into_iter().map(|place| {
        [
            label(library, Some(&place)),
            "no folder: its assigned folders are on another machine".to_owned(),
        ]
    });
    table(["workspace", "agents use it in"], ties.chain([rest]).chain(idle))
}

fn label(library: &Library, place: Option<&Place>) -> String {
    let Some(place) = place else { return "(none)".to_owned() };
    let profiles = library.profiles().unwrap_or_default();
    let profile = profiles.iter().find(|profile| profile.named.id == place.profile);
    let workspace = profile.and_then(|it| it.workspaces.iter().find(|it| it.id == place.workspace));
    match profile.zip(workspace) {
        Some((_, workspace)) if profiles.len() == 1 => workspace.name.clone(),
        Some((profile, workspace)) => format!("{} / {}", profile.named.name, workspace.name),
        None => format!("{} (removed)", place.workspace),
    }
}
