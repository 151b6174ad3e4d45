// A description of an element, looked up afresh for each action, which waits until it can be done.

import { setTimeout as sleep } from "node:timers/promises";
import { endGuard, guardClick } from "./aim.ts";
import { type Pattern, query, type Step } from "./query.ts";
import { until } from "./wait.ts";
import { ELEMENT, type ElementReference, type Session } from "./webdriver.ts";

/** The page drops a click that follows another, or a change under the pointer, sooner than this. */
const REACTION_MS = 550;

function pattern(text: string | RegExp): Pattern {
  return typeof text === "string" ? text : { source: text.source, flags: text.flags };
}

export class Locator {
  constructor(
    protected readonly session: Session,
    private readonly steps: Step[] = [],
  ) {}

  /** Elements below this one with an ARIA role and, if given, exactly this accessible name. */
  role(role: string, name?: string | RegExp): Locator {
    return this.narrowed(name === undefined ? { role } : { role, name: pattern(name) });
  }

  button(name: string | RegExp): Locator {
    return this.role("button", name);
  }

  /** The innermost elements below this one that hold the text. */
  text(text: string | RegExp): Locator {
    return this.narrowed({ text: pattern(text) });
  }

  css(css: string): Locator {
    return this.narrowed({ css });
  }

  /** Those of these elements that hold the text. */
  having(text: string | RegExp): Locator {
    return this.narrowed({ having: pattern(text) });
  }

  nth(nth: number): Locator {
    return this.narrowed({ nth });
  }

  async count(): Promise<number> {
    return (await this.all()).length;
  }

  async shown(): Promise<void> {
    await until(this.toString(), async () => (await this.count()) > 0);
  }

  async gone(): Promise<void> {
    await until(`${this.toString()} to go`, async () => (await this.count()) === 0);
  }

  async click(): Promise<void> {
    await this.act(async (element, reference) => {
      if (!(await this.session.send<boolean>(`${element}/enabled`)))
        throw new Error("it is disabled");
      await this.session.evaluate(guardClick, reference);
      let fate: ReturnType<typeof endGuard>;
      try {
        await this.session.send(`${element}/click`, {});
      } finally {
        fate = await this.session.evaluate(endGuard);
      }
      if (fate === "landed") return;
      await sleep(REACTION_MS);
      throw new Error(`the click was ${fate}`);
    });
  }

  /** Rests the pointer on the element. */
  async hover(): Promise<void> {
    await this.act((_, origin) => this.session.point({ type: "pointerMove", origin, x: 0, y: 0 }));
    await sleep(REACTION_MS);
  }

  /** Clicks twice in one place, whatever is there by the second time. */
  async doubleClick(gapMs: number): Promise<void> {
    const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await this.hover();
    await this.session.point(...click, { type: "pause", duration: gapMs }, ...click);
  }

  /** Clicks into a field or an editor and types at the end of its text. */
  async append(text: string): Promise<void> {
    await this.click();
    await this.session.press("Control+End", ...keystrokes(text));
  }

  /** Clicks into a field or an editor and types over its text. */
  async fill(text: string): Promise<void> {
    await this.click();
    await this.session.press("Control+a", "Backspace", ...keystrokes(text));
  }

  /** The text on screen, or a field's value. */
  async read(): Promise<string> {
    return until(this.toString(), async () => {
      const [element] = await this.all();
      const content = (found: unknown) =>
        (found as HTMLElement).matches("input, textarea, select")
          ? (found as HTMLInputElement).value
          : (found as HTMLElement).innerText;
      return element && this.session.evaluate(content, element);
    });
  }

  attribute(name: string): Promise<string | null> {
    return this.act((element) => this.session.send(`${element}/attribute/${name}`));
  }

  toString(): string {
    return this.steps.map((step) => JSON.stringify(step)).join(" > ");
  }

  private narrowed(step: Step): Locator {
    return new Locator(this.session, [...this.steps, step]);
  }

  private async all(): Promise<ElementReference[]> {
    return (await this.session.evaluate(query, this.steps)) as unknown as ElementReference[];
  }

  /** Acts on the first match, again if the page replaced or covered it meanwhile. */
  private async act<T>(
    action: (element: string, reference: ElementReference) => Promise<T>,
  ): Promise<T> {
    const done = await until(this.toString(), async () => {
      const [element] = await this.all();
      return element && { result: await action(`element/${element[ELEMENT]}`, element) };
    });
    return done.result;
  }
}

function keystrokes(text: string): string[] {
  return Array.from(text, (character) => (character === "\n" ? "Enter" : character));
}
