// Sync and sharing, through local repositories. The other machine is driven by the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { type App, skillText, type Stage, until, windowTest } from "./harness/index.ts";
import { choose, edit, expand, goTo, lane, review, row, toast } from "./harness/page.ts";

const STEPS = "1. Build.\n2. Test.\n3. Tag.\n4. Sign.\n5. Upload.";

const line = (app: App) => app.css("aside").role("group", "Sync");
const remote = (app: App, name: string) => app.role("main").role("group", name);

/** A bare repository, and a clone in which somebody works without Mori Skills. */
function repository(stage: Stage) {
  const [url, clone] = [join(stage.root, "remote.git"), join(stage.root, "clone")];
  const run = (cwd: string, ...args: string[]) =>
    execFileSync("git", args, { cwd, env: stage.env, encoding: "utf8", stdio: "pipe" });
  run(stage.root, "init", "--bare", "--initial-branch=main", url);
  run(stage.root, "init", "--initial-branch=main", clone);
  const git = (...args: string[]) => run(url, ...args);
  return {
    url,
    git,
    commits: (branch = "main") => Number(git("rev-list", "--count", branch)),
    push(path: string, text: string, author: string, message: string) {
      stage.write(join(clone, path), text);
      run(clone, "add", ".");
      const identity = ["-c", `user.name=${author}`, "-c", "user.email=a@example.invalid"];
      run(clone, ...identity, "commit", "-m", message);
      run(clone, "push", url, "main");
    },
  };
}

/** A second library that has synced the skill Release to `url`. */
function otherMachine(stage: Stage, url: string) {
  const home = join(stage.root, "other");
  const cli = (...args: string[]) => stage.cli(args, "", { ...stage.env, MORI_SKILLS_HOME: home });
  cli("list");
  const file = join(home, "profiles/default/workspaces/personal/skills/release/SKILL.md");
  stage.write(file, skillText("Release", STEPS));
  cli("remote", "add", "home", url, "--mine");
  cli("sync");
  return cli;
}

/** Lists each run of git by the window, which must be opened afterwards. */
function spyOnGit(stage: Stage): () => string[] {
  const log = stage.write(join(stage.root, "git.log"), "");
  const script = `#!/bin/sh\necho "$*" >> '${log}'\nexec /usr/bin/git "$@"\n`;
  execFileSync("chmod", ["+x", stage.write(join(stage.root, "bin/git"), script)]);
  stage.env.PATH = `${join(stage.root, "bin")}:/usr/bin:/bin`;
  return () => stage.read(log).split("\n").filter(Boolean);
}

const settled = (app: App, text: string) =>
  app.css("aside [aria-label=Sync][aria-busy=false]").text(text).shown();

windowTest(
  "a second machine joins in one step, and then sends changes by itself",
  async (stage) => {
    const { url, git } = repository(stage);
    const other = otherMachine(stage, url);
    stage.cli(["list"]);
    stage.write("skills/notes/SKILL.md", skillText("Notes", "Write them down."));
    const gitRuns = spyOnGit(stage);
    const app = await stage.open();
    await goTo(app, "Sync");
    await app.button("Set up my machines…").click();
    const dialog = app.role("dialog", "Set up my machines");
    await dialog.text("Whoever can push to this repository can change your skills").shown();
    assert.equal(await line(app).count(), 0);
    assert.deepEqual(gitRuns(), []);

    await dialog.role("textbox", "Repository").fill(`file://${url}-typo\n`);
    await dialog.role("alert").text("cannot be reached").shown();
    assert.deepEqual(stage.cli(["remote", "list"]).remotes, []);
    await dialog.role("textbox", "Repository").fill(url);
    await dialog.button("Start syncing").doubleClick(60);
    await remote(app, "home").text("Up to date").shown();
    other("sync");
    assert.match(String(other("show", "notes").body), /Write them down/);

    await goTo(app, "Skills");
    await (await edit(app, "Release")).append("6. Announce.");
    await app.press("Control+s");
    await until("the edit to be pushed", () => git("grep", "-l", "6. Announce", "main"));
    await settled(app, "Up to date");

    other("sync");
    other("patch", "notes", "--old", "down", "--new", "up");
    other("sync");
    await line(app).button("Sync now").hover();
    const fetches = () => gitRuns().filter((run) => run.includes(" fetch ")).length;
    const before = fetches();
    await line(app).button("Sync now").doubleClick(60);
    await toast(app, "Received 1 change").shown();
    await stage.holds("skills/notes/SKILL.md", "Write them up");

    await line(app).button("Up to date").click();
    await remote(app, "home").button("Remove…").click();
    assert.equal(fetches(), before + 1);
    await app.role("dialog").button("Remove").click();
    await line(app).gone();
    assert.ok(stage.exists("skills/release/SKILL.md"));
  },
);

windowTest("offline, an overlap and a rewritten history each say what to do", async (stage) => {
  const { url, git } = repository(stage);
  const other = otherMachine(stage, url);
  stage.cli(["remote", "add", "home", url, "--mine"]);
  stage.cli(["sync"]);
  other("patch", "release", "--old", "Sign.", "--new", "Sign twice.");
  other("sync");
  stage.cli(["patch", "release", "--old", "Sign.", "--new", "Sign once."]);
  renameSync(url, `${url}-away`);
  const app = await stage.open();
  await line(app).button("Sync is offline").click();
  await remote(app, "home").text("Your changes are kept for the next sync").shown();

  const below = app.button("Add a team…");
  const top = () =>
    app.evaluate(() => document.querySelector("button:hover")?.getBoundingClientRect().top);
  await below.hover();
  const restingAt = await top();
  assert.ok(restingAt);
  renameSync(`${url}-away`, url);
  await remote(app, "home").text("Two machines changed the same lines of 'release'").shown();
  assert.equal(await top(), restingAt);

  await remote(app, "home").button("Review").click();
  const item = await review(app, "Release");
  await item.text("From another of your machines").shown();
  await item.css("[aria-disabled=false]").having("Reject").click();
  await settled(app, "Up to date");
  other("sync");
  assert.match(String(other("show", "release").body), /Sign once/);

  const identity = ["-c", "user.name=Ada", "-c", "user.email=a@example.invalid"];
  const squashed = git(...identity, "commit-tree", "-m", "Squash", "main^{tree}");
  git("update-ref", "refs/heads/main", squashed.trim());
  await line(app).button("Up to date").click();
  await app.role("main").button("Sync now").click();
  await line(app).text("Sync needs you").shown();
  await remote(app, "home").text("Its history was rewritten").shown();
  await remote(app, "home").button("Rejoin").click();
  await settled(app, "Up to date");
  assert.match(stage.read("skills/release/SKILL.md"), /Sign once/);
});

windowTest("a team's change shows its commit as text, and takes no focus", async (stage) => {
  const team = repository(stage);
  team.push("skills/deploy/SKILL.md", skillText("deploy", STEPS), "Ada", "Add deploy");
  team.push("drafts/other/SKILL.md", skillText("other", "Not yet."), "Ada", "Add a draft");
  const app = await stage.open();
  await goTo(app, "Sync");
  await app.button("Add a team…").click();
  await app.role("textbox", "Repository").fill(team.url);
  await app.role("textbox", "Folder (optional)").fill("skills\n");
  await remote(app, "team").text("1 to review").shown();
  await remote(app, "team").button("Review").click();
  const added = await review(app, "deploy");
  await added.role("group", "Commit").text("Add deploy").shown();
  await added.css("[aria-disabled=false]").having("Approve").click();
  await settled(app, "Up to date");

  const message = "Use <img src=x> and **two** keys";
  const changed = skillText("deploy", STEPS.replace("Sign.", "Sign twice."));
  team.push("skills/deploy/SKILL.md", changed, "Grace & Co", message);
  await app.role("searchbox").click();
  // A remote that is added on the command line is found, and synced, on return to the window.
  const second = join(stage.root, "second.git");
  team.git("init", "--bare", second);
  stage.cli(["remote", "add", "home", second, "--mine"]);
  await app.evaluate(() => dispatchEvent(new Event("focus")));
  await lane(app).shown();
  await settled(app, "Changes to review");
  assert.equal(await app.evaluate(() => document.activeElement?.ariaLabel), "Search skills");

  const item = await review(app, "deploy");
  await item.text("From team").shown();
  const commit = item.role("group", "Commit");
  await commit.text("Grace & Co").shown();
  await commit.text(message).shown();
  assert.equal(await commit.css("img").count(), 0);
  assert.doesNotMatch(stage.read("skills/deploy/SKILL.md"), /Sign twice/);
});

windowTest("sharing shows the diff and any secret first, and sends once", async (stage) => {
  const team = repository(stage);
  team.push("README.md", "Our skills\n", "Ada", "Start");
  stage.cli(["remote", "add", "team", team.url, "--team", "--folder", "skills"]);
  const token = ["ghp", "Zx81Kq0pLm4Nv7Rt2Wy5Bc9Df3Gh6Jk8Ms1A"].join("_");
  stage.write("skills/release/SKILL.md", skillText("Release", STEPS));
  stage.write("skills/notes/SKILL.md", skillText("Notes", "Write them down."));
  stage.write("skills/login/SKILL.md", skillText("Login", `Use the token ${token}`));
  const app = await stage.open();
  await settled(app, "Up to date");
  const dialog = app.role("dialog", /^Share /);

  await choose(app, (await expand(app, "Release")).button("More actions"), "Share with team");
  await dialog.role("group", "Changes").text("4. Sign.").shown();
  stage.cli(["patch", "release", "--old", "Sign.", "--new", "Sign unseen."]);
  await dialog.button("Share").click();
  await dialog.role("alert").text("has changed since it was shown").shown();
  await dialog.role("group", "Changes").text("Sign unseen.").shown();
  assert.equal(team.commits(), 1);
  await dialog.button("Share").doubleClick(60);
  await toast(app, "Shared “Release” with team").shown();
  assert.equal(team.commits(), 2);
  assert.match(team.git("show", "main:skills/release/SKILL.md"), /Sign unseen/);

  await app.press("Escape");
  for (const name of ["Login", "Notes", "Release"]) await row(app, name).role("checkbox").click();
  await choose(app, app.role("toolbar").button("Share"), "Share with team");
  await dialog.text("what looks like 1 secret").shown();
  await dialog.text("The team already has 1 of these").shown();
  assert.ok(await dialog.button("Share").attribute("disabled"));
  await dialog.role("checkbox").click();

  const hook = "#!/bin/sh\ngrep -q refs/heads/main && echo protected && exit 1\nexit 0\n";
  execFileSync("chmod", ["+x", stage.write(join(team.url, "hooks/pre-receive"), hook)]);
  await dialog.button("Share").click();
  await dialog.role("alert").text("refused the push").shown();
  await dialog.role("tab", "For a pull request").click();
  await dialog.role("textbox", "New branch").fill("two-more\n");
  await toast(app, "Sent 2 skills to the branch two-more").shown();
  assert.deepEqual([team.commits(), team.commits("two-more")], [2, 3]);
  assert.match(team.git("show", "two-more:skills/notes/SKILL.md"), /Write them down/);
  await settled(app, "Up to date");
});

windowTest("a share that could not be sent is withdrawn in the team's row", async (stage) => {
  const team = repository(stage);
  team.push("README.md", "Our skills\n", "Ada", "Start");
  stage.cli(["remote", "add", "team", team.url, "--team"]);
  stage.write("skills/release/SKILL.md", skillText("Release", STEPS));
  stage.cli(["share", "release", "--with", "team"]);
  renameSync(team.url, `${team.url}.away`);
  const app = await stage.open();
  await line(app).button("Sync is offline").click();
  await remote(app, "team").text("not sent yet: release").shown();
  await remote(app, "team").button("Withdraw").doubleClick(60);
  await toast(app, "will not get release").shown();
  await remote(app, "team").button("Withdraw").gone();
  renameSync(`${team.url}.away`, team.url);
  stage.cli(["sync"]);
  assert.equal(team.commits(), 1);
});

windowTest("a remote that never answers holds up neither Remove nor closing", async (stage) => {
  const open = new Set<Socket>();
  const server = createServer((socket) => {
    open.add(socket.resume().on("close", () => open.delete(socket)));
    socket.on("error", () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `git://127.0.0.1:${(server.address() as AddressInfo).port}`;
  stage.cli(["remote", "add", "first", `${url}/first.git`, "--mine"]);
  stage.cli(["remote", "add", "second", `${url}/second.git`, "--team"]);
  const app = await stage.open();
  await until("git to call", () => open.size === 1);
  const [first] = open;

  await line(app).button("Not synced yet").click();
  await remote(app, "first").button("Remove…").click();
  await app.role("dialog").button("Remove").click();
  await remote(app, "first").gone();
  await until("git to call the other", () => first?.closed && open.size === 1);
  await app.close();
  await until("git to hang up", () => open.size === 0);
  server.close();
});

windowTest(
  "a library in a synced folder says so, and the person has the last word",
  async (stage) => {
    mkdirSync(join(stage.root, ".stfolder"));
    const chosen = () =>
      (JSON.parse(stage.read(join(stage.library, "settings.json"))) as { shared?: boolean }).shared;
    const app = await stage.open();
    await goTo(app, "Settings");
    const setting = app.role("group", "Kept in git, Dropbox or Syncthing");
    await setting.text("Found Syncthing").shown();
    await setting.role("tab", "No").click();
    await setting.text("conflicts are possible").shown();
    assert.equal(chosen(), false);
    await setting.role("tab", "Detect").click();
    await setting.text("conflicts are possible").gone();
    assert.equal(chosen() ?? null, null);
  },
);

windowTest("a workspace whose folders are on another machine says so", async (stage) => {
  const { url } = repository(stage);
  const other = otherMachine(stage, url);
  other("workspace", "create", "Client A");
  other("assign", stage.home, "Client A");
  other("sync");
  stage.cli(["remote", "add", "home", url, "--mine"]);
  stage.cli(["sync"]);
  const app = await stage.open();
  await goTo(app, "Connections");
  await app.text("Not used here: its folders are on another machine").shown();
  await app.button("Choose its folder…").shown();
});
