//! Tags, and switches by agent and by project.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;
use mori_skills_core::organise::{Scope, State, Subject, Switch, Tag};
use mori_skills_core::{Error, SkillId, Workspace};
use serde_json::json;

use crate::output::table;
use crate::setting::Setting;

const SWITCH_HELP: &str = "\
An agent gets a skill that is enabled, on for that agent, and on in its folder.
A skill's own switch wins over its tag's, and a tag's wins over its pack's.

Examples:
  mori-skills switch off deploy --agent codex
  mori-skills switch only --tag frontend --project ~/shop
  mori-skills switch clear --pack superpowers --agent codex";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add tags to skills, or remove them
    #[command(after_help = "Example:\n  mori-skills tag deploy triage --add ops,web --remove old")]
    #[command(group = ArgGroup::new("change").required(true).multiple(true))]
    Tag {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// Tags to add, with commas between them
        #[arg(long, value_name = "TAGS", value_delimiter = ',', group = "change")]
        add: Vec<Tag>,
        /// Tags to remove
        #[arg(long, value_name = "TAGS", value_delimiter = ',', group = "change")]
        remove: Vec<Tag>,
    },
    /// List the tags, or rename one
    Tags {
        /// Give a tag another name. Its switches follow
        #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
        rename: Vec<Tag>,
    },
    /// Switch skills on or off for some agents or project folders
    #[command(after_help = SWITCH_HELP)]
    Switch(Switching),
    /// List what `switch` has set
    Switches,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").required(true).multiple(true))]
#[command(group = ArgGroup::new("where").required(true))]
pub struct Switching {
    state: Position,
    #[arg(value_name = "ID", group = "what")]
    ids: Vec<String>,
    /// The skills that have this tag, now or later
    #[arg(long, group = "what")]
    tag: Vec<Tag>,
    /// The skills of this pack, now or later
    #[arg(long, group = "what")]
    pack: Vec<String>,
    /// For this agent, in every folder
    #[arg(long, group = "where", value_delimiter = ',')]
    agent: Vec<String>,
    /// In this folder and below it, for every agent
    #[arg(long, value_name = "DIR", group = "where")]
    project: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Position {
    /// Off there
    Off,
    /// On there, and off everywhere else
    Only,
    /// On there, as an exception to a wider switch
    On,
    /// Remove the switch
    Clear,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Tag { ids, add, remove } => {
                let tagged = workspace.tag_each(&ids, &add, &remove)?;
                setting.answer_bulk(&tagged, SkillId::to_string, |id| {
                    format!("Changed the tags of {id}")
                })
            }
            Self::Tags { rename } => {
                if let [old, new] = &rename[..] {
                    workspace.rename_tag(old, new)?;
                }
                list_tags(&workspace, setting)
            }
            Self::Switch(switching) => {
                workspace.set_switches(&switching.switches())?;
                list_switches(&workspace, setting)
            }
            Self::Switches => list_switches(&workspace, setting),
        }
    }
}

impl Switching {
    fn switches(self) -> Vec<Switch> {
        let state = match self.state {
            Position::Off => Some(State::Off),
            Position::Only => Some(State::Only),
            Position::On => Some(State::On),
            Position::Clear => None,
        };
        let agents = self.agent.into_iter().map(Scope::Agent);
        let scopes: Vec<_> = agents.chain(self.project.into_iter().map(Scope::Project)).collect();
        (self.ids.into_iter().map(Subject::Skill))
            .chain(self.tag.into_iter().map(Subject::Tag))
            .chain(self.pack.into_iter().map(Subject::Pack))
            .flat_map(|it| scopes.iter().map(move |at| Switch::new(it.clone(), at.clone(), state)))
            .collect()
    }
}

fn by_tag(workspace: &Workspace) -> Result<BTreeMap<Tag, Vec<String>>> {
    let mut skills: BTreeMap<Tag, Vec<String>> = BTreeMap::new();
    for row in workspace.rows()?.skills {
        for tag in row.tags {
            skills.entry(tag).or_default().push(row.skill.id.to_string());
        }
    }
    Ok(skills)
}

pub fn skills_with(workspace: &Workspace, tag: &Tag) -> Result<Vec<String>> {
    let unused = || Error::NotFound(format!("No skill has the tag '{tag}'")).into();
    by_tag(workspace)?.remove(tag).ok_or_else(unused)
}

fn list_tags(workspace: &Workspace, setting: &Setting) -> Result<()> {
    let tags = by_tag(workspace)?;
    let listed = Vec::from_iter(tags.iter().map(|(tag, ids)| json!({ "tag": tag, "skills": ids })));
    setting.answer(&json!({ "tags": listed }), || {
        if tags.is_empty() {
            return "No skill has a tag. Give one with `mori-skills tag ID --add TAG`.".to_owned();
        }
        let row =
            |(tag, ids): (&Tag, &Vec<_>)| [tag.to_string(), ids.len().to_string(), ids.join(", ")];
        table(["tag", "count", "skills"], tags.iter().map(row))
    })
}

fn list_switches(workspace: &Workspace, setting: &Setting) -> Result<()> {
    let switches = workspace.switches();
    setting.answer(&json!({ "switches": switches }), || {
        if switches.is_empty() {
            return "No skill is switched on or off for one agent or folder. `mori-skills switch` does that.".to_owned();
        }
        let row = |switch: &Switch| {
            let fields = json!(switch);
            ["/subject/kind", "/subject/name", "/state", "/scope/kind", "/scope/name"].map(|at| {
                fields.pointer(at).and_then(|word| word.as_str()).unwrap_or_default().to_owned()
            })
        };
        table(["kind", "name", "state", "by", "where"], switches.iter().map(row))
    })
}
