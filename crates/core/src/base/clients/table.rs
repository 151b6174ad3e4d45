//! The one table of what differs between agents.

use super::McpCaller;
use super::folders::Folder::{self, Else, Home, List, Moved, System, Unless, Windows};

/// An agent that reads skills from folders. In each list of folders its own comes first.
pub(crate) struct Agent {
    pub id: &'static str,
    pub name: &'static str,
    pub(super) user: &'static [Folder],
    pub(super) project: &'static [&'static str],
    /// A folder of its sub-agents, and where each keeps the skills that it wrote by itself.
    pub(super) self_written: Option<(Folder, &'static str)>,
    /// Whether it passes over a skill that lies in a folder of skills within its own.
    pub reads_one_level: bool,
    /// Whether it hides a skill with `disable-model-invocation: true` from the model.
    pub honours_manual_only: bool,
    /// The bundled file, and its text, from which it reads that instead.
    pub manual_only_file: Option<(&'static str, &'static str)>,
    /// The other keys outside the specification that change what it does.
    pub behaviour_keys: &'static [&'static str],
    /// What it calls itself to an MCP server, and the bytes of a result that it passes on uncut.
    pub(super) mcp: Option<(&'static str, usize)>,
}

/// What more there is to know of an agent that can be connected.
pub(crate) struct Hooks {
    pub program: &'static str,
    pub install: &'static str,
    /// The file that says which library it is connected to.
    pub hooks_file: &'static str,
    pub settings_file: &'static str,
    /// The file that lists its MCP servers, and the key of that list.
    pub servers_file: &'static str,
    pub servers_key: &'static str,
    /// Whether its server's entry must name it, since it gives no name that can be relied on.
    pub is_nameless: bool,
    /// Whether `/learn` is added to it as a skill.
    pub takes_learn_skill: bool,
    /// That file lies in the home folder, unless this variable is set.
    pub servers_in_home_unless: Option<&'static str>,
    /// The JSON files in which it allows comments.
    pub comments_in: &'static [&'static str],
    /// Whether it also allows a comma after the last item.
    pub allows_trailing_commas: bool,
    /// The events that `connect` registers. Without any, it gets a copy of every skill.
    pub events: &'static [&'static str],
    /// The event that carries the person's message.
    pub prompt_event: &'static str,
    /// The file that must permit the reading tools, unless it goes by their own hints.
    pub permissions_file: Option<&'static str>,
    /// The setting that turns all its hooks off, as a JSON pointer, and its value then.
    pub hooks_off: Option<(&'static str, bool)>,
    /// What is left to the person after `connect`, until its first hook arrives.
    pub first_steps: &'static [&'static str],
    /// The bytes of a hook's text that arrive uncut.
    pub context_limit: usize,
    /// Whether it turns `<` and `>` of that text into `&lt;` and `&gt;`.
    pub escapes_angle_brackets: bool,
    /// Whether it reads `$NAME` in its config as a variable, and not only `${NAME}`.
    pub expands_bare_variables: bool,
    /// Whether it reads a hook's command on Windows as Bash does, and not as PowerShell does.
    pub has_bash_on_windows: bool,
    /// Whether a hook can name a program and its arguments, to be started without a shell.
    pub takes_arguments: bool,
    /// The variable that it sets for the commands that it runs.
    pub shell_variable: &'static str,
    /// Where the person's terminal may have that one too: the one that only it sets.
    pub own_shell_variable: Option<&'static str>,
    /// Its tool for opening a skill, and the argument that names the skill.
    pub skill_tool: Option<(&'static str, &'static str)>,
}

/// What a row leaves unsaid.
const PLAIN: Agent = Agent {
    id: "",
    name: "",
    user: &[],
    project: &[],
    self_written: None,
    reads_one_level: false,
    honours_manual_only: false,
    manual_only_file: None,
    behaviour_keys: &[],
    mcp: None,
};

const HOOKED: Hooks = Hooks {
    program: "",
    install: "",
    hooks_file: "",
    settings_file: "settings.json",
    servers_file: "",
    servers_key: "mcpServers",
    is_nameless: false,
    takes_learn_skill: true,
    servers_in_home_unless: None,
    comments_in: &[],
    allows_trailing_commas: false,
    events: &[],
    prompt_event: "UserPromptSubmit",
    permissions_file: None,
    hooks_off: None,
    first_steps: &[],
    context_limit: 10_000,
    escapes_angle_brackets: false,
    expands_bare_variables: false,
    has_bash_on_windows: false,
    takes_arguments: false,
    shell_variable: "",
    own_shell_variable: None,
    skill_tool: None,
};

/// What a plugin of ours reports, under Claude Code's names.
const ADAPTED_EVENTS: &[&str] =
    &["SessionStart", "UserPromptSubmit", "PostToolUse", "PostCompact", "Stop"];

const SHARED: Folder = Home(".agents/skills");
const CLAUDE: Folder = Home(".claude/skills");
const NO_EXTERNAL: &str = "OPENCODE_DISABLE_EXTERNAL_SKILLS";

pub(super) const CLAUDE_CODE: (Agent, Hooks) = (
    Agent {
        id: "claude-code",
        name: "Claude Code",
        user: &[Moved("CLAUDE_CONFIG_DIR", ".claude", "skills")],
        project: &[".claude/skills"],
        reads_one_level: true,
        honours_manual_only: true,
        behaviour_keys: &[
            "agent",
            "argument-hint",
            "arguments",
            "context",
            "disallowed-tools",
            "effort",
            "hooks",
            "model",
            "paths",
            "shell",
            "user-invocable",
            "when_to_use",
        ],
        mcp: Some(("claude-code", McpCaller::USUAL_PAGE)),
        ..PLAIN
    },
    Hooks {
        program: "claude",
        install: "npm install -g @anthropic-ai/claude-code",
        hooks_file: "settings.json",
        servers_file: ".claude.json",
        events: &[
            "SessionStart",
            "UserPromptSubmit",
            "PostToolUse",
            "PostToolUseFailure",
            "SubagentStart",
            "Stop",
        ],
        permissions_file: Some("settings.json"),
        hooks_off: Some(("/disableAllHooks", true)),
        first_steps: &["Start Claude Code, or restart it, and send a message."],
        servers_in_home_unless: Some("CLAUDE_CONFIG_DIR"),
        shell_variable: "CLAUDECODE",
        own_shell_variable: Some("CLAUDE_CODE_CHILD_SESSION"),
        skill_tool: Some(("Skill", "skill")),
        has_bash_on_windows: true,
        takes_arguments: true,
        ..HOOKED
    },
);

pub(super) const CODEX: (Agent, Hooks) = (
    Agent {
        id: "codex",
        name: "Codex",
        user: &[Moved("CODEX_HOME", ".codex", "skills"), SHARED],
        project: &[".codex/skills", ".agents/skills"],
        manual_only_file: Some((
            "agents/openai.yaml",
            "policy:\n  allow_implicit_invocation: false\n",
        )),
        mcp: Some(("codex-mcp-client", 10_000)),
        ..PLAIN
    },
    Hooks {
        program: "codex",
        install: "npm install -g @openai/codex",
        hooks_file: "hooks.json",
        servers_file: "config.toml",
        servers_key: "mcp_servers",
        events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "PostCompact", "Stop"],
        hooks_off: Some(("/features/hooks", false)),
        first_steps: &[
            "In Codex, type `/hooks` and trust the hooks of Mori Skills. Until then it skips them silently.",
            "Start a new conversation and send a message.",
        ],
        settings_file: "config.toml",
        shell_variable: "CODEX_THREAD_ID",
        ..HOOKED
    },
);

pub(super) const GEMINI_CLI: (Agent, Hooks) = (
    Agent {
        id: "gemini-cli",
        name: "Gemini CLI",
        user: &[
            Moved("GEMINI_CLI_HOME", "", ".gemini/skills"),
            Moved("GEMINI_CLI_HOME", "", ".agents/skills"),
        ],
        project: &[".gemini/skills", ".agents/skills"],
        reads_one_level: true,
        mcp: Some(("gemini-cli-mcp-client", McpCaller::USUAL_PAGE)),
        ..PLAIN
    },
    Hooks {
        program: "gemini",
        install: "npm install -g @google/gemini-cli",
        hooks_file: "settings.json",
        servers_file: "settings.json",
        events: &["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"],
        hooks_off: Some(("/hooksConfig/enabled", false)),
        first_steps: &[
            "Start Gemini CLI, or restart it, in a folder that it trusts, and send a message.",
        ],
        prompt_event: "BeforeAgent",
        context_limit: usize::MAX,
        shell_variable: "GEMINI_CLI",
        skill_tool: Some(("activate_skill", "name")),
        comments_in: &["settings.json"],
        escapes_angle_brackets: true,
        permissions_file: Some("policies/mori-skills.toml"),
        expands_bare_variables: true,
        ..HOOKED
    },
);

pub(super) const COPILOT_CLI: (Agent, Hooks) = (
    Agent {
        id: "copilot-cli",
        name: "Copilot CLI",
        user: &[Moved("COPILOT_HOME", ".copilot", "skills"), SHARED, List("COPILOT_SKILLS_DIRS")],
        project: &[".github/skills", ".agents/skills", ".claude/skills"],
        honours_manual_only: true,
        mcp: Some(("copilot-cli", 16_000)),
        ..PLAIN
    },
    Hooks {
        program: "copilot",
        install: "npm install -g @github/copilot",
        hooks_file: "hooks/mori-skills.json",
        servers_file: "mcp-config.json",
        events: &[
            "SessionStart",
            "UserPromptSubmit",
            "PostToolUse",
            "PostToolUseFailure",
            "PreCompact",
            "Stop",
        ],
        hooks_off: Some(("/disableAllHooks", true)),
        first_steps: &["Start Copilot CLI, or restart it, and send a message."],
        shell_variable: "COPILOT_CLI",
        skill_tool: Some(("skill", "skill")),
        comments_in: &["mcp-config.json"],
        ..HOOKED
    },
);

pub(super) const OPENCODE: (Agent, Hooks) = (
    Agent {
        id: "opencode",
        name: "OpenCode",
        user: &[
            Moved("XDG_CONFIG_HOME", ".config", "opencode/skills"),
            Home(".opencode/skills"),
            Unless(&[NO_EXTERNAL], &SHARED),
            Unless(&[NO_EXTERNAL, "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS"], &CLAUDE),
        ],
        project: &[".opencode/skills", ".agents/skills", ".claude/skills"],
        mcp: Some(("opencode", McpCaller::USUAL_PAGE)),
        ..PLAIN
    },
    Hooks {
        program: "opencode",
        install: "npm install -g opencode-ai",
        hooks_file: "plugins/mori-skills.js",
        settings_file: "opencode.json",
        servers_file: "opencode.json",
        servers_key: "mcp",
        comments_in: &["opencode.json"],
        allows_trailing_commas: true,
        events: ADAPTED_EVENTS,
        first_steps: &["Start OpenCode, or restart it, and send a message."],
        context_limit: usize::MAX,
        shell_variable: "OPENCODE",
        skill_tool: Some(("skill", "name")),
        ..HOOKED
    },
);

pub(super) const HERMES: (Agent, Hooks) = (
    Agent {
        id: "hermes",
        name: "Hermes",
        user: &[Else(
            "HERMES_HOME",
            "skills",
            &Windows(
                &Moved("LOCALAPPDATA", "AppData/Local", "hermes/skills"),
                &Home(".hermes/skills"),
            ),
        )],
        project: &[".hermes/skills", ".agents/skills"],
        behaviour_keys: &["platforms", "required_environment_variables", "metadata.hermes"],
        mcp: Some(("hermes", McpCaller::USUAL_PAGE)),
        ..PLAIN
    },
    Hooks {
        program: "hermes",
        install: "pipx install 'hermes-agent[mcp]'",
        hooks_file: "config.yaml",
        settings_file: "config.yaml",
        servers_file: "config.yaml",
        servers_key: "mcp_servers",
        is_nameless: true,
        // It has a `/learn` of its own, which no skill can replace.
        takes_learn_skill: false,
        events: &["pre_llm_call", "post_tool_call", "on_session_end"],
        prompt_event: "pre_llm_call",
        first_steps: &[
            "Start `hermes` in a terminal. It asks whether each of the three hooks of Mori Skills may run, and skips those that you have not allowed.",
            "Send a message.",
        ],
        // Of its 10,000, some go to the line that tells our tools from its own.
        context_limit: 9_800,
        has_bash_on_windows: true,
        shell_variable: "HERMES_QUIET",
        own_shell_variable: Some("HERMES_SESSION_ID"),
        skill_tool: Some(("skill_view", "name")),
        ..HOOKED
    },
);

pub(super) const PI: (Agent, Hooks) = (
    Agent {
        id: "pi",
        name: "Pi",
        user: &[Moved("PI_CODING_AGENT_DIR", ".pi/agent", "skills"), SHARED],
        project: &[".pi/skills", ".agents/skills"],
        honours_manual_only: true,
        mcp: Some(("pi", McpCaller::USUAL_PAGE)),
        ..PLAIN
    },
    Hooks {
        program: "pi",
        install: "npm install -g @earendil-works/pi-coding-agent",
        hooks_file: "extensions/mori-skills.js",
        // It has no MCP, so the extension gives it the server's tools.
        servers_file: "extensions/mori-skills.js",
        events: ADAPTED_EVENTS,
        first_steps: &["Start Pi, or type `/reload` in it, and send a message."],
        context_limit: usize::MAX,
        shell_variable: "PI_CODING_AGENT",
        ..HOOKED
    },
);

pub(super) const CURSOR: (Agent, Hooks) = (
    Agent {
        id: "cursor",
        name: "Cursor",
        user: &[Home(".cursor/skills"), SHARED, CLAUDE, Home(".codex/skills")],
        project: &[".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"],
        honours_manual_only: true,
        mcp: Some(("cursor-vscode", McpCaller::USUAL_PAGE)),
        ..PLAIN
    },
    Hooks {
        program: "cursor",
        install: "https://cursor.com/download",
        hooks_file: "mcp.json",
        settings_file: "mcp.json",
        servers_file: "mcp.json",
        comments_in: &["mcp.json"],
        is_nameless: true,
        // It lists the server's prompt as `/learn`, and reads other clients' skills of that name.
        takes_learn_skill: false,
        first_steps: &["Restart Cursor, so that it finds the skills and the MCP server."],
        shell_variable: "CURSOR_AGENT",
        ..HOOKED
    },
);

/// An agent whose folders others read stands before those others.
pub(crate) const AGENTS: &[Agent] = &[
    CLAUDE_CODE.0,
    CODEX.0,
    GEMINI_CLI.0,
    COPILOT_CLI.0,
    OPENCODE.0,
    CURSOR.0,
    Agent {
        id: "windsurf",
        name: "Windsurf",
        user: &[Home(".codeium/windsurf/skills"), Home(".config/devin/skills"), SHARED],
        project: &[".windsurf/skills", ".devin/skills", ".agents/skills"],
        ..PLAIN
    },
    HERMES.0,
    PI.0,
    Agent {
        id: "openclaw",
        name: "OpenClaw",
        user: &[
            Moved("OPENCLAW_STATE_DIR", ".openclaw", "skills"),
            Unless(&["OPENCLAW_STATE_DIR"], &SHARED),
        ],
        project: &["skills", ".agents/skills"],
        honours_manual_only: true,
        behaviour_keys: &[
            "command-arg-mode",
            "command-dispatch",
            "command-tool",
            "user-invocable",
            "metadata.openclaw",
        ],
        self_written: Some((
            Moved("OPENCLAW_STATE_DIR", ".openclaw", "agents"),
            "agent/workshop-skills",
        )),
        ..PLAIN
    },
    Agent {
        id: "goose",
        name: "Goose",
        user: &[
            Moved("XDG_CONFIG_HOME", ".config", "goose/skills"),
            SHARED,
            CLAUDE,
            Home(".config/agents/skills"),
        ],
        project: &[".goose/skills", ".agents/skills", ".claude/skills"],
        behaviour_keys: &["metadata.arguments"],
        ..PLAIN
    },
    Agent {
        id: "praisonai",
        name: "PraisonAI",
        user: &[Moved("PRAISONAI_HOME", ".praisonai", "skills"), System("/etc/praison/skills")],
        project: &[".praisonai/skills", ".claude/skills"],
        reads_one_level: true,
        ..PLAIN
    },
];
