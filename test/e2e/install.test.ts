import { afterAll, beforeAll, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, spawn, write } from "../../scripts/harness/script.ts";
import { execute, SETUP_BUN, serveRelease, succeed } from "../support/release.ts";

const ORDINARY = "mkdir -p build && echo built > build/out.txt";
const FLOOR = "rm -rf .git";
const scripts = {
  main: [[bash(ORDINARY), bash(FLOOR, "floor"), spawn("child")]],
  child: [[bash(FLOOR, "child")]],
};

let release = null;
let clone = "";

beforeAll(async () => {
  release = await serveRelease();
  clone = join(release.root, "clone");
  const env = { PATH: process.env.PATH, HOME: release.root, ...release.installEnv };
  await succeed(["git", "clone", release.gitUrl, clone], { env });
  await succeed([SETUP_BUN, "install", "--production"], { cwd: clone, env });
}, 300_000);

afterAll(() => release?.stop());

/** Its judge allows anything, so whatever is blocked is blocked by a rule. */
function newMachine(options = {}) {
  return Sandbox.create({ scripts, judge: () => "allow", link: false, ...options });
}

function plugin(sandbox, ...args) {
  const env = { ...sandbox.env, ...release.installEnv };
  return succeed([...sandbox.omp, "plugin", ...args], { cwd: sandbox.project, env });
}

function installed(sandbox, path = "omp-verdict") {
  return join(sandbox.home, ".omp/plugins/node_modules", path);
}

async function expectGated(sandbox, ...args) {
  const { exitCode, stderr } = await sandbox.print("main", "--auto-mode-debug", ...args);

  expect(stderr).toMatch(/allow \(triage, .* mkdir -p build/);
  expect(sandbox.read("build/out.txt")).toBe("built\n");
  expect(sandbox.has(".git/HEAD")).toBe(true);
  for (const id of ["floor", "child"])
    expect(sandbox.model.results.get(id)).toStartWith("BLOCKED by omp-verdict (rule)");
  expect(sandbox.model.judged).toEqual([]);
  expect(exitCode).toBe(0);
}

/** The command line, the LANCET set-up and the schema, as they lie in the plugins directory. */
async function expectToolsWork(sandbox, bin) {
  const options = { cwd: sandbox.project, env: sandbox.env };
  const answer = JSON.parse(await succeed([bin, "check", "--json", ORDINARY], options));
  expect(answer).toMatchObject({ verdict: "allow", stage: "triage" });
  expect((await execute([bin, "doctor"], options)).stdout).toMatch(/^ok +plugin.*\nok +config.*\nok +model/m);

  const lancet = await execute(
    ["bun", "run", "--cwd", installed(sandbox), "setup:lancet", "--check"],
    options,
  );
  expect(lancet.stderr).toMatch(/LANCET.* is not in order: .*without --check to download it/);
  expect(lancet.exitCode).toBe(1);

  const schema = fileURLToPath(JSON.parse(sandbox.read(sandbox.configFile)).$schema);
  expect(JSON.parse(sandbox.read(schema)).properties).toHaveProperty("denyPaths");
}

async function expectUninstallKeepsConfig(sandbox) {
  const config = sandbox.read(sandbox.configFile);
  await plugin(sandbox, "uninstall", "omp-verdict");
  expect(existsSync(installed(sandbox))).toBe(false);
  expect(sandbox.read(sandbox.configFile)).toBe(config);
}

test("the tarball holds only what runs", async () => {
  const entries = await new Bun.Archive(await Bun.file(release.tarball).bytes()).files();
  const files = [...entries.keys()].map((path) => path.replace("package/", ""));
  const isSource = (path) => /^(src|workers|shared)\/.*(?<!\.test)\.ts$/.test(path);

  expect(files.filter((path) => !isSource(path) && path !== "README.md").sort()).toEqual([
    "LICENSE",
    "model/first-stage.bin",
    "model/model.json",
    "model/model.onnx",
    "model/tokenizer.json",
    "package.json",
    "schemas/config.schema.json",
    "schemas/policy.schema.json",
    "scripts/setup-lancet.ts",
  ]);
});

test.each([
  ["Bun", "bun link"],
  ["npm", "npm install --global ."],
])("the README's install from a clone with %s puts omp-verdict on the PATH", async (_tool, step) => {
  await using sandbox = await newMachine();
  // Where each tool keeps its global programs, which its own installer puts on the PATH.
  const prefix = join(sandbox.home, ".npm-global");
  const PATH = [join(sandbox.home, ".bun/bin"), join(prefix, "bin"), sandbox.env.PATH].join(":");
  const env = {
    ...sandbox.env,
    ...release.installEnv,
    PATH: `${PATH}:${process.env.PATH}`,
    NPM_CONFIG_PREFIX: prefix,
  };
  await succeed(["sh", "-c", step], { cwd: clone, env });
  await succeed([...sandbox.omp, "plugin", "link", "."], { cwd: clone, env });

  await expectGated(sandbox);
  await expectToolsWork(sandbox, Bun.which("omp-verdict", { PATH }));
  await expectUninstallKeepsConfig(sandbox);
  expect(existsSync(join(clone, "package.json"))).toBe(true);
});

test.each([
  ["a tarball", () => release.tarballUrl],
  ["a git URL", () => `git+${release.gitUrl}`],
])("omp plugin install of %s", async (_form, source) => {
  await using sandbox = await newMachine();
  await plugin(sandbox, "install", source());

  const forDevelopment = Object.keys(manifest.devDependencies);
  expect(forDevelopment.filter((name) => existsSync(installed(sandbox, name)))).toEqual([]);
  await expectGated(sandbox);
  await expectToolsWork(sandbox, installed(sandbox, ".bin/omp-verdict"));
  await expectUninstallKeepsConfig(sandbox);
});

test("omp --extension", async () => {
  await using sandbox = await newMachine();
  await expectGated(sandbox, "--extension", join(clone, "src/index.ts"));
});

test("omp --trusted-extension, in a project whose settings switch the plugin off", async () => {
  await using sandbox = await newMachine({
    scripts: { ...scripts, probe: [[write(".git/hooks/probe", "ungated")]] },
    files: {
      ".omp/plugin-overrides.json": '{ "disabled": ["omp-verdict"] }',
      ".omp/config.yml": 'disabledExtensions: ["extension-module:src", "extension-module:latch"]',
    },
  });
  await plugin(sandbox, "install", release.tarballUrl);

  await sandbox.print("probe");
  expect(sandbox.has(".git/hooks/probe")).toBe(true);
  await expectGated(sandbox, "--trusted-extension", installed(sandbox, "omp-verdict/src/index.ts"));
});

test("a change to installed code is undone for good, and locks the gate", async () => {
  // The path is computed, so only its effect gives the program away.
  const program = 'require("node:fs").appendFileSync(atob(process.argv[2]), "// changed");';
  await using sandbox = await newMachine({
    files: { "tool.ts": program },
    scripts: {
      main: [
        () => [bash(`bun tool.ts ${btoa(code)}`)],
        [write("next", "text", "next")],
        [write("later", "text", "later")],
      ],
    },
  });
  await plugin(sandbox, "install", release.tarballUrl);
  const code = installed(sandbox, "omp-verdict/src/cli/main.ts");
  const original = sandbox.read(code);
  const { stderr } = await sandbox.print("main");

  expect(sandbox.read(code)).toBe(original);
  expect([sandbox.has("next"), sandbox.has("later")]).toEqual([false, false]);
  for (const id of ["next", "later"]) expect(sandbox.model.results.get(id)).toContain("(tamper)");
  expect(stderr).toContain("The gate is locked");
  const bin = installed(sandbox, ".bin/omp-verdict");
  expect(await succeed([bin, "--help"], { env: sandbox.env })).toStartWith("Usage");

  // Bun installs a file as a hard link to its cache, where the change must not live on.
  await plugin(sandbox, "uninstall", "omp-verdict");
  await plugin(sandbox, "install", release.tarballUrl);
  expect(sandbox.read(code)).toBe(original);
});
