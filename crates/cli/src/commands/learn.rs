//! Having one of the person's agents draft a skill.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use mori_skills_core::{Client, LearnRequest, LearnStep};
use signal_hook::consts::TERM_SIGNALS;

use crate::output::escaped;
use crate::setting::{Setting, machine};

#[derive(clap::Args)]
pub struct Command {
    /// A topic, a URL, or a folder or file
    #[arg(required_unless_present_any = ["folder", "playbook"])]
    subject: Vec<String>,
    /// Write this playbook up as a skill, from its steps and its project's files
    #[arg(long, value_name = "ID", conflicts_with_all = ["subject", "folder"])]
    playbook: Option<String>,
    /// A folder that the agent may read
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// claude-code, codex, gemini-cli or copilot-cli [default: a connected one, else an installed one]
    #[arg(long, value_name = "A")]
    agent: Option<Client>,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let (workspace, machine) = (setting.open()?, machine()?);
        let client = self.agent.unwrap_or(setting.library()?.learners(&machine)[0].client);
        let subject = self.subject.join(" ");
        let path = std::path::absolute(&subject).ok().filter(|path| path.exists());
        let subject = path.map_or(subject, |path| path.display().to_string());
        let request = LearnRequest { client, subject, folder: self.folder };

        // The agent has a process group of its own, which Ctrl+C does not reach.
        let cancelled = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&cancelled))?;
        }
        let mut shown = 0;
        let mut show = |steps: &[LearnStep]| {
            for LearnStep { kind, subject } in &steps[shown..] {
                // Progress that nobody reads is no reason to stop the agent.
                let _ = writeln!(std::io::stderr(), "{kind:?} {}", escaped(subject));
            }
            shown = steps.len();
        };
        let server = std::env::current_exe()?;
        let report = match &self.playbook {
            Some(id) => {
                workspace.learn_playbook(id, client, &machine, &server, &cancelled, &mut show)
            }
            None => workspace.learn(&request, &machine, &server, &cancelled, &mut show),
        }?;
        ensure!(!report.drafts.is_empty(), "{} proposed nothing. {}", client.name(), report.reply);
        setting.answer(&report, || {
            let next =
                |id| format!("\n{id} awaits your approval: `mori-skills approve {id}` shows it");
            report.reply.clone() + &report.drafts.iter().map(|it| next(&it.id)).collect::<String>()
        })
    }
}
