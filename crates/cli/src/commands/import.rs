//! Bringing skills in, and following their sources.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use mori_skills_core::packs::{Pack, Previewed};
use mori_skills_core::{FoundState, ImportReport, ImportSource, Imported, Progress};

use crate::output::{problem_list, table};
use crate::setting::{Setting, machine};

const EXAMPLES: &str = "\
Imported skills await your approval. The originals stay where they are.

Examples:
  mori-skills import                                  See what your agents have
  mori-skills import --agent claude-code              Import one agent's skills
  mori-skills import ~/Downloads/skills.zip --preview
  mori-skills import owner/repo --subfolder skills --only ship-the-docs";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy in skills from your agents, a folder, a zip or git
    #[command(after_help = EXAMPLES)]
    Import(Import),
    /// Look for updates to imported skills, for you to approve
    #[command(after_help = "Example:\n  mori-skills check-updates ship-the-docs")]
    CheckUpdates {
        /// The skills to check [default: every imported one]
        ids: Vec<String>,
    },
}

#[derive(clap::Args)]
pub struct Import {
    /// A folder, a .md, .zip or .skill file, a git URL or owner/repo [default: preview your agents]
    #[arg(conflicts_with_all = ["agents", "projects", "all_agents"])]
    source: Option<PathBuf>,
    /// The part of a git repository to look in
    #[arg(long, value_name = "PATH", requires = "source")]
    subfolder: Option<String>,
    #[command(flatten)]
    agents: AgentOptions,
    /// Import from every agent
    #[arg(long, conflicts_with = "agents")]
    all_agents: bool,
    /// Import only the skill of this folder name; may be repeated
    #[arg(long, value_name = "ID", conflicts_with = "preview")]
    only: Vec<String>,
    /// Import only this plugin or pack, as the preview names it; may be repeated
    #[arg(long = "pack", value_name = "NAME", conflicts_with = "preview")]
    packs: Vec<String>,
    /// List what is new, changed, unreadable or already here, and import nothing
    #[arg(long)]
    preview: bool,
}

#[derive(clap::Args)]
pub struct AgentOptions {
    /// Look only in this agent's folders, such as claude-code; may be repeated
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<String>,
    /// Look in this project's folders too; may be repeated [default: the current folder]
    #[arg(long = "project", value_name = "DIR")]
    projects: Vec<PathBuf>,
}

impl AgentOptions {
    pub fn source(self) -> ImportSource {
        let projects = if self.projects.is_empty() { vec![".".into()] } else { self.projects };
        ImportSource::Agents { agents: self.agents, projects }
    }
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        match self {
            Self::Import(import) => import.run(setting),
            Self::CheckUpdates { ids } => {
                let (workspace, machine) = (setting.open()?, machine()?);
                let report =
                    watched(setting, |bar| workspace.check_for_updates(&ids, &machine, bar))?;
                setting.answer(&report, || update_summary(&report))
            }
        }
    }
}

impl Import {
    fn run(self, setting: &Setting) -> Result<()> {
        let is_from_agents = self.source.is_none();
        let is_chosen = self.all_agents
            || [&self.agents.agents, &self.only, &self.packs].iter().any(|it| !it.is_empty());
        let source = match &self.source {
            Some(text) => ImportSource::typed(text, self.subfolder),
            None => self.agents.source(),
        };
        let (workspace, machine) = (setting.open()?, machine()?);
        let finds = watched(setting, |bar| workspace.find_skills(&source, &machine, bar));
        let finds = match &source {
            ImportSource::Git { address, .. } if !address.contains(':') => {
                finds.with_context(|| format!("'{address}' was taken to be a git repository"))?
            }
            _ => finds?,
        };
        if self.preview || (is_from_agents && !is_chosen) {
            let shown = watched(setting, |bar| workspace.preview_with_packs(&finds, bar))?;
            return setting.answer(&shown, || preview_table(&shown, is_from_agents));
        }
        let (packs, mut only) = (finds.packs(), self.only);
        for name in &self.packs {
            let before = only.len();
            only.extend(
                packs.iter().filter(|(_, pack)| pack.name == *name).map(|(from, _)| from.clone()),
            );
            ensure!(only.len() > before, "The source has no pack '{name}'. Nothing was imported");
        }
        let only = Some(&only[..]).filter(|only| !only.is_empty());
        let report = watched(setting, |bar| workspace.import_finds(&finds, only, bar))?;
        setting.answer(&report, || import_summary(&report, &packs, is_from_agents))
    }
}

/// Runs `job` under a progress bar.
pub fn watched<T>(
    setting: &Setting,
    job: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> T,
) -> T {
    let bar = if setting.json { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let outcome = job(&mut |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    outcome
}

fn preview_table(Previewed { preview, packs, .. }: &Previewed, is_from_agents: bool) -> String {
    let rows = preview.skills.iter().map(|skill| {
        let state = match skill.state {
            FoundState::New => "new",
            FoundState::Changed => "changed",
            FoundState::Unreadable => "unreadable",
            FoundState::Here => "already here",
        };
        let warning = skill.warnings.first();
        let about = skill.message.as_ref().or(warning).unwrap_or(&skill.description);
        let agent = skill.agent.as_deref().unwrap_or("-");
        let pack = packs.get(&skill.from).map_or("-".to_owned(), ToString::to_string);
        [&*skill.id, state, agent, &pack, about].map(str::to_owned)
    });
    let has_news = preview.skills.iter().any(|skill| skill.state <= FoundState::Changed);
    let listing = if preview.skills.is_empty() {
        "No skills were found. Name a folder, a zip or a git repository to import".to_owned()
    } else {
        table(["id", "state", "agent", "pack", "about"], rows)
    };
    let next = match (has_news, is_from_agents) {
        (false, _) => "",
        (true, true) => {
            "\n\nNothing was imported. Choose with --agent AGENT, --pack NAME, --only ID or --all-agents"
        }
        (true, false) => {
            "\n\nNothing was imported. Leave out --preview, and add --only ID to choose"
        }
    };
    listing + &problem_list("Problems", &preview.problems) + next
}

fn import_summary(
    report: &ImportReport,
    packs: &BTreeMap<String, Pack>,
    is_from_agents: bool,
) -> String {
    let mut headline = match report.imported.len() {
        0 => "Imported nothing new".to_owned(),
        count => format!("Imported {count}, awaiting your approval: see `mori-skills pending`"),
    };
    let mut counts: BTreeMap<String, (&str, usize)> = BTreeMap::new();
    for pack in report.imported.iter().filter_map(|skill| packs.get(&skill.from)) {
        counts.entry(pack.to_string()).or_insert((&pack.name, 0)).1 += 1;
    }
    for (pack, (name, count)) in counts {
        headline += &format!("\n  {count} of {pack}: see `mori-skills pack review {name}`");
    }
    if is_from_agents && !report.imported.is_empty() {
        headline += "\nThe originals stay where they are, and their agents go on using them";
    }
    headline
        + &updates(report)
        + &problem_list("Skipped", &report.skipped)
        + &problem_list("Problems", &report.problems)
}

fn update_summary(report: &ImportReport) -> String {
    let headline = match (report.updated.len(), report.skipped.len(), report.problems.len()) {
        (0, 0, 0) => "No skill here was imported, so there is nothing to check".to_owned(),
        (changed, same, _) => format!("{changed} changed, {same} with nothing new"),
    };
    headline + &updates(report) + &problem_list("Problems", &report.problems)
}

/// The updates, and the notes on everything that came in.
pub fn updates(report: &ImportReport) -> String {
    let line = |skill: &Imported, text: &str| format!("\n  {}: {text}", skill.id);
    let changed: String = report.updated.iter().map(|skill| line(skill, &skill.from)).collect();
    let all = report.imported.iter().chain(&report.updated);
    let notes: String =
        all.flat_map(|skill| skill.warnings.iter().map(|note| line(skill, note))).collect();
    [("Updates that await your approval", changed), ("Notes", notes)]
        .iter()
        .filter(|(_, lines)| !lines.is_empty())
        .map(|(title, lines)| format!("\n\n{title}:{lines}"))
        .collect()
}
