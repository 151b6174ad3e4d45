//! The subcommands. Each group parses its own arguments and calls one core operation.

mod agents;
mod archive;
mod catalog;
mod curation;
mod editing;
mod import;
mod learn;
mod learning;
mod model;
mod organising;
mod originals;
mod packs;
mod places;
mod publish;
mod ranking;
mod resolve;
mod review;
mod routes;
mod routing;
mod sync;
mod uninstall;
mod versions;

use anyhow::Result;
use clap::CommandFactory;

use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Catalog(catalog::Command),
    #[command(flatten)]
    Editing(editing::Command),
    #[command(flatten)]
    Organising(organising::Command),
    #[command(flatten)]
    Versions(versions::Command),
    #[command(flatten)]
    Archive(archive::Command),
    #[command(flatten)]
    Curation(curation::Command),
    #[command(flatten)]
    Review(review::Command),
    #[command(flatten)]
    Import(import::Command),
    #[command(flatten)]
    Packs(packs::Command),
    #[command(flatten)]
    Publish(publish::Command),
    #[command(flatten)]
    Originals(originals::Command),
    #[command(flatten)]
    Ranking(ranking::Command),
    #[command(flatten)]
    Learning(learning::Command),
    #[command(flatten)]
    Places(places::Command),
    #[command(flatten)]
    Agents(agents::Command),
    #[command(flatten)]
    Routing(routing::Command),
    #[command(flatten)]
    Sync(sync::Command),
    /// Have one of your agents draft a skill, for your approval
    #[command(
        name = "draft",
        alias = "learn",
        after_help = "Examples:\n  mori-skills draft ./deploy\n  mori-skills draft --agent codex --folder . how we cut a release"
    )]
    Learn(learn::Command),
    /// Install or remove the model that finds skills by meaning
    #[command(after_help = model::EXAMPLES)]
    Model(model::Command),
    /// Run the MCP server, on standard input and output
    #[command(after_help = "Example:\n  mori-skills --workspace client-a mcp")]
    Mcp(crate::mcp::Command),
    /// Undo every change to your agents; your library stays
    #[command(
        after_help = "Run this before you remove the programs.\n\nExamples:\n  mori-skills uninstall --dry-run\n  mori-skills uninstall"
    )]
    Uninstall(uninstall::Command),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  mori-skills completions bash > ~/.local/share/bash-completion/completions/mori-skills"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        match self {
            Self::Catalog(command) => command.run(setting),
            Self::Editing(command) => command.run(setting),
            Self::Organising(command) => command.run(setting),
            Self::Versions(command) => command.run(setting),
            Self::Archive(command) => command.run(setting),
            Self::Curation(command) => command.run(setting),
            Self::Review(command) => command.run(setting),
            Self::Import(command) => command.run(setting),
            Self::Packs(command) => command.run(setting),
            Self::Publish(command) => command.run(setting),
            Self::Originals(command) => command.run(setting),
            Self::Ranking(command) => command.run(setting),
            Self::Learning(command) => command.run(setting),
            Self::Places(command) => command.run(setting),
            Self::Agents(command) => command.run(setting),
            Self::Routing(command) => command.run(setting),
            Self::Sync(command) => command.run(setting),
            Self::Learn(command) => command.run(setting),
            Self::Model(command) => command.run(setting),
            Self::Mcp(command) => command.run(setting),
            Self::Uninstall(command) => command.run(setting),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut crate::Arguments::command(),
                    "mori-skills",
                    &mut script,
                );
                let script = String::from_utf8(script)?;
                setting.answer(&serde_json::json!({ "script": script }), || script.clone())
            }
        }
    }
}
