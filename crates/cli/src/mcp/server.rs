//! Answers the protocol's requests: who the server is, its tools, and the `learn` prompt.

use std::sync::OnceLock;

use mori_skills_core::{Actor, Library, Place, Workspace, learn_prompt};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListToolsResult,
    PaginatedRequestParams, Prompt, PromptArgument, PromptMessage, Role, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::client::Client;
use super::tool::{Call, Named, Tool};
use crate::embedding;

/// Claude Code cuts this at 2 KB.
const INSTRUCTIONS: &str = "\
Mori Skills is the user's library of approved procedures (skills).

Using skills: at the start of a task, call skill_context with the user's request, unless Mori \
skills already came with the message, and follow a skill that fits. skills_list searches the \
library; skill_view reads one skill or a bundled file.

Capturing skills: after a multi-step success, a recovery from a dead end or a correction by the \
user, capture the winning procedure with skill_manage. First check skills_list, and improve an \
existing skill (action patch) before adding a similar one (action create). If a skill that you \
followed proved wrong or incomplete, patch it. Skip one-off and trivial tasks, and leave out secrets.

Every write is a proposal that awaits the user's approval in Mori Skills. No tool can approve it, \
and skill files are not to be edited directly.";

const LEARN: &str = "Draft a skill from the work just done, or from a folder, URL or topic";

/// Holds no skills: each call reads the library, so an approval arrives without a restart.
pub struct Server {
    pub library: Library,
    /// Fixed for the connection, whatever the window shows later. While no workspace serves
    /// this folder it is unset, and each call says why.
    pub place: OnceLock<Place>,
    pub tools: Vec<Tool>,
    pub named: Named,
}

impl Server {
    fn workspace(&self, agent: String) -> mori_skills_core::Result<Workspace> {
        if let Ok(client) = agent.parse() {
            self.library.note_server_call(client);
        }
        let place = match self.place.get() {
            Some(place) => place,
            None => self.library.serving(".".as_ref()).map(|new| self.place.get_or_init(|| new))?,
        };
        embedding::start_if_due(&self.library, place);
        let workspace = self.library.clone().acting_as(Actor::Agent(agent)).workspace(place)?;
        // A folder that has been deleted is no project.
        Ok(workspace.working_in(std::env::current_dir().unwrap_or_default()))
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let server = Implementation::new("mori-skills", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_prompts().build())
            .with_server_info(server.with_title("Mori Skills"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let definitions = self.tools.iter().map(|tool| tool.definition.clone());
        Ok(ListToolsResult::with_all_items(definitions.collect()))
    }

    // It never yields, so calls take effect in the order in which they were sent.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.definition.name == request.name) else {
            let names: Vec<&str> = self.tools.iter().map(|tool| &*tool.definition.name).collect();
            let message =
                format!("There is no tool '{}'. The tools are {}", request.name, names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let Client { name, page_bytes } = Client::of(context.client_info());
        let reply = self.workspace(name).map_err(|error| error.to_string()).and_then(|workspace| {
            let call = Call { workspace, page_bytes, named: self.named.clone() };
            tool.call(&call, request.arguments.unwrap_or_default())
        });
        Ok(match reply {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]).into(),
            Err(text) => CallToolResult::error(vec![ContentBlock::text(text)]).into(),
        })
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let target = PromptArgument::new("target").with_required(false).with_description(
            "A folder, URL or topic, in quotes if it has spaces. Without it, the work just done",
        );
        let learn = Prompt::new("learn", Some(LEARN), Some(vec![target]));
        Ok(ListPromptsResult::with_all_items(vec![learn]))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        if request.name != "learn" {
            let message = format!("There is no prompt '{}'. The only one is learn", request.name);
            return Err(ErrorData::invalid_params(message, None));
        }
        // There is one argument, so whatever a client calls it, it is the subject.
        let arguments = request.arguments.unwrap_or_default();
        let subject: Vec<&str> = arguments.values().filter_map(|value| value.as_str()).collect();
        let message = PromptMessage::new_text(Role::User, learn_prompt(&subject.join(" ")));
        Ok(GetPromptResult::new(vec![message]).with_description(LEARN).into())
    }
}
