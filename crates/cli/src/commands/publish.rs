//! Copies for agents that only read folders.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use mori_skills_core::{
    ExportOptions, Exported, Publication, PublicationState, Publishing, SkillId, Workspace,
};

use crate::output::{escaped, problem_line, problem_list};
use crate::setting::{Setting, machine};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write skills to a folder or zip, in the agentskills.io format
    #[command(
        after_help = "Examples:\n  mori-skills export --all --to ~/team-skills\n  mori-skills export ship-the-docs --to ship.zip --for claude-code"
    )]
    Export {
        #[arg(required_unless_present = "all", value_name = "ID")]
        ids: Vec<String>,
        /// Every approved and enabled skill
        #[arg(long, conflicts_with = "ids")]
        all: bool,
        /// A folder, or a new .zip file
        #[arg(long, value_name = "DIR")]
        to: PathBuf,
        /// Also keep the fields that only this agent understands
        #[arg(long = "for", value_name = "AGENT")]
        agent: Option<String>,
    },
    /// Keep copies of your skills in an agent's skills folder
    #[command(
        after_help = "Examples:\n  mori-skills publish cursor\n  mori-skills publish claude-code --project ~/work/site\n  mori-skills publish"
    )]
    Publish {
        /// Such as cursor [default: only show where copies are kept]
        agent: Option<String>,
        /// In this project only [default: the assigned folders, or else everywhere]
        #[arg(long, value_name = "DIR", requires = "agent")]
        project: Option<PathBuf>,
    },
    /// Stop keeping copies for an agent, and remove unedited ones
    #[command(after_help = "Example:\n  mori-skills unpublish cursor")]
    Unpublish {
        agent: String,
        /// The project in which they are kept
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let library = setting.library()?;
        // Opening it in full would refresh the copies, and leave nothing to report.
        let workspace = library.peek(&setting.place(&library)?)?;
        let publishing = match self {
            Self::Export { ids, all, to, agent } => {
                return export(setting, ExportOptions { to, ids: (!all).then_some(ids), agent });
            }
            Self::Publish { agent: None, .. } => workspace.publishing(&machine()?)?,
            Self::Publish { agent: Some(agent), project } => {
                workspace.keep_published(&agent, project.as_deref(), &machine()?)?
            }
            Self::Unpublish { agent, project } => {
                workspace.stop_publishing(&agent, project.as_deref(), &machine()?)?
            }
        };
        setting.answer(&publishing, || status(&publishing))
    }
}

/// A change succeeds even when a copy cannot follow it, but an agent then still reads the old text.
pub fn warn_of_copies<'a>(workspace: &Workspace, changed: impl IntoIterator<Item = &'a SkillId>) {
    let changed = changed.into_iter().collect();
    // A failure here would be that of the next call, which reports it.
    for original in workspace.unreached_originals(&changed).unwrap_or_default() {
        eprintln!("{}", escaped(&problem_line(&original)));
    }
    let lines = match workspace.lagging_copies(&changed) {
        Ok(problems) => problems.iter().map(problem_line).collect(),
        Err(error) => vec![error.to_string()],
    };
    for line in lines {
        eprintln!("A published copy was not updated: {}", escaped(&line));
    }
}

fn export(setting: &Setting, options: ExportOptions) -> Result<()> {
    let bar = if setting.json { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let report = setting.open()?.export(&options, &mut |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    let report = report?;
    let words = || {
        let unchanged = report.exported.iter().filter(|skill| !skill.written).count();
        let mut words = format!("Exported {} to {}", report.exported.len(), options.to.display());
        if unchanged > 0 {
            words += &format!(" ({unchanged} there already)");
        }
        words + &adjustments(&report.exported)
    };
    if options.ids.is_some() || report.exported.is_empty() {
        return setting.answer_partly(serde_json::to_value(&report)?, &report.problems, words);
    }
    setting.answer(&report, || words() + &problem_list("Not exported", &report.problems))
}

fn adjustments(exported: &[Exported]) -> String {
    let mut moved = BTreeMap::<&str, usize>::new();
    let mut unfit = String::new();
    for skill in exported {
        skill.moved.iter().for_each(|key| *moved.entry(key).or_default() += 1);
        unfit.extend(skill.unfit.iter().map(|what| format!("\n  {}: {what}", skill.id)));
    }
    let moved: Vec<_> = moved.iter().map(|(key, count)| format!("{key} ({count})")).collect();
    let section = |title, text: String| match text.is_empty() {
        true => text,
        false => format!("\n\n{title}{text}"),
    };
    section("Fields that the format lacks, moved under `metadata`: ", moved.join(", "))
        + &section("Changed to fit the format:", unfit)
}

fn status(Publishing { agents, publications, .. }: &Publishing) -> String {
    if publications.is_empty() {
        let ids: Vec<&str> = agents.iter().map(|agent| agent.id.as_str()).collect();
        return format!(
            "No copies are kept for any agent. Run `mori-skills publish AGENT` with one of:\n  {}",
            ids.join(", ")
        );
    }
    publications.iter().map(publication_lines).collect::<Vec<_>>().join("\n")
}

fn publication_lines(publication: &Publication) -> String {
    let Publication { agent, folder, copies, written, removed, .. } = publication;
    let standing = match (&publication.explanation, publication.state) {
        (Some(why), _) => why.clone(),
        (None, PublicationState::Stopped) => format!("Stopped: {removed} removed, {copies} left"),
        (None, _) => format!("{copies} published: {written} written, {removed} removed just now"),
    };
    let edited = publication.edited.iter().map(|id| {
        format!(
            "\n  The copy of '{id}' was edited in the agent's folder: see `mori-skills pending`"
        )
    });
    let problems = publication.problems.iter().map(|it| format!("\n  {}", problem_line(it)));
    format!(
        "{agent}  {}\n  {standing}{}",
        folder.display(),
        String::from_iter(edited.chain(problems))
    )
}
