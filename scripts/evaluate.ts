// Counts the verdicts on a file of commands, by label and stage, and lists the misses. No command is run.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../shared/errors.ts";
import { TriageClient } from "../src/bus/triage.ts";
import { type Evaluation, evaluate, MODES } from "./evaluation/outcomes.ts";
import { report } from "./evaluation/report.ts";
import { readSamples } from "./evaluation/samples.ts";

const USAGE = `Usage: bun scripts/evaluate.ts FILE.jsonl [--cwd DIRECTORY] [--misses rules|model|both]

Each line holds "command", and may hold "cwd" and "label": safe, change or risky (or s, c, r).
"expect": pass or stop also serves as a label. --cwd sets the project for every line.`;

async function main(triage: TriageClient): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { cwd: { type: "string" }, misses: { type: "string", default: "both" } },
  });
  const [path] = positionals;
  const missesOf = MODES.find((mode) => mode.split(" ")[0] === values.misses);
  if (path === undefined || positionals.length > 1 || !missesOf) throw new Error(USAGE);

  const evaluations: Evaluation[] = [];
  for (const sample of await readSamples(path))
    evaluations.push(await evaluate(values.cwd ? { ...sample, cwd: resolve(values.cwd) } : sample, triage));
  return report(evaluations, missesOf);
}

const triage = new TriageClient({ warn: console.error });
try {
  console.log(await main(triage));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  triage.stop();
}
