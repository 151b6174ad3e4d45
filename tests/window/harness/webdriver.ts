// The little of the WebDriver protocol that the tests need.

import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

export const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export type ElementReference = Record<typeof ELEMENT, string>;

const KEYS: Record<string, string> = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  Space: " ",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017",
};

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function request<T>(url: string, body?: object): Promise<T> {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(url, { ...post, signal: AbortSignal.timeout(120_000) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(JSON.stringify(value));
  return value;
}

export class Session {
  constructor(private readonly url: string) {}

  send<T>(path: string, body?: object): Promise<T> {
    return request<T>(`${this.url}/${path}`, body);
  }

  /** Runs a function in the page. It sees its arguments, but nothing else of the test. */
  evaluate<A extends unknown[], R>(script: (...args: A) => R, ...args: A): Promise<Awaited<R>> {
    // tsx wraps inner functions in calls to `__name`.
    const source = `const __name = (f) => f; return (${script.toString()})(...arguments);`;
    return this.send("execute/sync", { script: source, args });
  }

  async point(...actions: object[]): Promise<void> {
    await this.send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Presses chords such as "Control+s" or "Escape", one after another. */
  async press(...chords: string[]): Promise<void> {
    const actions = chords.flatMap((chord) => {
      const keys = chord.split(/\+(?=.)/).map((key) => KEYS[key] ?? key);
      return [
        ...keys.map((value) => ({ type: "keyDown", value })),
        ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
      ];
    });
    await this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }
}
