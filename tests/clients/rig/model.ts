// A model on loopback that makes the tool calls it is given, and keeps what it is sent.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { dialectOf, type ToolCall } from "./dialects.ts";

export const FULL = 990_000;

/** How each client asks for a summary of the conversation. */
const ASKS_FOR_SUMMARY =
  /create a detailed summary of|anchored summary|CONTEXT CHECKPOINT COMPACTION|generate the updated <state_snapshot>/i;

/** A call, or the choice of one by what the request says. */
export type Move = ToolCall | ((request: string) => ToolCall);

export class Model {
  /** The calls still to make, one for each request. After the last it says "done". */
  script: Move[] = [];
  /** The JSON text of each request that offered tools; the others ask for titles and the like. */
  requests: string[] = [];
  /** How long it claims that each request was. A high count makes a client compact. */
  tokens = 1;
  /** The call in the script with which it claims, once, that its window is full. */
  fullAt?: ToolCall;
  /** How often it has been asked to summarise. */
  summaries = 0;
  private answered = 0;
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.destroy());
  });

  /** Starts it, and gives its address. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (type: string, content: string, status = 200) => {
      response.writeHead(status, { "content-type": type }).end(content);
    };
    const [path, body] = [request.url ?? "", await text(request)];
    if (request.method !== "POST") {
      send("application/json", "{}", 404);
      return;
    }
    if (/count/i.test(path)) {
      const tokens = Math.ceil(body.length / 4);
      send("application/json", JSON.stringify({ input_tokens: tokens, totalTokens: tokens }));
      return;
    }
    const offersTools = Boolean((JSON.parse(body) as { tools?: unknown[] }).tools?.length);
    const isForSummary = ASKS_FOR_SUMMARY.test(body);
    if (isForSummary) this.summaries++;
    const isOfTurn = offersTools && !isForSummary;
    if (isOfTurn) this.requests.push(body);
    const move = isOfTurn ? this.script.shift() : undefined;
    const call = typeof move === "function" ? move(body) : move;
    const tokens = call && call === this.fullAt ? FULL : this.tokens;
    const events = dialectOf(path)({ id: `call_${++this.answered}`, call, tokens });
    if (path.includes(":generateContent")) {
      send("application/json", JSON.stringify(events[0]));
      return;
    }
    const frames = events.map((event) => {
      if (typeof event === "string") return `data: ${event}\n\n`;
      const name = typeof event.type === "string" ? `event: ${event.type}\n` : "";
      return `${name}data: ${JSON.stringify(event)}\n\n`;
    });
    send("text/event-stream", frames.join(""));
  }
}
