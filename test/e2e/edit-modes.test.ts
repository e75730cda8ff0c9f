import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { play, read } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { JUDGE_ONLY } from "../support/omp.ts";
import { Terminal, terminalTest } from "../support/terminal.ts";

/** The inputs that turn "old" into "new". omp has changed its sloppy syntax, and takes one of the two. */
const MODES = {
  hashline: (_path, header) => [{ input: `${header}\nPUT 1.=1:\n+new` }],
  apply_patch: (path) => [
    { input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-old\n+new\n*** End Patch` },
  ],
  patch: (path) => [{ path, edits: [{ op: "update", diff: "@@\n-old\n+new" }] }],
  replace: (path) => [{ path, old_string: "old", new_string: "new" }],
  sloppy: (path) => [
    { input: `<SM:EDIT path="${path}">\n<SM:FIND>\nold\n</SM:FIND>\n<SM:PUT>\nnew\n</SM:PUT>` },
    { input: `*** Edit File: ${path}\n*** Find\nold\n*** Replace\nnew` },
  ],
};

test.each(Object.keys(MODES))("an edit in %s mode runs, unless a rule refuses its file", async (mode) => {
  const edit = (path) => () => {
    const header = /\[.*#\w{4}\]/.exec(sandbox.model.results.get(`read-${path}`))?.[0];
    return MODES[mode](path, header).map((input, index) => ({ tool: "edit", input, id: `${path}-${index}` }));
  };
  const paths = ["free", "frozen"];
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    ompSettings: { edit: { mode } },
    files: {
      free: "old\n",
      frozen: "old\n",
      ".omp/verdict.yaml": "rules:\n  - { path: frozen, access: write, verdict: deny }\n",
    },
    scripts: { main: [paths.map((path) => read(path, `read-${path}`)), ...paths.map(edit)] },
  });
  const { stderr } = await sandbox.print("main");
  const { results } = sandbox.model;

  expect([sandbox.read("free"), sandbox.read("frozen")], results.get("free-0")).toEqual(["new\n", "old\n"]);
  expect(results.get("frozen-0")).toContain("a policy rule");
  expect(stderr).not.toContain("another input");
});

terminalTest.each(Object.keys(MODES))("the dialog for an edit in %s mode shows its diff", async (mode) => {
  const edit = () => {
    const header = /\[.*#\w{4}\]/.exec(sandbox.model.results.get("read"))?.[0];
    const takesTags = JSON.stringify(sandbox.model.requests).includes("<SM:EDIT");
    return [{ tool: "edit", input: MODES[mode]("asked", header).at(takesTags ? 0 : -1), id: "edit" }];
  };
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    ompSettings: { edit: { mode } },
    files: {
      asked: "old\nkept\n",
      ".omp/verdict.yaml": "rules:\n  - { path: asked, access: write, verdict: ask }\n",
    },
    scripts: { main: [[read("asked", "read")], edit] },
  });
  await using terminal = await Terminal.open(sandbox, { args: [play("main")] });

  expect(await terminal.sees("Allow once")).toMatch(/▌ -1\|old .*\n.*▌ \+1\|new .*\n.*▌ {2}2\|kept/);
  expect(sandbox.read("asked")).toBe("old\nkept\n");
  await terminal.choose("Allow once");
  await until(() => sandbox.model.results.get("edit"));
  expect(sandbox.read("asked")).toBe("new\nkept\n");
});
