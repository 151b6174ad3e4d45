import { createInterface } from "node:readline";

/** Pi has no MCP, so this starts the server of Mori Skills and speaks to it. */
function startServer(cwd) {
  const child = start(["mcp"], { cwd });
  const waiting = new Map();
  let [count, isGone] = [0, false];
  const send = (message) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const lines = createInterface({ input: child.stdout });
  lines.on("line", (line) => {
    try {
      const reply = JSON.parse(line);
      waiting.get(reply.id)?.(reply);
    } catch {
      // The request that it would have answered runs out of time.
    }
  });
  const silence = { error: { message: "Mori Skills does not answer. Run `mori-skills doctor`." } };
  lines.on("close", () => {
    isGone = true;
    for (const settle of waiting.values()) settle(silence);
  });

  async function request(method, params, patience = PATIENCE_MS) {
    const id = ++count;
    let timer;
    const { result, error } = await new Promise((resolve) => {
      waiting.set(id, resolve);
      timer = setTimeout(resolve, isGone ? 0 : patience, silence);
      send({ id, method, params });
    });
    clearTimeout(timer);
    waiting.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }
  return { send, request, stop: () => child.stdin.end() };
}

async function addTools(pi, { send, request }) {
  const clientInfo = { name: "pi", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  for (const { name, title, description, inputSchema } of (await request("tools/list")).tools) {
    pi.registerTool({
      name: `mori-skills_${name}`,
      label: title ?? name,
      description,
      parameters: inputSchema,
      async execute(_, input) {
        const call = { name, arguments: input };
        const { content, isError } = await request("tools/call", call, 6 * PATIENCE_MS);
        if (isError) throw new Error(textOf(content));
        return { content, details: {} };
      },
    });
  }
}

/** Pi says how a command ended in the last line of its error. */
function responseOf({ toolName, content, isError }) {
  const text = textOf(content);
  if (!isError) return { exit_code: toolName === "bash" ? 0 : undefined };
  const exit = /(?:^|\n)Command exited with code (\d+)$/.exec(text);
  if (exit) return { output: text.slice(0, exit.index), exit_code: Number(exit[1]) };
  return { error: text, interrupted: /(?:Command|Operation) aborted$/.test(text) };
}

/** The latest summary and the person's messages since. Going back in the tree changes these too. */
function messagesOf(session) {
  const entries = session.getBranch();
  const at = entries.findLastIndex(({ type }) => type === "compaction");
  const asked = entries.slice(at + 1).filter(({ message }) => message?.role === "user");
  return [entries[at]?.id ?? "start", ...asked.map(({ id }) => id)];
}

export default function (pi) {
  let server;
  const report = (hook_event_name, { sessionManager, cwd }, fields) =>
    ask("pi", { hook_event_name, session_id: sessionManager.getSessionId(), cwd, ...fields });

  const handlers = {
    async session_start(_, { cwd }) {
      server?.stop();
      await addTools(pi, (server = startServer(cwd)));
    },
    session_shutdown: () => void server?.stop(),

    async before_agent_start(event, context) {
      // Pi has written out a skill that was called as a command.
      const prompt = event.prompt.replace(/^<skill name="([^"]+)"[^]*\n<\/skill>\s*/, "/$1 ");
      const messages = [...messagesOf(context.sessionManager), "new"];
      const content = await report("UserPromptSubmit", context, { prompt, messages });
      return content
        ? { message: { customType: "mori-skills", content, display: false } }
        : undefined;
    },

    async tool_result(event, context) {
      const call = { tool_name: event.toolName, tool_input: event.input };
      const text = await report("PostToolUse", context, {
        ...call,
        tool_response: responseOf(event),
      });
      return text ? { content: [...event.content, { type: "text", text }] } : undefined;
    },

    async agent_end(_, context) {
      await report("Stop", context);
    },
    async session_compact(_, context) {
      await report("PostCompact", context);
    },
  };
  for (const [name, handler] of harmless(handlers)) pi.on(name, handler);
}
