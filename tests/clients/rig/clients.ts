// How each client is pointed at the mock model and run without a terminal.

import type { ToolCall } from "./dialects.ts";

export interface Client {
  /** Its word in `mori-skills connect`. */
  id: string;
  /** Its name as the author of a proposal. */
  name: string;
  /** Its command, and the file that the command runs, by its path from node_modules. */
  program: [string, string];
  /** Its own folder of skills, in the home folder. */
  skills: string;
  env(url: string): Record<string, string>;
  /** Its config before `connect`, by path in the home folder. */
  files(url: string, project: string): Record<string, string>;
  /** It runs with its default permissions. */
  args(message: string, resumes: boolean): string[];
  /** The files in which a person would allow these shell commands for good. */
  allowing(commands: string[], project: string): Record<string, string>;
  /** A call that it makes without asking. */
  glance: ToolCall;
  delegate?: (task: string) => ToolCall;
  /** Loads a skill of its own. Codex and Pi have no tool for that. */
  activate?: (name: string) => ToolCall;
  shell(command: string): ToolCall;
  /** A tool of the Mori Skills MCP server. */
  mcp(tool: string, input: ToolCall["input"]): ToolCall;
}

/** Gemini CLI asks before it opens a skill of its own, until the person allows that for good. */
export const GEMINI_ACTIVATES = {
  ".gemini/policies/skills.toml": `[[rule]]
toolName = "activate_skill"
decision = "allow"
priority = 100
`,
};

export const platform = `${process.platform}-${process.arch}`;

/** The clients that can also draft a skill without a terminal. */
export const FIRST_CLIENTS: Client[] = [
  {
    id: "claude-code",
    name: "Claude Code",
    program: ["claude", `@anthropic-ai/claude-code-${platform}/claude`],
    skills: ".claude/skills",
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    files: () => ({}),
    args: (message, resumes) => [
      ...(resumes ? ["--continue"] : []),
      ...["-p", message, "--permission-mode", "default"],
    ],
    allowing: (commands) => ({
      "project/.claude/settings.local.json": JSON.stringify({
        permissions: { allow: commands.map((command) => `Bash(${command} *)`) },
      }),
    }),
    glance: { name: "Bash", input: { command: "ls" } },
    delegate: (prompt) => ({
      name: "Agent",
      input: {
        description: "Help",
        prompt,
        subagent_type: "general-purpose",
        run_in_background: false,
      },
    }),
    activate: (skill) => ({ name: "Skill", input: { skill } }),
    shell: (command) => ({ name: "Bash", input: { command } }),
    mcp: (tool, input) => ({ name: `mcp__mori-skills__${tool}`, input }),
  },
  {
    id: "codex",
    name: "Codex",
    program: ["codex", "@openai/codex/bin/codex.js"],
    skills: ".codex/skills",
    env: () => ({ MOCK_KEY: "dummy" }),
    files: (url, project) => ({
      ".codex/config.toml": `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
# Its sandbox would leave an empty /tmp/.git behind, which puts every scratch folder in a repository.
sandbox_workspace_write.exclude_slash_tmp = true
analytics.enabled = false
feedback.enabled = false
features.plugins = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
    }),
    // A person trusts the hooks in `/hooks`, which needs a terminal.
    args: (message, resumes) => [
      "exec",
      ...(resumes ? ["resume", "--last"] : []),
      ...["--skip-git-repo-check", "--dangerously-bypass-hook-trust", message],
    ],
    // What a rule allows runs outside the sandbox.
    allowing: (commands) => ({
      ".codex/rules/default.rules": commands
        .map((command) => `prefix_rule(pattern=["${command}"], decision="allow")\n`)
        .join(""),
    }),
    glance: { name: "exec_command", input: { cmd: "ls", login: false } },
    delegate: (message) => ({
      name: "spawn_agent",
      namespace: "multi_agent_v1",
      input: { message },
    }),
    shell: (cmd) => ({ name: "exec_command", input: { cmd, login: false } }),
    mcp: (name, input) => ({ name, input, namespace: "mcp__mori_skills" }),
  },
  {
    id: "gemini-cli",
    name: "Gemini CLI",
    program: ["gemini", ".bin/gemini"],
    skills: ".gemini/skills",
    env: (url) => ({ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url }),
    files: (_, project) => ({
      ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
      ".gemini/settings.json": JSON.stringify({
        model: { name: "gemini-2.5-flash" },
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    }),
    args: (message, resumes) => [...(resumes ? ["--resume", "latest"] : []), ...["-p", message]],
    allowing: (commands) => ({
      ".gemini/policies/mine.toml": `[[rule]]
toolName = "run_shell_command"
commandPrefix = ${JSON.stringify(commands)}
decision = "allow"
priority = 100
`,
    }),
    glance: { name: "list_directory", input: { dir_path: "." } },
    delegate: (prompt) => ({ name: "invoke_agent", input: { agent_name: "generalist", prompt } }),
    activate: (name) => ({ name: "activate_skill", input: { name } }),
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    mcp: (tool, input) => ({ name: `mcp_mori-skills_${tool}`, input }),
  },
  {
    id: "copilot-cli",
    name: "Copilot CLI",
    program: ["copilot", `@github/copilot-${platform}/copilot`],
    skills: ".copilot/skills",
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "mock",
    }),
    files: () => ({}),
    args: (message, resumes) => [
      ...(resumes ? ["--continue"] : []),
      ...["-p", message, "--disable-builtin-mcps"],
    ],
    allowing: (commandIdentifiers, project) => ({
      ".copilot/permissions-config.json": JSON.stringify({
        locations: { [project]: { tool_approvals: [{ kind: "commands", commandIdentifiers }] } },
      }),
    }),
    glance: { name: "bash", input: { command: "ls", description: "List the files" } },
    delegate: (prompt) => ({
      name: "task",
      input: { name: "helper", description: "Help", prompt, agent_type: "general-purpose" },
    }),
    activate: (skill) => ({ name: "skill", input: { skill } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run a command" } }),
    mcp: (tool, input) => ({ name: `mori-skills-${tool}`, input }),
  },
];
