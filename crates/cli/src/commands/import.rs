//! Bringing skills in.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use mori_skills_core::ImportReport;

use crate::output::problem_list;
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy in the skills under a folder, or one file. They await approval
    #[command(after_help = "Example:\n  mori-skills import ~/Downloads/skills")]
    Import { path: PathBuf },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let Self::Import { path } = self;
        let bar = if setting.json { ProgressBar::hidden() } else { ProgressBar::new(0) };
        let report = setting.open()?.import(&path, &mut |progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        let report = report?;
        setting.answer(&report, || summary(&report))
    }
}

fn summary(report: &ImportReport) -> String {
    let headline = match report.imported.len() {
        0 => "Imported nothing new".to_owned(),
        count => format!("Imported {count}, awaiting your approval: see `mori-skills pending`"),
    };
    headline
        + &problem_list("Skipped", &report.skipped)
        + &problem_list("Problems", &report.problems)
}
