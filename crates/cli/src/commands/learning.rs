//! Lessons, playbooks and memory.

mod shown;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mori_skills_core::{
    EntryMark, Layer, LearnedQuery, StepReport, StepResult, StoredEntry, Wording, Workspace,
};
use serde_json::json;

use self::shown::{details, listing, said, said_each};
use crate::input::is_standard_input;
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// See and change lessons, playbooks and facts
    #[command(
        after_help = "A lesson says what went wrong, a playbook has the steps that worked for a task,\nand a fact is about you or your projects. Agents get them without your approval.\n\nExamples:\n  mori-skills learning list lessons --search cargo\n  mori-skills learning off playbooks"
    )]
    Learning {
        #[command(subcommand)]
        action: Option<Action>,
    },
    /// Store a short fact about you or your projects
    #[command(
        after_help = "Example:\n  mori-skills remember \"The shop deploys from the release branch\""
    )]
    Remember {
        fact: String,
        /// Give it to every conversation once, as a standing preference
        #[arg(long)]
        pin: bool,
    },
    /// Report a failed step from a script, and print its lesson
    #[command(after_help = "Examples:\n  \
        npm test 2>&1 | mori-skills report --tool shell --call \"npm test\" --error-file - --task \"add tax\"\n  \
        mori-skills report --rejected --tool link-check --error \"docs/a.md has a dead link\"")]
    Report(Report),
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// List them, newest first
    List {
        /// lessons, playbooks or facts [default: all three]
        #[arg(value_name = "KIND")]
        layer: Option<Layer>,
        /// Only those with all of these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// The most to list of each kind
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show one in full
    Show { id: String },
    /// Add one in your own words
    Add {
        /// lesson, playbook or fact
        #[arg(value_name = "KIND")]
        layer: Layer,
        /// The lesson, the fact, or a playbook's task
        text: String,
        /// One of a playbook's steps; repeat it for each
        #[arg(long = "step", value_name = "STEP")]
        steps: Vec<String>,
    },
    /// Reword one
    Edit {
        id: String,
        /// Its new text
        #[arg(required_unless_present = "steps")]
        text: Option<String>,
        /// One of a playbook's new steps; repeat it for each
        #[arg(long = "step", value_name = "STEP")]
        steps: Vec<String>,
    },
    /// Delete some, and print what they said
    Delete {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Delete all that are withheld from agents, and print them
    Clear,
    /// Confirm a new fact, or let agents have one that is withheld
    Keep {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Give them to every conversation once, whatever the message
    Pin {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Go back to giving them only when they fit a message
    Unpin {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Use them in every project
    Widen {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Use them in one project only
    Narrow {
        #[arg(required = true)]
        ids: Vec<String>,
        /// A folder of the project
        #[arg(long, value_name = "DIR", default_value = ".")]
        project: PathBuf,
    },
    /// Turn a playbook into a skill, for your approval
    #[command(after_help = "To have an agent write it up in full: mori-skills draft --playbook ID")]
    Promote {
        id: String,
        /// The skill's name [default: from the task]
        #[arg(long)]
        name: Option<String>,
    },
    /// Switch lessons, playbooks or facts on
    On {
        /// lessons, playbooks or facts
        #[arg(required = true, value_name = "KIND")]
        layers: Vec<Layer>,
    },
    /// Switch them off: agents neither add to them nor get them
    Off {
        /// lessons, playbooks or facts
        #[arg(required = true, value_name = "KIND")]
        layers: Vec<Layer>,
    },
}

#[derive(clap::Args)]
pub struct Report {
    /// The tool that was called, such as shell, or the check's name
    #[arg(long)]
    tool: String,
    /// The command, or the step that was checked
    #[arg(long, allow_hyphen_values = true)]
    call: Option<String>,
    /// The error's output, or the reason for the rejection
    #[arg(long, allow_hyphen_values = true, required_unless_present_any = ["error_file", "succeeded"])]
    error: Option<String>,
    /// The same from a file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "error")]
    error_file: Option<PathBuf>,
    /// The task at hand, by which the lesson is found again
    #[arg(long)]
    task: Option<String>,
    /// A check, such as a linter, rejected the step
    #[arg(long)]
    rejected: bool,
    /// Count failures under this name: the second in a row makes the lesson
    #[arg(long, value_name = "NAME")]
    conversation: Option<String>,
    /// The tool worked, which resets its count
    #[arg(long, requires = "conversation", conflicts_with = "rejected")]
    succeeded: bool,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Learning { action } => {
                let latest = Action::List {
                    layer: None,
                    search: None,
                    limit: Some(10).filter(|_| !setting.json),
                };
                action.unwrap_or(latest).run(setting, &workspace)
            }
            Self::Remember { fact, pin } => {
                let id = workspace.remember(&fact)?.id;
                if pin {
                    workspace.mark_entries(&[&id], &EntryMark::Pinned(true))?;
                }
                answer_added(setting, "Remembered", &workspace, &id)
            }
            Self::Report(report) => {
                let lesson = workspace.report_step(&report.read()?)?;
                let (id, line) = lesson.map(|lesson| (lesson.id, lesson.line)).unzip();
                setting.answer(&json!({ "id": id, "lesson": line }), || {
                    line.clone().unwrap_or_default()
                })
            }
        }
    }
}

impl Report {
    fn read(self) -> Result<StepReport> {
        let Self { tool, call, error, error_file, task, rejected, conversation, succeeded } = self;
        let result = match (succeeded, rejected) {
            (true, _) => StepResult::Succeeded,
            (_, true) => StepResult::Rejected,
            _ => StepResult::Failed,
        };
        let output =
            error_file.map_or_else(|| Ok(error.unwrap_or_default()), |path| read_output(&path))?;
        Ok(StepReport { tool, call: call.unwrap_or_default(), output, result, task, conversation })
    }
}

/// A program's output may be of any size and hold stray bytes; only one line of it is kept.
fn read_output(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if is_standard_input(path) {
        io::stdin().read_to_end(&mut bytes).context("Standard input")?;
    } else {
        bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

impl Action {
    fn run(self, setting: &Setting, workspace: &Workspace) -> Result<()> {
        let mark = |verb, ids: &[String], mark| {
            answer_each(setting, verb, &workspace.mark_entries(ids, &mark)?)
        };
        match self {
            Self::List { layer, search, limit } => {
                let learned = workspace.stored_entries(&LearnedQuery {
                    layer,
                    search: search.unwrap_or_default(),
                    limit,
                })?;
                setting.answer(&learned, || listing(&learned, layer))
            }
            Self::Show { id } => {
                let entry = workspace.stored_entry(&id)?;
                setting.answer(&json!({ "entry": entry }), || details(&entry))
            }
            Self::Add { layer, text, steps } => {
                let id = workspace.add_learned(layer, &Wording { text, steps })?.id;
                answer_added(setting, "Added", workspace, &id)
            }
            Self::Edit { id, text, steps } => {
                let old = workspace.learned_entry(&id)?.wording;
                let steps = if steps.is_empty() { old.steps.clone() } else { steps };
                let new = Wording { text: text.unwrap_or_else(|| old.text.clone()), steps };
                workspace.edit_learned(&id, &new, Some(&old))?;
                answer(setting, "Saved", &workspace.stored_entry(&id)?)
            }
            Self::Delete { ids } => {
                answer_each(setting, "Deleted", &workspace.delete_entries(&ids)?)
            }
            Self::Clear => {
                let cleared = workspace.clear_withheld()?;
                setting.answer(&json!({ "entries": cleared }), || match &cleared[..] {
                    [] => "No lesson, playbook or fact is withheld from agents.".to_owned(),
                    cleared => said_each("Deleted", cleared),
                })
            }
            Self::Keep { ids } => {
                let before: Result<Vec<_>, _> =
                    ids.iter().map(|id| workspace.stored_entry(id)).collect();
                workspace.mark_entries(&ids, &EntryMark::Kept(true))?;
                answer_each(setting, "Kept", &before?)
            }
            Self::Pin { ids } => mark("Pinned", &ids, EntryMark::Pinned(true)),
            Self::Unpin { ids } => mark("Unpinned", &ids, EntryMark::Pinned(false)),
            Self::Widen { ids } => mark("Every project now gets", &ids, EntryMark::Project(None)),
            Self::Narrow { ids, project } => {
                ensure!(project.is_dir(), "{} is not a folder", project.display());
                mark("Only that project now gets", &ids, EntryMark::Project(Some(project)))
            }
            Self::Promote { id, name } => {
                let outcome = workspace.promote_playbook(&id, name.as_deref())?;
                setting.answer(&outcome, || {
                    format!(
                        "Drafted {0}. `mori-skills approve {0}` shows it for your approval",
                        outcome.skill
                    )
                })
            }
            Self::On { layers } => switch(setting, workspace, &layers, true),
            Self::Off { layers } => switch(setting, workspace, &layers, false),
        }
    }
}

fn switch(setting: &Setting, workspace: &Workspace, layers: &[Layer], on: bool) -> Result<()> {
    layers.iter().try_for_each(|&layer| workspace.switch_layer(layer, on))?;
    let names: Vec<_> = layers.iter().map(|layer| format!("{}s", layer.noun())).collect();
    setting.answer(&json!({ "layers": layers, "on": on }), || {
        format!("Switched {}: {}", if on { "on" } else { "off" }, names.join(", "))
    })
}

fn answer(setting: &Setting, verb: &str, entry: &StoredEntry) -> Result<()> {
    setting.answer(&json!({ "entry": entry }), || said(verb, entry))
}

/// The person may add to a kind that is switched off, and should know that it goes nowhere.
fn answer_added(setting: &Setting, verb: &str, workspace: &Workspace, id: &str) -> Result<()> {
    let entry = workspace.stored_entry(id)?;
    let query = LearnedQuery { layer: Some(entry.layer), search: String::new(), limit: Some(0) };
    let layers = workspace.stored_entries(&query)?.layers;
    setting.answer(&json!({ "entry": entry }), || {
        let off = layers.iter().filter(|it| it.layer == entry.layer && !it.on).map(|it| {
            format!(
                "\nNo agent gets it until you run `mori-skills learning on {}s`",
                it.layer.noun()
            )
        });
        said(verb, &entry) + &off.collect::<String>()
    })
}

fn answer_each(setting: &Setting, verb: &str, entries: &[StoredEntry]) -> Result<()> {
    setting.answer(&json!({ "entries": entries }), || said_each(verb, entries))
}
