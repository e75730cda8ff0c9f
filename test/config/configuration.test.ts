import { afterAll, expect, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createStarterFile, STARTER_CONFIG, STARTER_TEXT } from "../../src/config/starter.ts";
import { PACKAGE_ROOT } from "../../src/omp/locations.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";

afterAll(removeMachines);

const guardedPaths = (settings) => settings.ownFiles.guarded.map(({ spelled }) => spelled);

test("with no file it serves the starter settings, from a cache, and writes nothing", () => {
  const { load, project, agentDir, warnings } = scratchMachine();
  const configuration = load();
  expect(configuration.settings(project).config).toBe(STARTER_CONFIG);
  expect(configuration.settings(project)).toBe(configuration.settings(project));
  expect(configuration.settings("/no/such/place").rules).toBe(configuration.settings(project).rules);
  expect([existsSync(agentDir), warnings]).toEqual([false, []]);
});

test("the starter file never replaces a file, and failing to make it is harmless", () => {
  const { agentDir, config } = scratchMachine();
  createStarterFile(agentDir);
  expect(readFileSync(config, "utf8")).toBe(STARTER_TEXT);
  put(config, "{");
  createStarterFile(agentDir);
  createStarterFile(config);
  expect(readFileSync(config, "utf8")).toBe("{");
});

test("the starter file needs no parser", () => {
  const { agentDir, project } = scratchMachine();
  createStarterFile(agentDir);
  const script = `import { Configuration } from "./src/config/configuration.ts";
new Configuration({ agentDir: process.argv[1] }).settings(process.argv[2]);
console.log(Object.keys(require.cache).join())`;
  const loaded = Bun.spawnSync([process.execPath, "-e", script, agentDir, project], {
    cwd: PACKAGE_ROOT,
  }).stdout;
  expect(loaded.toString()).toContain("read-config.ts");
  expect(loaded.toString()).not.toMatch(/node_modules\/(zod|yaml|jsonc-parser)\//);
});

test("all that was skipped comes in one warning", () => {
  const { load, config, warnings } = scratchMachine();
  put(config, { audit: 1, colour: true });
  load();
  expect(warnings.map((warning) => warning.split("\n").length)).toEqual([2]);
});

test("a broken file switches nothing off, and one that is no file is broken", () => {
  const { load, config, project } = scratchMachine();
  put(config, { builtinDenyFloor: false, deny: ["("] });
  expect(load().settings(project)).toMatchObject({
    config: { builtinDenyFloor: true },
    broken: expect.any(String),
  });
  rmSync(config);
  mkdirSync(config);
  expect(load().settings(project).broken).toBe(`${config}: it is not a regular file`);
});

test("denyPaths expand, and their links are resolved once", () => {
  const { load, config, project, home } = scratchMachine();
  put(config, { denyPaths: ["~/a/", "$HOME/b", "link", "$HOMEwork"] });
  symlinkSync("../vault", join(project, "link"));
  const configuration = load();
  const expected = ["a", "b", "vault", "project/$HOMEwork"].map((path) => join(home, path));
  expect(configuration.settings(project).protectedPaths.map(({ real }) => real)).toEqual(expected);
  rmSync(join(project, "link"));
  configuration.configFile.apply(configuration.configFile.version);
  expect(configuration.settings(project).protectedPaths.map(({ real }) => real)).toEqual(expected);
});

test("dependencies beside the package are guarded, at any depth, and other plugins are not", () => {
  const { load, packageRoot, project } = scratchMachine();
  const beside = (name) => join(packageRoot, "..", name);
  put(join(packageRoot, "package.json"), { optionalDependencies: { runtime: "1", absent: "1" } });
  put(join(beside("runtime"), "package.json"), { dependencies: { common: "1" } });
  put(join(beside("common"), "package.json"), { dependencies: { runtime: "1" } });
  put(join(beside("other"), "package.json"), {});
  const guarded = guardedPaths(load().settings(project));
  expect(guarded).toEqual(expect.arrayContaining([packageRoot, beside("runtime"), beside("common")]));
  expect(guarded).not.toContain(beside("other"));
});

test("the gate's checkout is an ordinary project only to someone who works in it", () => {
  const { load, project, home } = scratchMachine();
  const inside = load({ packageRoot: project });
  expect([inside.developing, guardedPaths(inside.settings(project)).includes(project)]).toEqual([
    true,
    false,
  ]);
  expect(guardedPaths(load({ packageRoot: project, project: home }).settings(project))).toContain(project);
});

test.each([
  [".omp/plugin-overrides.json", { disabled: ["omp-verdict"] }],
  [".gemini/plugin-overrides.json", { disabled: "omp-verdict" }],
  [".omp/config.yml", "disabledExtensions:\n  - extension-module:src"],
  [".claude/settings.json", { disabledExtensions: ["extension-module:latch"] }],
  [".codex/config.toml", 'disabledExtensions = ["extension-module:src"]'],
  [".omp/plugins/node_modules/omp-verdict/package.json", {}],
  [".env", "A=1\nexport PI_CONFIG_DIR=.elsewhere"],
  [".env", "OMP_CONFIG_DIR=.elsewhere"],
  [".env.local", "PI_CONFIG_FILES=overlay.yml"],
])("%s would drop the gate", (name, content) => {
  const { load, project, warnings } = scratchMachine();
  const path = put(join(project, name), content);
  expect(load({ pinned: true }).settings(project).ownFiles.droppedBy).toBeUndefined();
  expect(path).toStartWith(load().settings(join(project, "sub")).ownFiles.droppedBy);
  expect(warnings).toEqual([expect.stringContaining("ungated")]);
});

test("a project's ordinary settings are not reported", () => {
  const { load, project, warnings } = scratchMachine();
  put(join(project, ".omp/plugin-overrides.json"), { disabled: ["omp-verdict-tiered"] });
  put(join(project, ".omp/config.yml"), "disabledExtensions: [skill:x]");
  put(join(project, ".claude/settings.json"), "null");
  put(join(project, ".env"), "PORT=1");
  expect([load().settings(project).ownFiles.droppedBy, warnings]).toEqual([undefined, []]);
});
