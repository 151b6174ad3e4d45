// The tools and the prompt, as the official SDK's client sees them.

import assert from "node:assert/strict";
import { skillText } from "../window/harness/sandbox.ts";
import { type Connection, serverTest } from "./connection.ts";

const DRAFT = {
  action: "create",
  name: "Ship docs",
  description: "Use when publishing the documentation site.",
  content: "1. Run mkdocs gh-deploy.",
};
const REQUEST = { message: "publish the documentation site" };

/** All that the reading tools say about a subject. */
async function everything(agent: Connection, query: string): Promise<string> {
  const replies = [
    await agent.call("skills_list"),
    await agent.call("skills_list", { query }),
    await agent.call("skill_context", { message: query }),
    await agent.refusal("skill_view", { name: `${query} x` }),
  ];
  return replies.join("\n");
}

serverTest("the tools are declared as the clients need them", async (bench) => {
  const { client } = await bench.connect({ args: ["--skills-only"] });
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map((tool) => [tool.name, tool.annotations?.readOnlyHint, tool.inputSchema.required]),
    [
      ["skills_list", true, undefined],
      ["skill_view", true, ["name"]],
      ["skill_context", true, ["message"]],
      ["skill_manage", false, ["action", "name"]],
    ],
  );
  for (const tool of (await (await bench.connect()).client.listTools()).tools) {
    assert.equal(tool._meta?.["anthropic/alwaysLoad"], true);
    assert.equal(tool.annotations?.destructiveHint, false);
    assert.equal(tool.annotations.openWorldHint, false);
    assert.ok(Buffer.byteLength(tool.description ?? "") < 2000);
    assert.doesNotMatch(JSON.stringify(tool.inputSchema), /\$ref|anyOf|oneOf|"null"/);
  }
  const instructions = client.getInstructions() ?? "";
  assert.match(instructions, /multi-step success.*dead end.*correction.*skill_manage/s);
  assert.ok(Buffer.byteLength(instructions) < 2000);
});

serverTest("a draft is absent until approved, and again once disabled", async (bench) => {
  const agent = await bench.connect();
  assert.match(await agent.call("skill_manage", DRAFT), /awaits approval/);
  assert.doesNotMatch(await everything(agent, REQUEST.message), /ship-docs|mkdocs/);
  assert.match(await agent.refusal("skill_view", { name: "ship-docs" }), /pending/);

  bench.cli(["approve", "ship-docs", "--yes"]);
  assert.match(await agent.call("skills_list", { query: REQUEST.message }), /\.\n- ship-docs: Use/);
  assert.match(await agent.call("skill_context", REQUEST), /mkdocs gh-deploy/);
  assert.match(await agent.call("skill_view", { name: "Ship docs" }), /mkdocs gh-deploy/);
  const { source, proposed_by, use_count, injections } = bench.cli(["show", "ship-docs"]);
  assert.deepEqual([source, proposed_by, use_count, injections], ["agent", "Test Agent", 1, 1]);

  bench.cli(["disable", "ship-docs"]);
  assert.doesNotMatch(await everything(agent, REQUEST.message), /ship-docs|mkdocs/);
  assert.match(await agent.refusal("skill_view", { name: "ship-docs" }), /disabled/);
  assert.equal(bench.cli(["show", "ship-docs"]).use_count, 1);
});

serverTest("rejected drafts, pending imports and manual skills are not offered", async (bench) => {
  const agent = await bench.connect();
  await agent.call("skill_manage", DRAFT);
  bench.cli(["reject", "ship-docs", "--reason", "We use Sphinx"]);
  const about = "Use when publishing the documentation site.";
  bench.cli(["import", bench.write(`${bench.home}/theirs.md`, skillText("theirs", "x", about))]);
  bench.write(
    "skills/by-hand.md",
    skillText("by-hand", "x", `${about}\ndisable-model-invocation: true`),
  );
  assert.doesNotMatch(await everything(agent, REQUEST.message), /ship-docs|theirs|by-hand/);
  await agent.refusal("skill_view", { name: "ship-docs" });
  await agent.refusal("skill_view", { name: "theirs" });
  assert.match(await agent.call("skills_list", { query: "use the by-hand skill" }), /by-hand/);
  assert.match(await agent.refusal("skill_view", { name: "by-hand" }), /only when the user names/);
  await agent.call("skill_context", { message: "use the by-hand skill" });
  assert.match(await agent.call("skill_view", { name: "by-hand" }), /Skill `by-hand`/);
  assert.match(await agent.call("skill_manage", DRAFT), /We use Sphinx/);
});

serverTest("every action is a proposal that takes effect on approval", async (bench) => {
  bench.create("a", "one two");
  const agent = await bench.connect();
  const view = () => agent.call("skill_view", { name: "a" });
  const listed = async () => (await agent.call("skills_list")).includes("- a:");
  const approved = async (request: object, state: () => Promise<unknown> = view) => {
    const before = await state();
    assert.match(await agent.call("skill_manage", { name: "a", ...request }), /awaits approval/);
    assert.equal(await state(), before);
    bench.cli(["approve", "a", "--yes"]);
    return String(await state());
  };
  assert.match(await approved({ action: "patch", old_string: "two", new_string: "2" }), /one 2/);
  assert.match(await approved({ action: "edit", content: "three", description: "" }), /three/);
  assert.match(await approved({ action: "rollback", version: "1.0.0" }), /one two/);
  const file_path = "references/api.md";
  assert.match(await approved({ action: "write_file", file_path, file_content: "API" }), /api\.md/);
  assert.equal(await agent.call("skill_view", { name: "a", file_path }), "API");
  assert.doesNotMatch(await approved({ action: "remove_file", file_path }), /api\.md/);
  assert.equal(await approved({ action: "delete" }, listed), "false");
  assert.equal(await approved({ action: "restore" }, listed), "true");
  assert.equal(await approved({ action: "archive" }, listed), "false");
});

serverTest("an error says how to mend the call, and proposes nothing", async (bench) => {
  bench.create("Ship docs", "build build");
  const agent = await bench.connect();
  const name = "ship-docs";
  const cases: [Record<string, unknown>, RegExp][] = [
    [{}, /missing field `action`.*skill_manage\(action: string, name: string/],
    [{ action: "approve", name }, /expected one of `create`/],
    [{ ...DRAFT, name: "New", content: undefined, body: "x" }, /needs content.*Ignored: body/s],
    [{ ...DRAFT, name: "New", description: undefined }, /needs a description/],
    [DRAFT, /already exists: edit or patch/],
    [{ action: "edit", name }, /needs content/],
    [{ action: "edit", name: "ship doc site", content: "x" }, /closest are: ship-docs/],
    [{ action: "archive", name: "nothing" }, /skills_list/],
    [{ action: "patch", name, old_string: "build" }, /needs old_string and new_string/],
    [{ action: "patch", name, old_string: "build", new_string: "" }, /matches 2 times/],
    [{ action: "write_file", name, file_path: "a.md" }, /needs file_content/],
    [{ action: "write_file", name, file_path: "../a.md", file_content: "x" }, /\.\.\/a\.md/],
    [{ action: "rollback", name }, /No rollback snapshot/],
  ];
  for (const [request, advice] of cases) {
    assert.match(await agent.refusal("skill_manage", request), advice);
  }
  assert.deepEqual(bench.pending(), []);
  const outside = { name, file_path: "../debugging-protocol/SKILL.md" };
  assert.match(await agent.refusal("skill_view", outside), /inside the skill/);
  assert.match(await agent.refusal("skill_view", { name, file_path: "a.md" }), /without file_path/);
  assert.match(await agent.refusal("skill_view", { name, page: 2 }), /no page 2/);
  await assert.rejects(agent.call("approve"), /The tools are skills_list/);
});

serverTest("long replies come in pages that lose nothing and count one use", async (bench) => {
  const body = `${"Schritt für Schritt.\n".repeat(900)}${"森".repeat(9000)}\n`;
  bench.create("long", body);
  for (let n = 0; n < 80; n++)
    bench.write(`skills/s${n}.md`, skillText(`s${n}`, "x", "word ".repeat(60)));
  const agent = await bench.connect({ name: "codex-mcp-client" });
  const readAll = async (tool: string, args: object) => {
    let whole = "";
    for (let page = 1; ; page++) {
      const text = await agent.call(tool, { ...args, page });
      assert.ok(Buffer.byteLength(text) <= 10_000);
      whole += text.slice(text.indexOf("\n") + 1, text.lastIndexOf("\n"));
      if (!text.endsWith(`page: ${page + 1}.]`)) return whole;
    }
  };
  assert.ok((await readAll("skill_view", { name: "long" })).endsWith(body));
  assert.equal(bench.cli(["show", "long"]).use_count, 1);
  assert.equal((await readAll("skills_list", {})).match(/^- s\d+:/gm)?.length, 80);
});

serverTest("a client cannot pass for the person", async (bench) => {
  await (await bench.connect({ name: "user" })).call("skill_manage", DRAFT);
  bench.cli(["approve", "ship-docs", "--yes"]);
  assert.equal(bench.cli(["show", "ship-docs"]).proposed_by, "user (MCP client)");
});

serverTest("the learn prompt takes a subject, or none", async (bench) => {
  const { client } = await bench.connect();
  const learn = async (args?: Record<string, string>) =>
    JSON.stringify(await client.getPrompt({ name: "learn", arguments: args }));
  assert.equal((await client.listPrompts()).prompts[0]?.name, "learn");
  assert.match(await learn(), /skill_manage.*no subject: distil the work just done/);
  assert.match(await learn({ target: "our release process" }), /subject: our release process/);
});
