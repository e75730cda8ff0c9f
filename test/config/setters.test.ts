import { afterEach, expect, test } from "bun:test";
import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { SETTERS } from "../../src/config/setters.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";
import { startedGuard, stores } from "../support/guard.ts";

afterEach(async () => {
  await stores.cleanUp();
  removeMachines();
});

const setter = (name) => SETTERS.find((one) => one.name === `verdict-${name}`);

async function setUp(content, options) {
  const machine = scratchMachine();
  if (content) put(machine.config, content);
  const omp = await startedGuard(machine, options);
  const run = (name, argument) => setter(name).run(argument, omp.guard);
  return { ...machine, ...omp, machine, run, text: () => readFileSync(machine.config, "utf8") };
}

test("each setter takes effect at once, in every omp", async () => {
  const { run, settings, machine, check } = await setUp({ semanticAdjudication: {} });
  const other = await startedGuard(machine);
  const commands = { timeout: "100", role: "@slow", model: "a/b:low", floor: "72.5", tier1: "BUILTIN" };
  for (const [name, argument] of Object.entries(commands))
    expect((await run(name, argument)).level).toBe("info");
  await run("tier1", "off");
  expect(settings().config).toMatchObject({
    classifierModel: "a/b:low",
    classifierMinConfidence: 72.5,
    semanticAdjudication: {
      tier2TimeoutMs: 100,
      tier2Role: "slow",
      tier1Model: "builtin",
      tier1Lancet: { enabled: false },
    },
  });
  await run("model", "none");
  await run("floor", "None");
  expect([await check(), await other.check()]).toEqual([undefined, undefined]);
  expect(other.settings().config).toEqual(settings().config);
  expect(settings().config).toMatchObject({ classifierModel: null, classifierMinConfidence: null });
});

test("a role is no model, and replaces the model that was chosen", async () => {
  const { run, settings } = await setUp({ semanticAdjudication: { tier2Model: "None" } });
  expect((await run("role", "a/b")).message).toEndWith("Use: /verdict-judge a/b");
  expect(settings().config.semanticAdjudication).toMatchObject({
    tier2Model: "none",
    tier2Role: "adjudicator",
  });
  await run("role", "slow");
  expect(settings().config.semanticAdjudication).toMatchObject({ tier2Model: null, tier2Role: "slow" });
});

test("no argument shows the value, and a bad one leaves the file alone", async () => {
  const { run, text } = await setUp("{}");
  expect((await run("floor", " ")).message).toBe(
    "The confidence floor is off. Usage: /verdict-floor <0-100|none>",
  );
  const bad = {
    timeout: ["99", "60001", "1e3", "100.5"],
    role: ["@", "a b"],
    model: ["@"],
    floor: ["-1", "101"],
    tier1: ["yes"],
  };
  for (const [name, values] of Object.entries(bad))
    for (const value of values) expect((await run(name, value)).level).toBe("warning");
  expect(text()).toBe("{}");
});

test.each([
  ["timeout", "500", false],
  ["tier1", "on", true],
  ["tier1", "off", false],
])("/verdict-%s %s makes the tiered block", async (name, argument, enabled) => {
  const { run, settings } = await setUp({ semanticAdjudication: false });
  expect((await run(name, argument)).message).toContain("Tiered mode is now on");
  expect(settings().config.semanticAdjudication).toMatchObject({
    tier1Model: "builtin",
    tier1Lancet: { enabled },
  });
});

test("with no file it starts from the starter, and names the setter that has an effect", async () => {
  const { run, text } = await setUp();
  expect((await run("model", "@smol")).message).toContain("/verdict-judge");
  expect(JSON.parse(text()).denyPaths).toContain("~/.ssh/");
});

test("a save follows a link, keeps the rest as written, and is private", async () => {
  const machine = scratchMachine();
  const target = put(join(machine.home, "dotfiles/gate.json"), '\uFEFF{\r\n  "deny": ["a"] // mine\r\n}');
  mkdirSync(dirname(machine.config), { recursive: true });
  symlinkSync(target, machine.config);
  await setter("floor").run("5", (await startedGuard(machine)).guard);
  expect(readFileSync(target, "utf8")).toBe(
    '\uFEFF{\r\n  "deny": ["a"], // mine\r\n  "classifierMinConfidence": 5\r\n}',
  );
  expect(lstatSync(machine.config).isSymbolicLink()).toBe(true);
  expect(statSync(target).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(target))).toEqual(["gate.json"]);
});

test("a broken config is not saved over", async () => {
  const { run, text } = await setUp('{"deny": [');
  expect((await run("floor", "5")).message).toContain("Nothing was saved: the config is broken");
  expect(text()).toBe('{"deny": [');
});

test("a setter does not carry along a loosening that nobody accepted", async () => {
  const { run, config, settings } = await setUp("{}", { answer: () => undefined });
  put(config, { allow: ["."] });
  expect((await run("floor", "5")).level).toBe("warning");
  expect(settings().config.allow).toEqual([]);
});

test("a failed save is reported, and changes nothing", async () => {
  const { run, config, settings } = await setUp();
  put(dirname(config), "a file where the directory should be");
  expect((await run("floor", "5")).message).toStartWith("Nothing was saved: E");
  expect(settings().config.classifierMinConfidence).toBeNull();
});

test("roles complete from omp's settings, less those that cannot answer in JSON", () => {
  const { agentDir } = scratchMachine();
  const builtIn = ["adjudicator", "smol", "slow", "default", "task", "advisor"];
  put(join(agentDir, "config.yml"), "modelRoles: [");
  expect(setter("role").complete("", agentDir)).toEqual(builtIn);
  put(join(agentDir, "config.yml"), "modelRoles: {strict: a/b, judge: c/d, image: e/f, web: g/h, smol: i/j}");
  expect(setter("role").complete("", agentDir)).toEqual([...builtIn, "strict"]);
  expect(setter("model").complete("@s", agentDir)).toEqual(["@smol", "@slow", "@strict"]);
});
