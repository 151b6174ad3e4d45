// OpenCode, Hermes and Pi. By default none of them asks before it runs an ordinary command.

import { type Client, platform } from "./clients.ts";

export const LATER_CLIENTS: Client[] = [
  {
    id: "opencode",
    name: "OpenCode",
    program: ["opencode", `opencode-${platform}/bin/opencode`],
    skills: ".config/opencode/skills",
    env: () => ({
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      npm_config_offline: "true",
    }),
    files: (url) => ({
      ".config/opencode/opencode.json": JSON.stringify({
        $schema: "https://opencode.ai/config.json",
        share: "disabled",
        model: "mock/mock",
        compaction: { tail_turns: 0 },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "dummy" },
            models: { mock: { limit: { context: 200_000, output: 8000 } } },
          },
        },
      }),
    }),
    // It would put quotes around an argument that has spaces.
    args: (message, resumes) => ["run", ...(resumes ? ["--continue"] : []), ...message.split(" ")],
    allowing: () => ({}),
    glance: { name: "bash", input: { command: "ls", description: "List the files" } },
    delegate: (prompt) => ({
      name: "task",
      input: { description: "Help", prompt, subagent_type: "general" },
    }),
    activate: (name) => ({ name: "skill", input: { name } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run a command" } }),
    mcp: (tool, input) => ({ name: `mori-skills_${tool}`, input }),
  },
  {
    id: "hermes",
    name: "Hermes",
    program: ["hermes", "../hermes/bin/hermes"],
    skills: ".hermes/skills",
    env: () => ({ HERMES_DISABLE_LAZY_INSTALLS: "1" }),
    files: (url) => ({
      // Its shell is a login shell, for which /etc/profile sets a PATH of its own.
      ".profile": 'export PATH="$HOME/../bin:$PATH"\n',
      ".hermes/config.yaml": `model:
  provider: custom
  default: mock
  base_url: ${url}/v1
  api_key: dummy
  context_length: 200000
`,
    }),
    // A person allows the hooks when Hermes asks, which needs a terminal.
    args: (message, resumes) => [
      ...["chat", "--accept-hooks", "--quiet", "--query", message],
      ...(resumes ? ["--continue"] : []),
    ],
    allowing: () => ({}),
    glance: { name: "terminal", input: { command: "ls" } },
    activate: (name) => ({ name: "skill_view", input: { name } }),
    shell: (command) => ({ name: "terminal", input: { command } }),
    mcp: (tool, input) => ({ name: `mcp__mori_skills__${tool}`, input }),
  },
  {
    id: "pi",
    name: "Pi",
    program: ["pi", ".bin/pi"],
    skills: ".pi/agent/skills",
    env: () => ({ PI_OFFLINE: "1", PI_TELEMETRY: "0" }),
    files: (url) => ({
      ".pi/agent/settings.json": JSON.stringify({
        defaultProvider: "mock",
        defaultModel: "mock",
        compaction: { keepRecentTokens: 1 },
      }),
      ".pi/agent/models.json": JSON.stringify({
        providers: {
          mock: {
            baseUrl: `${url}/v1`,
            api: "openai-completions",
            apiKey: "dummy",
            models: [{ id: "mock" }],
          },
        },
      }),
    }),
    args: (message, resumes) => [...(resumes ? ["--continue"] : []), ...["-p", message]],
    allowing: () => ({}),
    glance: { name: "bash", input: { command: "ls" } },
    shell: (command) => ({ name: "bash", input: { command } }),
    mcp: (tool, input) => ({ name: `mori-skills_${tool}`, input }),
  },
];
