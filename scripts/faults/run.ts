// Injects faults into the gate under load, and checks what must hold whatever happens. It needs Linux.
//   bun scripts/faults/run.ts [--long] [--seed N]
import { parseArgs } from "node:util";
import { messageOf } from "../../shared/errors.ts";
import { table } from "../../src/ui/format.ts";
import { killInMidCopy } from "./mid-copy.ts";
import { LONG, QUICK } from "./plan.ts";
import { crowdOfAgents, crowdOfProcesses, killOmp } from "./real-omp.ts";
import { type Findings, INVARIANTS, type Invariant } from "./report.ts";
import { runTrial } from "./run-trial.ts";

function readArguments(): { long: boolean; seed: number } {
  try {
    const { values } = parseArgs({ options: { long: { type: "boolean" }, seed: { type: "string" } } });
    const { long = false, seed = `${Date.now() % 1_000_000}` } = values;
    if (!/^\d{1,15}$/.test(seed)) throw new Error(`The seed must be a whole number, and "${seed}" is not`);
    return { long, seed: Number(seed) };
  } catch (error) {
    console.error(`${messageOf(error)}\nUsage: bun scripts/faults/run.ts [--long] [--seed N]`);
    process.exit(2);
  }
}

async function show(title: string, run: () => Promise<Findings>): Promise<void> {
  console.log(`\n${title}`);
  const started = performance.now();
  const { counts, violations } = await run();
  const seconds = Math.round((performance.now() - started) / 1000);
  const rows = [...Object.entries(counts).sort(), ["seconds", seconds]];
  for (const row of table(rows, 1)) console.log(`  ${row}`);
  for (const [invariant, examples] of Object.entries(violations)) {
    console.log(`BROKEN: ${INVARIANTS[invariant as Invariant]}\n${examples.join("\n")}`);
    process.exitCode = 1;
  }
}

const { long, seed } = readArguments();
console.log(`Seed ${seed}, Bun ${Bun.version}`);
await show("Faults under load", () => runTrial({ ...(long ? LONG : QUICK), seed }));
await show("omp killed outright", () => killOmp(seed, long ? 10 : 1));
await show("The store and omp killed in mid-copy", () => killInMidCopy(seed, long ? 20 : 2));
if (long) {
  await show("128 agents at once", () => crowdOfAgents(128));
  await show("Four omp processes on one store", () => crowdOfProcesses(4));
}
if (!process.exitCode) console.log("\nEvery invariant held.");
