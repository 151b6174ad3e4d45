export const MoriSkills = async ({ client, directory }) => {
  /** The conversation that each session belongs to. A subagent's is its parent's. */
  const conversations = new Map();
  const undone = new Set();
  // OpenCode does not wait for an event's handler, so a later hook has to.
  let earlier = Promise.resolve();

  async function conversationOf(id) {
    if (!conversations.has(id)) {
      const session = await client.session.get({ path: { id } }).catch(() => undefined);
      const parent = session?.data?.parentID;
      conversations.set(id, parent ? await conversationOf(parent) : id);
    }
    return conversations.get(id);
  }

  function report(hook_event_name, id, fields) {
    const session_id = conversations.get(id) ?? id;
    const agent_id = session_id === id ? undefined : id;
    return ask("opencode", { hook_event_name, session_id, agent_id, cwd: directory, ...fields });
  }

  const handlers = {
    async "chat.message"({ sessionID }, { message, parts }) {
      const prompt = textOf(parts.filter((part) => !part.synthetic && !part.ignored));
      if (!prompt) return;
      await Promise.all([earlier, conversationOf(sessionID)]);
      if (undone.delete(sessionID)) await report("SessionStart", sessionID, { source: "clear" });
      const text = await report("UserPromptSubmit", sessionID, { prompt });
      // Parts are kept in the order of their ids.
      const id = `${parts.at(-1).id}m`;
      if (text)
        parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    async "tool.execute.after"({ tool, sessionID, args }, result) {
      await earlier;
      const output = result.output ?? textOf(result.content);
      const error = result.isError ? output : undefined;
      const tool_response = { output, error, exit_code: result.metadata?.exit };
      const text = await report("PostToolUse", sessionID, {
        tool_name: tool,
        tool_input: args,
        tool_response,
      });
      if (!text) return;
      // An MCP tool's result is a list of parts.
      if (result.output === undefined) result.content.push({ type: "text", text });
      else result.output += `\n\n${text}`;
    },

    event({ event: { type, properties } }) {
      if (type === "message.removed") undone.add(properties.sessionID);
      const name = { "session.compacted": "PostCompact", "session.idle": "Stop" }[type];
      if (name) earlier = Promise.all([earlier, report(name, properties.sessionID)]).then(() => {});
    },
  };
  return Object.fromEntries(harmless(handlers));
};
