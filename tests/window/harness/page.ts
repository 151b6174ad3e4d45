// The parts of the Skills page, and the steps that many tests take in it.

import type { App } from "./app.ts";
import type { Locator } from "./locator.ts";

export const lane = (app: App) => app.role("region", "Awaiting your approval");

export const row = (app: App, name: string) => app.role("list", "Catalog").role("article", name);

export const toast = (app: App, text: string | RegExp) =>
  app.role("region", "Notifications").css("[role]").having(text);

/** Opens a menu and picks from it. */
export async function choose(app: App, menu: Locator, item: string | RegExp): Promise<void> {
  await menu.click();
  await app.role("menu").css("button").having(item).click();
}

/** The views that are tabs, by their entry in the sidebar. */
const TABS = {
  Sources: ["Import", "Packs", "Sync"],
  Agents: ["Connections", "Publish"],
  Upkeep: ["Activity", "Tidy up", "Archive", "Rejected"],
};

/** Opens an entry of the sidebar, or a tab by way of its entry. */
export async function goTo(app: App, view: string): Promise<void> {
  const [entry] = Object.entries(TABS).find(([, tabs]) => tabs.includes(view)) ?? [];
  await app
    .role("navigation", "Views")
    .button(new RegExp(`^${entry ?? view}`))
    .click();
  if (entry) await app.role("tablist", entry).role("tab", view).click();
}

export async function switchTo(app: App, workspace: string): Promise<void> {
  await choose(app, app.button(/^Workspace: /), workspace);
  await app.button(`Workspace: ${workspace}`).shown();
}

/** Expands a skill's row, unless it is open already. */
export async function expand(app: App, name: string): Promise<Locator> {
  const summary = row(app, name).css("button[aria-expanded]");
  if ((await summary.attribute("aria-expanded")) === "false") await summary.click();
  return row(app, name);
}

/** Opens a skill's editor and gives the procedure's text box. */
export async function edit(app: App, name: string): Promise<Locator> {
  const skill = await expand(app, name);
  const editor = skill.role("textbox", "Procedure");
  await skill
    .css("button, [role=form]")
    .having(/Edit|editing|Save as/)
    .shown();
  if ((await skill.role("form").count()) === 0)
    await skill.button(/^(Edit|Continue editing)$/).click();
  await editor.shown();
  return editor;
}

/** Shows a pending item in the lane. */
export async function review(app: App, name: string): Promise<Locator> {
  const item = lane(app).role("article", name);
  await lane(app).text(name).shown();
  if ((await item.count()) === 0)
    await lane(app).role("list", "Awaiting approval").text(name).click();
  await item.role("tabpanel").shown();
  return item;
}

/** The item on show in the lane, once it takes a verdict. */
export async function shownItem(app: App): Promise<Locator> {
  const item = lane(app).role("article");
  await item.css("[aria-disabled=false]").shown();
  return item;
}

export async function importFolder(app: App): Promise<void> {
  await choose(app, app.role("main").button("Import"), "Import a folder");
}
