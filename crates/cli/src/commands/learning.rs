//! Lessons, playbooks and memory.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mori_skills_core::{
    Entry, Layer, Learned, LearnedQuery, StepReport, StepResult, Wording, Workspace,
};
use serde_json::json;

use crate::input::is_standard_input;
use crate::output::{local_time, problem_list, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// See and change lessons, playbooks and memory
    #[command(
        after_help = "Examples:\n  mori-skills learning list lessons --search cargo\n  mori-skills learning off playbooks"
    )]
    Learning {
        #[command(subcommand)]
        action: Option<Action>,
    },
    /// Store a short fact about you or your projects
    #[command(
        after_help = "Example:\n  mori-skills remember \"The shop deploys from the release branch\""
    )]
    Remember { fact: String },
    /// Report a failure or a verifier's rejection, and print the lesson
    #[command(after_help = "Examples:\n  \
        npm test 2>&1 | mori-skills report --tool shell --call \"npm test\" --error-file - --task \"add tax\"\n  \
        mori-skills report --rejected --tool link-check --error \"docs/a.md has a dead link\"")]
    Report(Report),
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// List entries, the latest first
    List {
        /// lessons, playbooks or memory [default: all three]
        layer: Option<Layer>,
        /// Only entries with all of these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// The most entries of each layer
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show one entry in full
    Show { id: String },
    /// Add an entry in your own words
    Add {
        /// lessons, playbooks or memory
        layer: Layer,
        /// The lesson, the fact, or a playbook's task
        text: String,
        /// One of a playbook's steps; repeat it for each
        #[arg(long = "step", value_name = "STEP")]
        steps: Vec<String>,
    },
    /// Reword an entry
    Edit {
        id: String,
        /// Its new text
        #[arg(required_unless_present = "steps")]
        text: Option<String>,
        /// One of a playbook's new steps; repeat it for each
        #[arg(long = "step", value_name = "STEP")]
        steps: Vec<String>,
    },
    /// Delete entries, and print what they said
    Delete {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Keep facts that an agent added, so that they are no longer marked as new
    Keep {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Turn a playbook into a draft skill, which awaits approval
    Promote {
        id: String,
        /// The skill's name [default: from the task]
        #[arg(long)]
        name: Option<String>,
    },
    /// Switch layers on
    On {
        #[arg(required = true)]
        layers: Vec<Layer>,
    },
    /// Switch layers off: agents neither add to them nor hear of them
    Off {
        #[arg(required = true)]
        layers: Vec<Layer>,
    },
}

#[derive(clap::Args)]
pub struct Report {
    /// The tool that was called, such as shell, or the verifier's name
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
    /// The request being worked on, by which the lesson is found again
    #[arg(long)]
    task: Option<String>,
    /// A verifier rejected the step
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
            Self::Remember { fact } => answer(setting, "Remembered", &workspace.remember(&fact)?),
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
        match self {
            Self::List { layer, search, limit } => {
                let learned = workspace.learned(&LearnedQuery {
                    layer,
                    search: search.unwrap_or_default(),
                    limit,
                })?;
                setting.answer(&learned, || listing(&learned, layer))
            }
            Self::Show { id } => {
                let entry = workspace.learned_entry(&id)?;
                setting.answer(&json!({ "entry": entry }), || details(&entry))
            }
            Self::Add { layer, text, steps } => {
                answer(setting, "Added", &workspace.add_learned(layer, &Wording { text, steps })?)
            }
            Self::Edit { id, text, steps } => {
                let old = workspace.learned_entry(&id)?.wording;
                let steps = if steps.is_empty() { old.steps.clone() } else { steps };
                let new = Wording { text: text.unwrap_or_else(|| old.text.clone()), steps };
                answer(setting, "Saved", &workspace.edit_learned(&id, &new, Some(&old))?)
            }
            Self::Delete { ids } => {
                answer_each(setting, "Deleted", &workspace.delete_learned(&ids)?)
            }
            Self::Keep { ids } => {
                ids.iter().try_for_each(|id| workspace.learned_entry(id).map(drop))?;
                answer_each(setting, "Kept", &workspace.keep_facts(&ids)?)
            }
            Self::Promote { id, name } => {
                let outcome = workspace.promote_playbook(&id, name.as_deref())?;
                setting.answer(&outcome, || {
                    format!(
                        "Drafted {0}. `mori-skills approve {0}` shows it and asks",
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
    let names: Vec<&str> = layers.iter().map(|layer| layer.name()).collect();
    setting.answer(&json!({ "layers": layers, "on": on }), || {
        format!("Switched {}: {}", if on { "on" } else { "off" }, names.join(", "))
    })
}

fn answer(setting: &Setting, verb: &str, entry: &Entry) -> Result<()> {
    setting.answer(&json!({ "entry": entry }), || said(verb, entry))
}

fn answer_each(setting: &Setting, verb: &str, entries: &[Entry]) -> Result<()> {
    setting.answer(&json!({ "entries": entries }), || {
        entries.iter().map(|entry| said(verb, entry) + "\n").collect()
    })
}

fn said(verb: &str, entry: &Entry) -> String {
    format!("{verb} {}: {}{}", entry.id, entry.wording.text, steps(entry))
}

fn steps(entry: &Entry) -> String {
    (1..).zip(&entry.wording.steps).map(|(number, step)| format!("\n  {number}. {step}")).collect()
}

fn details(entry: &Entry) -> String {
    let by = entry.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
    let mut text =
        format!("{}{}\n\nAdded{by}: {}", entry.wording.text, steps(entry), local_time(entry.added));
    if entry.seen > 1 {
        text += &format!("\nSeen {} times, last: {}", entry.seen, local_time(entry.last));
    }
    text.extend(entry.tasks.iter().map(|task| format!("\nDuring: {task}")));
    text.extend(entry.skill.iter().map(|skill| format!("\nDrafted as the skill {skill}")));
    text
}

fn listing(learned: &Learned, only: Option<Layer>) -> String {
    let row = |entry: &Entry| {
        let mark = if entry.new {
            "[new] "
        } else if entry.suggested {
            "[worth a skill] "
        } else {
            ""
        };
        let by = entry.by.clone().unwrap_or_else(|| "-".to_owned());
        [entry.id.clone(), entry.seen.to_string(), by, format!("{mark}{}", entry.wording.text)]
    };
    let shown = learned.layers.iter().filter(|it| only.is_none_or(|layer| layer == it.layer));
    let sections = shown.map(|summary| {
        let rows: Vec<_> =
            learned.entries.iter().filter(|entry| entry.layer == summary.layer).map(row).collect();
        let part =
            if rows.len() == summary.count { String::new() } else { format!("{} of ", rows.len()) };
        let heading = format!(
            "{}: {part}{}{}",
            summary.layer,
            summary.count,
            if summary.on { "" } else { " (switched off)" }
        );
        if rows.is_empty() {
            heading
        } else {
            format!("{heading}\n{}", table(["id", "seen", "by", "text"], rows))
        }
    });
    sections.collect::<Vec<_>>().join("\n\n") + &problem_list("Cannot be read", &learned.problems)
}
