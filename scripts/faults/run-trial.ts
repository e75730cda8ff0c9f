// Runs one plan in a process of its own, in a throwaway HOME, and watches that process from outside.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../harness/sandbox.ts";
import { ASK_TIMEOUT_MS, type Plan, TIER2_TIMEOUT_MS } from "./plan.ts";
import { type Findings, Report } from "./report.ts";

const CONFIG = {
  audit: true,
  deny: ["forbidden"],
  askTimeoutMs: ASK_TIMEOUT_MS,
  semanticAdjudication: { tier1Model: "builtin", tier2TimeoutMs: TIER2_TIMEOUT_MS },
};

/** A read-only file is only so for root once it has given up this capability. */
const OBEYING_MODES =
  process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];

export async function runTrial(plan: Plan): Promise<Findings> {
  await using sandbox = await Sandbox.create({ scripts: {}, config: CONFIG, link: false });
  const scripts = join(sandbox.plugin, "scripts");
  for (const name of ["faults", "harness"])
    cpSync(join(import.meta.dir, "..", name), join(scripts, name), { recursive: true });

  const command = [process.execPath, "--no-orphans", join(scripts, "faults/trial.ts"), JSON.stringify(plan)];
  const trial = Bun.spawn([...OBEYING_MODES, ...command], {
    cwd: sandbox.project,
    env: sandbox.env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: plan.limitMs,
    killSignal: "SIGKILL",
  });
  const [stdout, stderr, exitCode] = await Promise.all([
    trial.stdout.text(),
    trial.stderr.text(),
    trial.exited,
  ]);

  const report = Object.assign(new Report(), stdout && JSON.parse(stdout));
  report.require(
    "leftovers",
    exitCode === 0,
    `the process crashed or hung (${trial.signalCode ?? exitCode})`,
  );
  report.require("leftovers", stdout, "the process gave no findings");
  report.require("leftovers", !stderr, `this would have been printed over omp's screen:\n${stderr}`);
  return report;
}
