// A model's streamed answer in each of the four APIs: one tool call, or the word "done".

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
  /** Codex groups the tools of an MCP server. */
  namespace?: string;
}

export interface Answer {
  id: string;
  call?: ToolCall;
  /** How long it claims that the request was. */
  tokens: number;
}

type Dialect = (answer: Answer) => (Record<string, unknown> | string)[];

const anthropic: Dialect = ({ id, call, tokens }) => [
  {
    type: "message_start",
    message: {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "mock",
      content: [],
      usage: { input_tokens: tokens, output_tokens: 1 },
    },
  },
  {
    type: "content_block_start",
    index: 0,
    content_block: call
      ? { type: "tool_use", id, name: call.name, input: {} }
      : { type: "text", text: "" },
  },
  {
    type: "content_block_delta",
    index: 0,
    delta: call
      ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
      : { type: "text_delta", text: "done" },
  },
  { type: "content_block_stop", index: 0 },
  {
    type: "message_delta",
    delta: { stop_reason: call ? "tool_use" : "end_turn" },
    usage: { output_tokens: 1 },
  },
  { type: "message_stop" },
];

const responses: Dialect = ({ id, call, tokens }) => [
  { type: "response.created", response: { id } },
  {
    type: "response.output_item.done",
    item: call
      ? {
          type: "function_call",
          call_id: id,
          name: call.name,
          namespace: call.namespace,
          arguments: JSON.stringify(call.input),
        }
      : {
          type: "message",
          role: "assistant",
          id,
          content: [{ type: "output_text", text: "done" }],
        },
  },
  {
    type: "response.completed",
    response: { id, usage: { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 } },
  },
];

const chat: Dialect = ({ id, call, tokens }) => {
  const chunk = (delta: object, finish_reason: string | null) => ({
    id,
    object: "chat.completion.chunk",
    created: 1,
    model: "mock",
    choices: [{ index: 0, delta, finish_reason }],
  });
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const said = called
    ? { tool_calls: [{ index: 0, id, type: "function", function: called }] }
    : { content: "done" };
  return [
    chunk({ role: "assistant", ...said }, null),
    {
      ...chunk({}, call ? "tool_calls" : "stop"),
      usage: { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 },
    },
    "[DONE]",
  ];
};

const gemini: Dialect = ({ call, tokens }) => {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: "done" };
  const content = { role: "model", parts: [part] };
  return [
    {
      candidates: [{ content, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens + 1 },
    },
  ];
};

export function dialectOf(path: string): Dialect {
  if (path.includes("/messages")) return anthropic;
  if (path.includes("/responses")) return responses;
  return path.includes("/chat/completions") ? chat : gemini;
}
