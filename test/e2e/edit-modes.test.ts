import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { read } from "../../scripts/harness/script.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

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
