//! The `mori-skills` command.

mod agent_shell;
mod commands;
mod embedding;
mod help;
mod hook;
mod input;
mod mcp;
mod output;
mod setting;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::setting::Setting;

/// Keep, review and version your AI agent's skills.
#[derive(Parser)]
#[command(name = "mori-skills", version)]
struct Arguments {
    #[command(flatten)]
    setting: Setting,
    #[command(subcommand)]
    command: Option<Command>,
}

/// A command line with no command gets the everyday ones, where clap would list them all.
fn parse() -> Result<(Setting, Command), ExitCode> {
    let mut root = help::grouped(Arguments::command());
    let matches = root.try_get_matches_from_mut(std::env::args_os());
    match matches.and_then(|mut matches| Arguments::from_arg_matches_mut(&mut matches)) {
        Ok(Arguments { setting, command: Some(command) }) => Ok((setting, command)),
        Ok(Arguments { setting, command: None }) => Err(output::no_command(root, setting.json)),
        Err(error) => Err(output::usage_error(&help::with_suggestions(error, &mut root))),
    }
}

fn main() -> ExitCode {
    if let Some(hook) = hook::Invocation::parse(std::env::args_os().skip(1)) {
        return hook.run();
    }
    let (setting, command) = match parse() {
        Ok(parsed) => parsed,
        Err(code) => return code,
    };
    setting.start_log("command");
    renew_kept_copy();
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

/// After an update, agents get the new program from its first use on. A preview writes nothing.
fn renew_kept_copy() {
    if std::env::args_os().all(|argument| argument != "--dry-run")
        && let (Ok(program), Ok(machine)) = (std::env::current_exe(), setting::machine())
        && let Err(cause) = mori_skills_core::program::renew_command_line(&program, &machine)
    {
        tracing::warn!(cause = &cause as &dyn std::error::Error, "agents keep an older program");
    }
}
