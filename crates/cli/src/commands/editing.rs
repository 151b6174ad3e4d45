//! Making and changing skills.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mori_skills_core::{
    Actor, Bump, Change, Error, FileChange, NewSkill, Outcome, Patch, SkillId, Workspace,
};
use serde::Serialize;

use super::publish::warn_of_copies;
use crate::input::{is_standard_input, read_text};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a new skill
    #[command(
        after_help = "Example:\n  mori-skills create \"Ship the docs\" --description \"Use when publishing the docs site.\" --body-file steps.md"
    )]
    Create {
        name: String,
        /// When agents should use it: one line, "Use when …"
        #[arg(long, value_name = "D", allow_hyphen_values = true)]
        description: String,
        /// A file with the skill's text; - is standard input
        #[arg(long, value_name = "F")]
        body_file: PathBuf,
    },
    /// Change a skill, making a new version
    #[command(
        after_help = "Example:\n  mori-skills edit ship-the-docs --body-file steps.md --bump minor"
    )]
    Edit {
        id: String,
        /// The display name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        text: Text,
        #[command(flatten)]
        saving: Saving,
    },
    /// Replace one piece of a skill's text
    #[command(
        after_help = "Example:\n  mori-skills patch ship-the-docs --old \"npm run build\" --new \"pnpm build\""
    )]
    Patch {
        id: String,
        /// Text that occurs exactly once
        #[arg(long, value_name = "S", allow_hyphen_values = true)]
        old: String,
        /// What it becomes
        #[arg(long, value_name = "S", allow_hyphen_values = true)]
        new: String,
        /// One of the skill's files to patch, instead of its text
        #[arg(long, value_name = "PATH")]
        file: Option<String>,
        #[command(flatten)]
        saving: Saving,
    },
    /// Add or replace a text file in a skill
    #[command(
        after_help = "Example:\n  mori-skills write-file ship-the-docs scripts/check.sh --from check.sh --executable true"
    )]
    WriteFile {
        id: String,
        /// Its path inside the skill
        path: String,
        /// A file with its content; - is standard input
        #[arg(long, value_name = "F")]
        from: PathBuf,
        /// Whether it can be run as a program
        #[arg(long)]
        executable: Option<bool>,
        #[command(flatten)]
        saving: Saving,
    },
    /// Remove a file from a skill; earlier versions keep it
    RemoveFile {
        id: String,
        /// Its path inside the skill
        path: String,
        #[command(flatten)]
        saving: Saving,
    },
    /// Propose a new skill or an edit for approval, as agents do
    #[command(
        after_help = "Example:\n  mori-skills propose \"Ship the docs\" --description \"Use when publishing the docs site.\" --body-file -"
    )]
    Propose {
        name: String,
        #[command(flatten)]
        text: Text,
        /// Who proposes it [default: Mori, or the agent whose shell this is]
        #[arg(long, value_name = "A")]
        agent: Option<String>,
    },
    /// Give a skill another id; its history follows
    Rename { id: String, new_id: SkillId },
}

#[derive(clap::Args)]
pub struct Text {
    /// When agents should use it: one line, "Use when …"
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    description: Option<String>,
    /// A file with the skill's text; - is standard input
    #[arg(long, value_name = "F")]
    body_file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Saving {
    /// Refuse if the skill is no longer at this revision, as `show` gave it
    #[arg(long, value_name = "REVISION")]
    expect: Option<String>,
    /// Which part of the version to raise
    #[arg(long, value_parser = ["patch", "minor", "major"], default_value = "patch")]
    bump: String,
}

impl Saving {
    fn change(self) -> Change {
        let bump = match self.bump.as_str() {
            "minor" => Bump::Minor,
            "major" => Bump::Major,
            _ => Bump::Patch,
        };
        Change { bump, expect: self.expect.map(Into::into), ..Change::default() }
    }
}

impl Text {
    /// Runs `save` with this text in `change`.
    fn save(
        self,
        workspace: &Workspace,
        change: Change,
        save: impl FnOnce(&Change) -> mori_skills_core::Result<Outcome>,
    ) -> Result<Outcome> {
        let body = self.body_file.as_deref().map(read_text).transpose()?;
        let change = Change { description: self.description, body, ..change };
        ensure!(
            change.name.is_some() || change.description.is_some() || change.body.is_some(),
            "Give --description or --body-file"
        );
        save(&change)
            .map_err(|error| match self.body_file.zip(change.body) {
                Some((from, text)) => keep_piped(workspace, error, &from, &text),
                None => error,
            })
            .map_err(Into::into)
    }
}

/// Piped text exists nowhere else, so a conflict keeps it and says where.
fn keep_piped(workspace: &Workspace, error: Error, from: &Path, text: &str) -> Error {
    if is_standard_input(from)
        && matches!(error, Error::Conflict(_))
        && let Ok(path) = workspace.set_aside(text)
    {
        return Error::Conflict(format!("{error}. Your text is kept in {}", path.display()));
    }
    error
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open_as(self.actor())?;
        let change_file = |id: &str, file: FileChange, saving: Saving| {
            workspace.edit(id, &Change { files: vec![file], ..saving.change() })
        };
        let outcome = match self {
            Self::Create { name, description, body_file } => {
                let text =
                    Text { description: Some(description.clone()), body_file: Some(body_file) };
                text.save(&workspace, Change::default(), |change| {
                    workspace.create(&NewSkill {
                        name,
                        description,
                        body: change.body.clone().unwrap_or_default(),
                    })
                })?
            }
            Self::Edit { id, name, text, saving } => {
                text.save(&workspace, Change { name, ..saving.change() }, |change| {
                    workspace.edit(&id, change)
                })?
            }
            Self::Patch { id, old, new, file, saving } => workspace
                .edit(&id, &Change { patch: Some(Patch { old, new, file }), ..saving.change() })?,
            Self::WriteFile { id, path, from, executable, saving } => {
                let text = read_text(&from)?;
                change_file(&id, FileChange { path, text: Some(text.clone()), executable }, saving)
                    .map_err(|error| keep_piped(&workspace, error, &from, &text))?
            }
            Self::RemoveFile { id, path, saving } => {
                change_file(&id, FileChange { path, text: None, executable: None }, saving)?
            }
            Self::Propose { name, text, .. } => {
                text.save(&workspace, Change::default(), |change| {
                    workspace.create_or_edit(&name, change)
                })?
            }
            Self::Rename { id, new_id } => workspace.rename(&id, &new_id)?,
        };
        answer(setting, &workspace, &outcome, || {
            format!("Saved {} as {}", outcome.skill, outcome.version)
        })
    }

    fn actor(&self) -> Actor {
        match (self, crate::agent_shell::actor()) {
            (Self::Propose { agent: Some(name), .. }, _) => Actor::Agent(name.clone()),
            (Self::Propose { .. }, Actor::Person) => Actor::Agent("Mori".to_owned()),
            (_, actor) => actor,
        }
    }
}

/// Answers for one change; `done` says what happened when it did not become a proposal.
pub fn answer(
    setting: &Setting,
    workspace: &Workspace,
    outcome: &Outcome,
    done: impl FnOnce() -> String,
) -> Result<()> {
    #[derive(Serialize)]
    struct Fields<'a> {
        id: &'a SkillId,
        #[serde(flatten)]
        outcome: &'a Outcome,
    }
    warn_of_copies(workspace, (outcome.changed && !outcome.pending).then_some(&outcome.skill));
    setting.answer(&Fields { id: &outcome.skill, outcome }, || {
        let words = match outcome {
            Outcome { pending: true, skill, .. } => {
                format!("Proposed for {skill}. It awaits the person's approval")
            }
            Outcome { changed: false, skill, version, .. } => {
                format!("Nothing changed: {skill} stays at {version}")
            }
            _ => done(),
        };
        outcome.note.iter().fold(words, |words, note| format!("{words}\n{note}"))
    })
}
