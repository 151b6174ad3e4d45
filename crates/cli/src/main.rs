//! The `mori-skills` command.

mod agent_shell;
mod commands;
mod embedding;
mod hook;
mod input;
mod mcp;
mod output;
mod setting;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::setting::Setting;

/// Keep, review and version your AI agent's skills.
#[derive(Parser)]
#[command(name = "mori-skills", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    setting: Setting,
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  mori-skills import ~/Downloads/skills     Bring skills in; they await your approval
  mori-skills pending                       See what is waiting
  mori-skills approve ship-the-docs         Read it, then say yes or no
  mori-skills connect claude-code           Let an agent use your skills
  mori-skills rollback ship-the-docs        Go back one version
  mori-skills --json list                   The same facts, for a script";

fn main() -> ExitCode {
    if let Some(hook) = hook::Invocation::parse(std::env::args_os().skip(1)) {
        return hook.run();
    }
    let Arguments { setting, command } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return output::usage_error(&error),
    };
    setting.start_log("command");
    let may_leave_skills_to_embed = !matches!(command, Command::Model(_) | Command::Mcp(_));
    let outcome = command.run(&setting);
    if may_leave_skills_to_embed {
        embedding::after_command(&setting);
    }
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            mori_skills_log::failed(error.as_ref());
            output::failure(&error, setting.json)
        }
    }
}
