//! How each client is started so that it can read, research and propose, and do nothing else.
//!
//! It runs in an empty scratch folder, so that no project's hooks or settings apply, and is given
//! the server anew, so that the draft lands in this workspace whichever one serves elsewhere.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use toml_edit::{DocumentMut, InlineTable, Value};

use crate::base::clients::{Client, FirstClient, SERVER_NAME};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{create_parent, decode_text};

const TOOLS: [&str; 3] = ["skills_list", "skill_view", "skill_manage"];

/// What one run may reach.
pub(super) struct Confinement<'a> {
    pub machine: &'a Machine,
    /// The run's working folder.
    pub scratch: &'a Path,
    /// The folder that it may read.
    pub readable: Option<&'a str>,
    /// The program and arguments of the MCP server.
    pub server: (&'a str, Vec<&'a str>),
}

impl Confinement<'_> {
    /// Adds the client's arguments, and writes the files that they name. The prompt goes to its input.
    pub fn apply(&self, client: FirstClient, command: &mut Command) -> Result<()> {
        command.current_dir(self.scratch);
        match client {
            FirstClient::ClaudeCode => self.claude_code(command),
            FirstClient::Codex => self.codex(command),
            FirstClient::GeminiCli => self.gemini_cli(command),
            FirstClient::CopilotCli => self.copilot_cli(command),
        }
    }

    fn claude_code(&self, command: &mut Command) -> Result<()> {
        self.write("mcp.json", json!({ "mcpServers": self.servers() }))?;
        self.write("settings.json", json!({ "disableAllHooks": true }))?;
        // Reading is not allowed outright, which keeps it inside the added folder.
        let allowed = TOOLS.map(|tool| format!("mcp__{SERVER_NAME}__{tool}")).join(",");
        command
            .args(["--print", "--verbose", "--output-format", "stream-json"])
            .args(["--no-session-persistence", "--disable-slash-commands"])
            .args(["--settings", "settings.json", "--permission-mode", "dontAsk"])
            .args(["--strict-mcp-config", "--mcp-config", "mcp.json"])
            .args(["--tools", "Read,Glob,Grep,WebFetch,WebSearch"])
            .args(["--allowedTools", &format!("WebFetch,WebSearch,{allowed}")])
            .args(self.readable.iter().flat_map(|folder| ["--add-dir", folder]));
        Ok(())
    }

    /// Codex reads through its shell, so the shell stays, in a sandbox without writes or network.
    fn codex(&self, command: &mut Command) -> Result<()> {
        const SWITCHED_OFF: [&str; 7] = [
            "apps",
            "plugins",
            "hooks",
            "multi_agent",
            "browser_use",
            "computer_use",
            "image_generation",
        ];
        let table = |entries: Vec<(&str, Value)>| Value::from(InlineTable::from_iter(entries));
        let off = |name| (name, table(vec![("enabled", false.into())]));
        let mut servers: InlineTable = self.codex_servers()?.into_iter().map(off).collect();
        let (program, arguments) = &self.server;
        let ours = vec![
            ("enabled", true.into()),
            ("required", true.into()),
            ("command", (*program).into()),
            ("args", arguments.iter().copied().collect()),
            ("enabled_tools", TOOLS.into_iter().collect()),
        ];
        servers.insert(SERVER_NAME, table(ours));
        command
            .args(["exec", "--json", "--ephemeral", "--skip-git-repo-check"])
            // A rule that allows a command runs it outside the sandbox.
            .args(["--sandbox", "read-only", "--ignore-rules"])
            .args(["-c", "approval_policy=never", "-c", "web_search=live"])
            .args(SWITCHED_OFF.iter().flat_map(|it| ["-c".into(), format!("features.{it}=false")]))
            .args(["-c", &format!("mcp_servers={servers}"), "-"]);
        Ok(())
    }

    /// The person's own servers, since Codex has no switch for all of them.
    fn codex_servers(&self) -> Result<Vec<String>> {
        let path = Client::Codex.folder(self.machine).join("config.toml");
        let bytes = fs::read(&path).if_present(&path)?.unwrap_or_default();
        let config = decode_text(&bytes).unwrap_or_default().parse::<DocumentMut>();
        let config = config.map_err(|cause| Error::unreadable(&path, cause))?;
        let servers = config.get("mcp_servers").and_then(|servers| servers.as_table_like());
        Ok(servers.iter().flat_map(|all| all.iter()).map(|(name, _)| name.to_owned()).collect())
    }

    fn gemini_cli(&self, command: &mut Command) -> Result<()> {
        const READING: [&str; 7] = [
            "read_file",
            "read_many_files",
            "list_directory",
            "glob",
            "grep_search",
            "google_web_search",
            "web_fetch",
        ];
        let settings = json!({
            "mcpServers": self.servers(),
            "hooksConfig": { "enabled": false },
            "context": { "includeDirectories": self.readable.as_slice() },
        });
        self.write(".gemini/settings.json", settings)?;
        // These outrank whatever the person has allowed for good.
        let policy = format!(
            "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 998\n\
             [[rule]]\ntoolName = {READING:?}\ndecision = \"allow\"\npriority = 999\n\
             [[rule]]\nmcpName = {SERVER_NAME:?}\ntoolName = {TOOLS:?}\ndecision = \"allow\"\npriority = 999\n"
        );
        self.write("policy.toml", policy)?;
        command
            .env("GEMINI_CLI_TRUST_WORKSPACE", "true")
            .args(["--output-format", "stream-json", "--approval-mode", "default"])
            .args(["--extensions", "none", "--allowed-mcp-server-names", SERVER_NAME])
            .args(["--policy", "policy.toml"]);
        Ok(())
    }

    fn copilot_cli(&self, command: &mut Command) -> Result<()> {
        let mut servers = self.servers();
        servers[SERVER_NAME]["tools"] = json!(TOOLS);
        self.write("mcp.json", json!({ "mcpServers": servers }))?;
        self.write(".github/copilot/settings.json", json!({ "disableAllHooks": true }))?;
        command
            .env_remove("COPILOT_ALLOW_ALL")
            .args(["--output-format", "json", "--trust-folder", "--no-ask-user"])
            .args(["--disable-builtin-mcps", "--additional-mcp-config", "@mcp.json"])
            .args(["--available-tools", "view", "glob", "grep", "rg", "web_fetch", "web_search"])
            .args(TOOLS.map(|tool| format!("{SERVER_NAME}-{tool}")))
            .args(["--allow-tool", SERVER_NAME, "--allow-all-urls"])
            .args(self.readable.iter().flat_map(|folder| ["--add-dir", folder]));
        Ok(())
    }

    fn servers(&self) -> serde_json::Value {
        json!({ SERVER_NAME: { "command": self.server.0, "args": self.server.1 } })
    }

    fn write(&self, name: &str, content: impl ToString) -> Result<()> {
        let path = self.scratch.join(name);
        create_parent(&path)?;
        fs::write(&path, content.to_string()).at(&path)
    }
}
