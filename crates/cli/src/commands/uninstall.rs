//! Leaving: taking Mori Skills out of every agent.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use mori_skills_core::uninstall::{TraceKind, Uninstallation};

use crate::input::confirm;
use crate::output::{escaped, problem_line};
use crate::setting::{Setting, machine};

/// Each kind's heading, before and after.
const HEADINGS: [(TraceKind, [&str; 2]); 5] = [
    (TraceKind::Connection, ["To disconnect", "Disconnected"]),
    (TraceKind::Switch, ["To switch on again", "Switched on again"]),
    (TraceKind::Copy, ["Copies to remove", "Copies removed"]),
    (TraceKind::Original, ["Originals to move back", "Originals moved back"]),
    (TraceKind::Program, ["Program to remove", "Program removed"]),
];

#[derive(clap::Args)]
pub struct Command {
    /// Show what would be undone, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        ensure!(
            setting.profile.is_none() && setting.workspace.is_none(),
            "Uninstalling concerns the whole library. Leave out --profile and --workspace"
        );
        let (library, machine, program) =
            (setting.library()?, machine()?, std::env::current_exe()?);
        let preview = || library.preview_uninstall(&program, &machine);
        if self.dry_run {
            let preview = preview()?;
            return setting.answer(&preview, || words(&preview, false) + "\nNothing was changed");
        }
        if !self.yes && io::stdin().is_terminal() {
            let preview = preview()?;
            if !preview.undone.is_empty() {
                eprintln!("{}\n", escaped(&words(&preview, false)));
                ensure!(confirm("Uninstall?")?, "Nothing was changed");
            }
        }
        let done = library.uninstall(&program, &machine)?;
        setting.answer_partly(serde_json::to_value(&done)?, &done.problems, || words(&done, true))
    }
}

fn words(report: &Uninstallation, is_done: bool) -> String {
    let mut sections = Vec::from_iter(HEADINGS.map(|(kind, headings)| {
        let traces = report.undone.iter().filter(|trace| trace.kind == kind);
        let lines = traces.map(|trace| format!("{}: {}", trace.name, trace.path.display()));
        (headings[usize::from(is_done)], Vec::from_iter(lines))
    }));
    sections.push(("Left as it is", report.left.iter().map(problem_line).collect()));
    // Afterwards they are the command's error.
    if !is_done {
        sections.push(("Cannot be undone", report.problems.iter().map(problem_line).collect()));
    }
    let mut text = String::new();
    if report.undone.is_empty() && report.problems.is_empty() {
        text += "There is nothing to undo.\n\n";
    }
    for (heading, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("{heading}:\n  {}\n\n", lines.join("\n  "));
    }
    text += &format!(
        "Your library stays in {}, with every skill and its history.",
        report.library.display()
    );
    if is_done && report.problems.is_empty() {
        text += "\nRestart any agent that is running. The programs can now be removed.";
    }
    text
}
