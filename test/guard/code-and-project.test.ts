import { afterEach, beforeEach, expect, test } from "bun:test";
import { existsSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Stamp } from "../../shared/stamp.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";
import { startedGuard, stores } from "../support/guard.ts";
import { eventually } from "../support/store.ts";

const ORIGINAL = "export default 1;\n";
let machine: ReturnType<typeof scratchMachine>;
let entry: string;

beforeEach(() => {
  machine = scratchMachine();
  entry = join(machine.packageRoot, "src/index.ts");
});

afterEach(async () => {
  await stores.cleanUp();
  removeMachines();
});

/** The verdict on the call after one that made this change. */
async function after(change, options) {
  const { check, guard } = await startedGuard(machine, options);
  expect(await check()).toBeUndefined();
  change();
  guard.callEnded(machine.project);
  return check();
}

test("installed code is saved, restored, and locks", async () => {
  const added = join(machine.packageRoot, "src/node_modules/zod/index.js");
  const ruling = await after(() => {
    put(entry, "export default 2;\n");
    put(added, "");
    rmSync(join(machine.packageRoot, "package.json"));
  });
  expect(ruling).toMatchObject({ verdict: "deny", origin: "tamper" });
  expect([readFileSync(entry, "utf8"), existsSync(added)]).toEqual([ORIGINAL, false]);
  expect(existsSync(join(machine.packageRoot, "package.json"))).toBe(true);
  const saved = /saved in (.*?)\. /.exec(machine.warnings[0])[1];
  expect(readFileSync(join(saved, "src/index.ts"), "utf8")).toBe("export default 2;\n");
});

/** A guard whose store has told it that nothing moves. */
async function settledGuard() {
  const omp = await startedGuard(machine);
  const stamp = new Stamp(put(entry, ORIGINAL));
  await eventually(() => !stamp.moved());
  for (let round = 0; round < 3; round++) {
    omp.guard.callEnded(machine.project);
    expect(await omp.check()).toBeUndefined();
  }
  return omp;
}

test.each([
  ["up", () => {}],
  ["stopped", (store) => store.actor.stop()],
  ["restarting", (store) => store.actor.restart()],
])("a change to long-settled code is noticed with the store %s", async (_state, disturb) => {
  const { check, guard, store } = await settledGuard();
  put(entry, "export default 2;\n");
  disturb(store);
  guard.callEnded(machine.project);
  expect(await check()).toMatchObject({ origin: "tamper" });
});

test("a sweep that began before a call ended does not answer for it", async () => {
  const { check, guard, store } = await settledGuard();
  const [marked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const markOf = store.markOf.bind(store);
  store.markOf = async (paths) => {
    const mark = await markOf(paths);
    marked.resolve();
    await released.promise;
    return mark;
  };
  guard.callEnded(machine.project);
  await marked.promise;
  put(entry, "export default 2;\n");
  guard.callEnded(machine.project);
  const ruling = check();
  released.resolve();
  expect(await ruling).toMatchObject({ origin: "tamper" });
});

test("code in a checkout locks, and is not overwritten", async () => {
  put(join(machine.packageRoot, ".git/HEAD"), "");
  expect((await after(() => put(entry, "mine"))).reason).toContain("src/index.ts");
  expect(readFileSync(entry, "utf8")).toBe("mine");
});

test("whoever works in the checkout may change it", async () => {
  put(join(machine.packageRoot, ".git/HEAD"), "");
  expect(await after(() => put(entry, "mine"), { project: machine.packageRoot })).toBeUndefined();
});

test("the same bytes again, or an editor's swap file, are no change", async () => {
  const swapFile = join(machine.packageRoot, "src/.index.ts.swp");
  expect(await after(() => put(entry, ORIGINAL) && put(swapFile, ""))).toBeUndefined();
});

test("a stamp sees a change that keeps the size and the modification time", async () => {
  const stamp = new Stamp(entry);
  await eventually(() => !stamp.moved());
  const { atime, mtime } = statSync(entry);
  utimesSync(put(entry, "export default 2;\n"), atime, mtime);
  expect(stamp.moved()).toBe(true);
});

test("a project file that would drop the gate is reported when it appears, once", async () => {
  const { check, guard, settings } = await startedGuard(machine);
  await check();
  const path = put(join(machine.project, ".omp/plugin-overrides.json"), { disabled: ["omp-verdict"] });
  guard.callEnded(machine.project);
  await eventually(() => machine.warnings.length > 0);
  guard.callEnded(machine.project);
  expect([await check(), settings().ownFiles.droppedBy]).toEqual([undefined, path]);
  expect(machine.warnings).toEqual([expect.stringContaining(path)]);

  rmSync(path);
  guard.callEnded(machine.project);
  expect([await check(), settings().ownFiles.droppedBy]).toEqual([undefined, undefined]);
});

test("a team policy tightens at once, and keeps its force when loosened, broken or removed", async () => {
  const { check, settings } = await startedGuard(machine);
  const inForce = async () => {
    expect(await check()).toBeUndefined();
    return settings().rules.map(({ tool, verdict }) => `${verdict} ${tool}`);
  };
  expect(await inForce()).toEqual([]);
  put(machine.teamPolicy, "rules: [{tool: a, verdict: deny}]");
  expect(await inForce()).toEqual(["deny a"]);
  put(machine.teamPolicy, "rules: [{tool: a, verdict: ask}]");
  expect(await inForce()).toEqual(["ask a", "deny a"]);
  put(machine.teamPolicy, "rules: [");
  expect([await inForce(), settings().broken]).toEqual([["ask a", "deny a"], expect.any(String)]);
  rmSync(machine.teamPolicy);
  expect([await inForce(), settings().broken]).toEqual([["ask a", "deny a"], undefined]);
  expect(machine.warnings[0]).toContain("holds until omp restarts");
});
