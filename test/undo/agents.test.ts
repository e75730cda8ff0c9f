import { expect, test } from "bun:test";
import { scopeOf } from "../../src/undo/scope.ts";
import { scratch } from "../support/gate.ts";

const { check, verdictOf } = scratch({
  config: { allow: ["."], builtinDenyFloor: false },
  files: { "~/.omp/agent/omp-verdict/copies/a": "" },
});

test.each([
  "omp-verdict undo",
  "omp-verdict undo notes.md",
  "omp-verdict audit",
  "timeout 5 ~/bin/omp-verdict undo 0123456789",
  "bunx omp-verdict undo a",
  "npm exec omp-verdict -- undo a",
  "bun ~/omp-verdict/src/cli/main.ts undo a",
  "sh -c 'omp-verdict $(cat word) a'",
])("an agent is always asked before %s", async (command) => {
  expect((await check(command)).ruling).toMatchObject({ verdict: "ask", stage: "self-protection" });
});

test.each(["omp-verdict doctor", "echo omp-verdict undo"])("%s is no undo", async (command) => {
  expect(await verdictOf(command)).toBe("allow");
});

test.each([
  ["cat ~/.omp/agent/omp-verdict/copies/a"],
  ["rm ~/.omp/agent/omp-verdict/copies/a"],
  ["grep -r key ~/.omp/agent/omp-verdict"],
  ["grep -rh key ~"],
  ["tar cf /tmp/home.tar ~"],
])("the copies are closed to %s", async (command) => {
  expect(await verdictOf(command)).toBe("deny");
});

test("a search of the home is for the judge, since the copies' lines are taken out of it", async () => {
  const home = scratch({ config: { denyPaths: [] } });
  expect(await home.verdictOf("grep -r key ~")).toBe("judge");
  expect(await home.verdictOf("rg --hidden key ~")).toBe("judge");
  expect(await home.verdictOf({ pattern: "key", path: "~" }, "grep")).toBe("judge");
});

test.each([
  ["cp -r other/* .", { path: "notes.md", required: true }],
  ["sqlite3 dev.db 'delete from users'", { path: "dev.db" }],
])("%s has a file kept by name", async (command, kept) => {
  const { check, cwd, workspace } = scratch({
    files: { "notes.md": "a", "other/notes.md": "b", "dev.db": "c" },
  });
  const { named } = await scopeOf((await check(command)).action, workspace);
  expect(named).toContainEqual(expect.objectContaining({ ...kept, path: `${cwd}/${kept.path}` }));
});

test.each(["find . -name a.ts -exec git restore {} +", "git restore **/*.ts"])(
  "%s asks about a file at the top of the tree",
  async (command) => {
    const project = scratch({ tracked: { "a.ts": "a", "src/a.ts": "a" }, files: { "a.ts": "mine" } });
    expect(await project.verdictOf(command)).toBe("ask");
  },
);
