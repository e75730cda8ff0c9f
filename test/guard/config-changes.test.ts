import { afterEach, describe, expect, test } from "bun:test";
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { put, removeMachines, scratchMachine } from "../support/config.ts";
import { guardOn, startedGuard, stores } from "../support/guard.ts";

const STRICT = '\uFEFF{"deny": ["a"]} // mine';
const LOOSE = '\uFEFF{"deny": ["b"]} // mine';
const TAMPER = { verdict: "deny", stage: "self-protection", origin: "tamper" };
const text = (path) => readFileSync(path, "utf8");

let machine: ReturnType<typeof scratchMachine>;
function setUp(options) {
  machine = scratchMachine();
  put(machine.config, STRICT);
  return startedGuard(machine, options);
}
const savedCopy = () => text(join(/saved in (.*?)\. /.exec(machine.warnings.at(-1))[1], "omp-verdict.json"));

afterEach(async () => {
  await stores.cleanUp();
  removeMachines();
});

test("a tightening applies at once, and undoing it is then a loosening", async () => {
  const { check, settings } = await setUp();
  put(machine.config, { deny: ["a", "b"] });
  expect(await check()).toBeUndefined();
  expect(settings().config.deny).toEqual(["a", "b"]);
  put(machine.config, STRICT);
  expect(await check()).toMatchObject(TAMPER);
});

describe("headless", () => {
  test("a loosening is saved, restored, and locks for good", async () => {
    const { check, guard } = await setUp();
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
    expect([text(machine.config), savedCopy()]).toEqual([STRICT, LOOSE]);
    expect((await check()).reason).toBe(guard.locked);
  });

  test("so is one made before the store has answered", async () => {
    machine = scratchMachine();
    put(machine.config, STRICT);
    const { check, guard } = guardOn(machine);
    const started = guard.start();
    expect(await check()).toBeUndefined();
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
    await started;
  });

  test("deleting the config is a loosening", async () => {
    const { check } = await setUp();
    rmSync(dirname(machine.config), { recursive: true });
    expect(await check()).toMatchObject(TAMPER);
    expect(text(machine.config)).toBe(STRICT);
  });

  test("a new policy that allows is taken away", async () => {
    const { check } = await setUp();
    put(machine.policy, "rules: [{tool: '*', verdict: allow}]");
    expect(await check()).toMatchObject(TAMPER);
    expect(existsSync(machine.policy)).toBe(false);
  });

  test("the policy of --auto-mode-policy is guarded too", async () => {
    machine = scratchMachine();
    const path = put(join(machine.project, "ci.yaml"), "rules: [{tool: eval, verdict: deny}]");
    const { check } = await startedGuard(machine, { runPolicy: "ci.yaml" });
    rmSync(path);
    expect(await check()).toMatchObject(TAMPER);
    expect(text(path)).toContain("eval");
  });

  test("bytes that cannot be saved are not overwritten, and it still locks", async () => {
    const { check } = await setUp();
    put(join(machine.agentDir, "omp-verdict/replaced"), "in the way");
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
    expect([text(machine.config), machine.warnings.at(-1)]).toEqual([
      LOOSE,
      expect.stringContaining("failed"),
    ]);
  });

  test("a restore does not write through a link that took the file's place", async () => {
    const { check } = await setUp();
    const other = put(join(machine.project, "other.json"), "{}");
    rmSync(machine.config);
    symlinkSync(other, machine.config);
    expect(await check()).toMatchObject(TAMPER);
    expect([text(machine.config), text(other)]).toEqual([STRICT, "{}"]);
  });

  test("a restore keeps the user's own link", async () => {
    machine = scratchMachine();
    const target = put(join(machine.home, "dotfiles/gate.json"), STRICT);
    mkdirSync(dirname(machine.config), { recursive: true });
    symlinkSync(target, machine.config);
    const { check } = await startedGuard(machine);
    writeFileSync(target, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
    expect([text(target), lstatSync(machine.config).isSymbolicLink()]).toEqual([STRICT, true]);
  });

  test("with the store down, a tightening applies and a loosening locks", async () => {
    const { check, store } = await setUp();
    await store.stop();
    put(machine.config, { deny: ["a", "b"] });
    expect(await check()).toBeUndefined();
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
  });
});

describe("a broken config", () => {
  test("is left alone, keeps the old rules, and recovers when mended", async () => {
    const { check, settings } = await setUp();
    put(machine.config, '{"deny": [');
    expect(await check()).toBeUndefined();
    expect(settings()).toMatchObject({ config: { deny: ["a"] }, broken: expect.stringContaining(":1: ") });
    put(machine.config, STRICT);
    expect([await check(), settings().broken]).toEqual([undefined, undefined]);
  });

  test("is no way round the comparison", async () => {
    const { check } = await setUp();
    put(machine.config, "{");
    await check();
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
  });

  test("at start recovers too", async () => {
    machine = scratchMachine();
    put(machine.config, "{");
    const { check, settings } = await startedGuard(machine);
    expect([await check(), settings().broken]).toEqual([undefined, expect.any(String)]);
    put(machine.config, { allow: ["^ls"] });
    expect([await check(), settings().broken, settings().config.allow]).toEqual([
      undefined,
      undefined,
      ["^ls"],
    ]);
  });
});

describe("with a person", () => {
  test("calls share one dialog, and Keep applies in every omp", async () => {
    const { check, questions, settings } = await setUp({ answer: () => "keep" });
    const other = await startedGuard(machine);
    put(machine.config, LOOSE);
    expect(await Promise.all([check(), check(), check()])).toEqual([undefined, undefined, undefined]);
    const changes = ['deny: removed "a"', 'deny: added "b"'];
    expect(questions).toEqual([{ path: machine.config, changes, beforeStart: false }]);
    expect(await other.check()).toBeUndefined();
    expect([settings().config.deny, other.settings().config.deny]).toEqual([["b"], ["b"]]);
  });

  test("a dismissal denies this call, and Restore at the next locks", async () => {
    const answers = [undefined, "restore"];
    const { check, guard, settings } = await setUp({ answer: () => answers.shift() });
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
    expect([guard.locked, text(machine.config), settings().config.deny]).toEqual([undefined, LOOSE, ["a"]]);
    expect(await check()).toMatchObject(TAMPER);
    expect([guard.locked, text(machine.config)]).toEqual([expect.any(String), STRICT]);
  });

  test("Keep covers only what was shown", async () => {
    const answers = ["keep", undefined];
    const answer = () => put(machine.config, { allow: ["."] }) && answers.shift();
    const { check, settings } = await setUp({ answer });
    put(machine.config, LOOSE);
    expect(await check()).toMatchObject(TAMPER);
    expect(settings().config).toMatchObject({ deny: ["b"], allow: [] });
  });

  test("a call does not wait past its deadline or its cancellation", async () => {
    const { check } = await setUp({ answer: () => new Promise(() => {}) });
    put(machine.config, LOOSE);
    expect(await check({ deadline: Date.now() + 20 })).toMatchObject(TAMPER);
    expect(await check({ signal: AbortSignal.timeout(20) })).toMatchObject(TAMPER);
  });
});

describe("a loosening between sessions", () => {
  test("applies to a headless run, which says so and cannot make it the accepted one", async () => {
    await setUp();
    put(machine.config, LOOSE);
    const headless = await startedGuard(machine);
    expect([await headless.check(), headless.settings().config.deny]).toEqual([undefined, ["b"]]);
    expect(machine.warnings).toEqual([
      expect.stringContaining("looser than its last accepted version (deny)"),
    ]);
    put(machine.config, { deny: ["b", "c"] });
    await headless.check();

    const { check, questions } = await startedGuard(machine, { answer: () => "restore" });
    expect(questions).toMatchObject([{ beforeStart: true }]);
    expect([await check(), text(machine.config)]).toMatchObject([TAMPER, STRICT]);
  });

  test("stops calls until it is answered, and once kept is not asked about again", async () => {
    await setUp();
    put(machine.config, LOOSE);
    const answers = [undefined, undefined, "keep"];
    const { check } = await startedGuard(machine, { answer: () => answers.shift() });
    expect(await check()).toMatchObject(TAMPER);
    expect(await check()).toBeUndefined();
    expect((await startedGuard(machine, { answer: () => "keep" })).questions).toEqual([]);
  });
});
