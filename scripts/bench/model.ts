// Times the built-in model on uncached commands, beside a 12×768 INT8 encoder in the same run. Both get the same
// tokens, in the gate's own inference process, so each time includes tokenising and the round trip to it.
import { resolve } from "node:path";
import { loadBuiltin } from "../../workers/triage/builtin.ts";
import { InferenceProcess } from "../../workers/triage/inference/process.ts";
import { applyStarterRules } from "../evaluation/rules.ts";
import { readSamples } from "../evaluation/samples.ts";
import { mean, percentile } from "./measure.ts";

const USAGE = `Usage: bun scripts/bench/model.ts REFERENCE.onnx COMMANDS.jsonl
Make the reference with: python scripts/model/reference.py REFERENCE.onnx`;
const TIMED_COMMANDS = 500;
/** The networks take turns, so that a busy spell on the machine slows both. */
const ROUNDS = 5;
/** Short enough that no command can exceed the model's limit on tokens. */
const LONGEST_COMMAND = 500;

const [referencePath, commandsPath] = process.argv.slice(2);
if (!referencePath || !commandsPath) {
  console.error(USAGE);
  process.exit(1);
}

/** Distinct simple commands, spread evenly over the file. */
async function pickCommands(path: string): Promise<string[]> {
  const outlines = new Set<string>();
  for (const sample of await readSamples(path)) {
    for (const { outline } of (await applyStarterRules(sample)).triageable ?? [])
      if (outline.length <= LONGEST_COMMAND) outlines.add(outline);
  }
  const step = Math.max(1, Math.floor(outlines.size / TIMED_COMMANDS));
  return [...outlines].filter((_, index) => index % step === 0).slice(0, TIMED_COMMANDS);
}

const commands = await pickCommands(commandsPath);
const model = await loadBuiltin({});
const digest = Bun.SHA256.hash(await Bun.file(referencePath).bytes(), "hex");
const contenders = [
  { name: "built-in", network: model.network },
  { name: "12×768", network: { path: resolve(referencePath), digest } },
].map((entry) => ({ ...entry, child: new InferenceProcess(entry.network, () => {}), times: [] as number[] }));

try {
  for (const { child } of contenders) await child.start();
  for (let round = 0; round < ROUNDS; round++) {
    for (const { child, times } of contenders) {
      for (const command of commands.filter((_, index) => index % ROUNDS === round)) {
        const started = performance.now();
        await model.score(command, (tokenIds) => child.infer(tokenIds, Date.now() + 10_000));
        times.push(performance.now() - started);
      }
    }
  }
} finally {
  for (const { child } of contenders) child.stop();
}

const builtinMean = mean(contenders[0]?.times ?? []);
console.log(`${commands.length} distinct commands, one thread`);
console.table(
  contenders.map(({ name, network, times }) => ({
    model: name,
    MB: (Bun.file(network.path).size / 1e6).toFixed(1),
    "median ms": percentile(times, 50).toFixed(2),
    "mean ms": mean(times).toFixed(2),
    "p99 ms": percentile(times, 99).toFixed(2),
    "mean, relative": (mean(times) / builtinMean).toFixed(1),
  })),
);
