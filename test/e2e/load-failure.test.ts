import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { write } from "../../scripts/harness/script.ts";

const scripts = { main: [[write("made", "text", "call")]], idle: [] };

test("with a dependency missing, calls are blocked and the cause is named, even without the latch's own entry", async () => {
  await using sandbox = await Sandbox.create({ scripts, link: false });
  rmSync(join(sandbox.plugin, "node_modules"));
  const run = await sandbox.print("main", "--extension", join(sandbox.plugin, "src/index.ts"));

  expect(sandbox.has("made")).toBe(false);
  expect(sandbox.model.results.get("call")).toContain("the permission gate did not load");
  expect(run.stderr).toMatch(/omp-verdict did not load, so it blocks every call: .*(package|module)/);
  expect(run.exitCode).toBe(3);
});

test("when the part that loads late is broken, calls are blocked, and even a run without one fails", async () => {
  await using sandbox = await Sandbox.create({ scripts });
  sandbox.write(join(sandbox.plugin, "src/shell/analyse.ts"), "export default (");
  const runs = [
    await sandbox.print("main"),
    await sandbox.print("main", "--no-auto-mode"),
    await sandbox.print("idle"),
    await sandbox.rpc("main"),
  ];

  expect(sandbox.has("made")).toBe(false);
  expect(sandbox.model.results.get("call")).toContain("the permission gate did not load");
  for (const { stderr, exitCode } of runs) {
    expect(stderr).toContain("did not load, so it blocks every call");
    expect(exitCode).toBe(3);
  }
});

test("when the entry itself cannot be parsed, the latch blocks", async () => {
  await using sandbox = await Sandbox.create({ scripts });
  sandbox.write(join(sandbox.plugin, "src/index.ts"), "export default (");
  const run = await sandbox.print("main");
  const idle = await sandbox.print("idle");

  expect(sandbox.has("made")).toBe(false);
  expect(sandbox.model.results.get("call")).toStartWith("BLOCKED by omp-verdict (fail-closed)");
  expect([run.exitCode, idle.exitCode]).toEqual([3, 3]);
});
