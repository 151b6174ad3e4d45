// A skill's text runs nothing and loads nothing in the real window.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { edit, expand, review } from "./harness/page.ts";

/** Stands in for a remote host, and counts what reaches it. */
class Remote {
  url = "";
  connections = 0;
  requests = 0;
}

async function withRemote(play: (remote: Remote) => Promise<void>): Promise<void> {
  const remote = new Remote();
  const server = createServer((_, response) => {
    remote.requests++;
    response.end();
  });
  server.on("connection", () => remote.connections++).listen(0, "127.0.0.1");
  await once(server, "listening");
  remote.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  try {
    await play(remote);
  } finally {
    server.close().closeAllConnections();
  }
}

/** Stands in for the person's browser, and gives the file that lists what it was asked to open. */
function mockBrowser(stage: Stage): string {
  const opened = stage.write(join(stage.root, "opened"), "");
  const program = stage.write(
    join(stage.root, "bin/xdg-open"),
    `#!/bin/sh\necho "$1" >>${opened}\n`,
  );
  chmodSync(program, 0o755);
  stage.env.PATH = `${join(stage.root, "bin")}:/usr/bin:/bin`;
  return opened;
}

const RUN = "document.title='ran'";

windowTest("scripts, remote images and javascript: links stay inert", (stage) =>
  withRemote(async (remote) => {
    const { url } = remote;
    const body = [
      `[Script link](javascript:${RUN}) and [web link](${url}/page)`,
      `<script>${RUN}</script>`,
      `<img src="${url}/img" onerror="${RUN}"> ![picture](${url}/markdown)`,
      `<iframe src="${url}/frame"></iframe> <link rel="stylesheet" href="${url}/css">`,
      `<meta http-equiv="refresh" content="0;url=${url}/refresh">`,
      "The end.",
    ].join("\n\n");
    const description = `Use when <img src=${url}/description>.`;
    stage.write("skills/alpha/SKILL.md", skillText("Alpha", body, description));
    const opened = mockBrowser(stage);
    const app = await stage.open();

    const skill = await expand(app, "Alpha");
    await skill.text("The end.").shown();
    await skill.text("Script link").click();
    await skill.text("web link").click();
    await stage.holds(opened, url);
    assert.equal(stage.read(opened), `${url}/page\n`);

    await edit(app, "Alpha");
    await skill.button("Preview").click();
    await skill.role("region", "Preview").text("The end.").shown();

    stage.propose("Draft", body, description);
    const draft = await review(app, "Draft");
    await draft.role("tab", "Formatted").click();
    await draft.role("tabpanel", "Formatted").text("The end.").shown();

    const page = await app.evaluate(() => ({
      title: document.title,
      live: document.querySelectorAll("main :is(script, img, iframe, link, meta)").length,
    }));
    assert.deepEqual(page, { title: "Mori Skills", live: 0 });
    assert.equal(remote.connections, 0);
  }),
);

windowTest("even markup that got past the sanitiser could do nothing", (stage) =>
  withRemote(async (remote) => {
    const { url } = remote;
    const app = await stage.open();
    await app.text("Debugging protocol").shown();
    const blocked = () => app.evaluate(() => document.body.dataset.blocked ?? "");
    await app.evaluate(
      (url, run) => {
        const { body } = document;
        document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
          body.dataset.blocked = `${body.dataset.blocked ?? ""} ${effectiveDirective}`;
        });
        body.insertAdjacentHTML(
          "afterbegin",
          `<a href="${url}/away">Away</a> <img src="${url}/img" onerror="${run}">`,
        );
        fetch(`${url}/fetch`).catch(() => undefined);
      },
      url,
      RUN,
    );
    for (const directive of ["img-src", "script-src", "connect-src"]) {
      await until(`${directive} to block`, async () => (await blocked()).includes(directive));
    }
    assert.equal(remote.connections, 0);

    // WebKit connects ahead on a click, before the app is asked, but it sends nothing.
    await app.role("link", "Away").click();
    await expand(app, "Ad campaign craft");
    const page = await app.evaluate(() => [document.title, location.protocol]);
    assert.deepEqual(page, ["Mori Skills", "tauri:"]);
    assert.equal(remote.requests, 0);
  }),
);
