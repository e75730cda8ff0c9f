import { afterAll, expect, test } from "bun:test";
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { storeFile } from "../../shared/store-file.ts";
import { checkChoiceOfJudge } from "../../src/cli/doctor-judge.ts";
import { DEFAULT_TIERS } from "../../src/config/defaults.ts";
import { PACKAGE_ROOT } from "../../src/omp/locations.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";
import { scratchStores } from "../support/store.ts";

afterAll(removeMachines);

const SCRIPT = `const { doctor } = await import(process.argv[1]); process.exit(await doctor(process.argv[2]))`;

function doctor(machine, ompVersion) {
  const omp = put(join(machine.root, "omp/dist/cli.js"), "");
  put(join(machine.root, "omp/package.json"), { name: "@oh-my-pi/pi-coding-agent", version: ompVersion });
  chmodSync(omp, 0o755);
  mkdirSync(join(machine.root, "bin"));
  symlinkSync(omp, join(machine.root, "bin/omp"));
  const argv = [process.execPath, "-e", SCRIPT, join(PACKAGE_ROOT, "src/cli/doctor.ts"), machine.agentDir];
  const env = { HOME: machine.home, PATH: join(machine.root, "bin") };
  const { stdout, stderr, exitCode } = Bun.spawnSync(argv, { cwd: machine.project, env });
  return { report: `${stdout}${stderr}`, exitCode };
}

const install = ({ pluginsDir }, enabled) =>
  put(join(pluginsDir, "omp-plugins.lock.json"), { plugins: { "omp-verdict": { enabled } } });

test("a sound set-up passes", async () => {
  const machine = scratchMachine();
  install(machine, true);
  put(machine.config, { classifierModel: "some/model" });
  const stores = scratchStores();
  await stores.open(machine.agentDir).store.accept(machine.config, "{}");
  await stores.cleanUp();
  const { report, exitCode } = doctor(machine, "18.10.0");
  expect(report.match(/^ok /gm)).toHaveLength(8);
  expect(exitCode).toBe(0);
});

test.each([
  [{}, "note", "None is chosen"],
  [{ tier2Model: "none" }, "ok", "put to you"],
  [{ tier2Model: "mine/small:low" }, "ok", "mine/small"],
  [{ tier2Role: "slow" }, "problem", "lists no smal for mine"],
  [{ tier2Model: "off/any" }, "problem", "disabledProviders"],
  [{ tier2Role: "mine/small" }, "problem", "a model and not a role"],
])("the judge %j is checked against omp's files", (tiers, state, text) => {
  const { agentDir } = scratchMachine();
  put(join(agentDir, "config.yml"), { modelRoles: { slow: "mine/smal" }, disabledProviders: ["off"] });
  put(join(agentDir, "models.yml"), {
    providers: { mine: { api: "openai-completions", models: [{ id: "small" }] } },
  });
  const config = { semanticAdjudication: { ...DEFAULT_TIERS, ...tiers } };
  expect(checkChoiceOfJudge(config, agentDir)).toMatchObject({ state, text: expect.stringContaining(text) });
});

test("each problem comes with its fix", () => {
  const machine = scratchMachine();
  install(machine, false);
  put(machine.config, { audit: 1, semanticAdjudication: {} });
  put(storeFile(machine.agentDir), "not a database, but long enough to be taken for one");
  put(join(machine.project, ".claude/plugin-overrides.json"), { disabled: ["omp-verdict"] });
  const { report, exitCode } = doctor(machine, "18.2.2");
  expect(report).toMatch(/problem +omp .*too old.*\n +fix .*omp update/);
  expect(report).toMatch(/problem +plugin .*disabled.*\n +fix .*omp plugin enable/);
  expect(report).toMatch(/problem +config .*omp-verdict.json:1: "audit".*\n +fix/);
  expect(report).toMatch(/problem +model .*setup:lancet/);
  expect(report).toMatch(/problem +store .*not a database.*\n +fix/);
  expect(report).toMatch(/problem +project .*plugin-overrides.json.*\n +fix +Remove "omp-verdict"/);
  expect(exitCode).toBe(1);
});

test("before installation it says how to install, and writes nothing", () => {
  const machine = scratchMachine();
  put(machine.config, {});
  expect(doctor(machine, "18.2.3").report).toContain("omp plugin link");
  expect(readdirSync(machine.agentDir)).toEqual(["config"]);
});
