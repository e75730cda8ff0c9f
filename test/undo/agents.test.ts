import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";

const { check, verdictOf } = scratch({
  config: { allow: ["."], builtinDenyFloor: false },
  files: { "~/.omp/agent/omp-verdict/copies/a": "" },
});

test.each([
  "omp-verdict undo",
  "omp-verdict undo notes.md",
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
  ["grep -r key ~"],
])("the copies are closed to %s", async (command) => {
  expect(await verdictOf(command)).toBe("deny");
});
