//! `mori-skills mcp`: the library as an MCP server on standard input and output.

mod client;
mod learning;
mod manage;
mod paging;
mod reading;
mod server;
mod tool;
mod transport;

use std::sync::OnceLock;

use anyhow::Result;
use mori_skills_core::Library;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use self::server::Server;
use self::tool::Named;
use crate::embedding;
use crate::setting::{Setting, on_this_machine};

#[derive(clap::Args)]
pub struct Command {
    /// Offer only the four skill tools, so that nothing is stored without approval
    #[arg(long)]
    skills_only: bool,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let library = on_this_machine(Library::open(&setting.home()?)?);
        let place = setting.named_place(&library)?.or_else(|| library.serving(".".as_ref()).ok());
        if let Some(place) = &place {
            embedding::start_if_due(&library, place);
        }
        let place = place.map_or_else(OnceLock::new, OnceLock::from);
        let mut tools = reading::tools();
        tools.push(manage::tool());
        if !self.skills_only {
            tools.extend(learning::tools());
        }
        let server = Server { library, place, tools, named: Named::default() };

        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let outcome = runtime.block_on(async {
            match server.serve(transport::stdio()).await {
                Ok(running) => Ok(running.waiting().await.map(drop)?),
                // A client may probe with `server/discover` and leave.
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                Err(error) => Err(error.into()),
            }
        });
        // A read of standard input cannot be cancelled, and must not hold up the exit.
        runtime.shutdown_background();
        outcome
    }
}
