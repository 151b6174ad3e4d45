// The sidebar's entries, and the tabs within them.

import assert from "node:assert/strict";
import { type App, until, windowTest } from "./harness/index.ts";
import { goTo } from "./harness/page.ts";

const texts = (app: App, selector: string) =>
  app.evaluate(
    (css) =>
      [...document.querySelectorAll(css)].map((it) => it.textContent.replace(/\s+/g, " ").trim()),
    selector,
  );

/** Waits until the sidebar, the page's one title and the chosen tab all agree. */
async function isAt(app: App, entry: string, ...tab: string[]): Promise<void> {
  const marks = "nav [aria-current], h1, h1 + [role=tablist] [aria-selected=true]";
  const wanted = [entry, entry, ...tab].join();
  await until(wanted, async () => (await texts(app, marks)).join() === wanted);
}

windowTest("seven entries lead to every view, by pointer and by keyboard", async (stage) => {
  const app = await stage.open();
  await goTo(app, "Skills");
  const entries = ["Skills", "Messages", "Learning", "Sources", "Agents", "Upkeep", "Settings"];
  assert.deepEqual(await texts(app, "nav > *"), entries);

  const firstTabs = [[], [], ["Lessons 0"], ["Import"], ["Connections"], ["Activity"], []];
  for (const [index, entry] of entries.entries()) {
    await app.press(`Control+${index + 1}`);
    await isAt(app, entry, ...(firstTabs[index] ?? []));
  }

  await goTo(app, "Packs");
  await app.text("No packs yet").shown();
  await app.press("ArrowRight");
  await app.role("region", "My machines").shown();
  assert.deepEqual(await texts(app, ":focus"), ["Sync"]);
  await app.press("]");
  await isAt(app, "Sources", "Import");
  await app.press("[");
  await isAt(app, "Sources", "Sync");

  await goTo(app, "Settings");
  await goTo(app, "Sources");
  await isAt(app, "Sources", "Sync");

  await app.press("?");
  await app.role("dialog").text("1…7").shown();
  await app.press("Control+1", "Escape");
  await isAt(app, "Sources", "Sync");
});

windowTest("in the smallest window, tabs stay in place and every view fits", async (stage) => {
  const app = await stage.open({ width: 720, height: 480 });
  const views = {
    Learning: { Lessons: "No lessons yet", Playbooks: "No playbooks yet", Facts: "No facts yet" },
    Sources: { Import: "From your agents", Packs: "No packs yet", Sync: "My machines" },
    Agents: { Connections: "On this computer", Publish: "In every project" },
    Upkeep: {
      Activity: "Reviews",
      "Tidy up": "Never used",
      Archive: "The archive is empty",
      Rejected: "Nothing was rejected",
    },
  };
  for (const [entry, tabs] of Object.entries(views)) {
    const layouts = new Set<string>();
    await goTo(app, entry);
    for (const [tab, text] of Object.entries(tabs)) {
      await app.role("tab", new RegExp(`^${tab}`)).click();
      await app.role("main").text(text).shown();
      const { boxes, overflow } = await app.evaluate(() => ({
        boxes: JSON.stringify(
          [...document.querySelectorAll("[role=tab]")].map((it) => it.getBoundingClientRect()),
        ),
        overflow: [...document.querySelectorAll("main :is(button, input)")]
          .filter((it) => it.getBoundingClientRect().right > innerWidth)
          .map((it) => it.outerHTML),
      }));
      assert.deepEqual(overflow, []);
      layouts.add(boxes);
    }
    assert.equal(layouts.size, 1, `the tabs of ${entry} moved`);
  }
});
