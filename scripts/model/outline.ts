// Breaks each call into the simple commands that the model would be given, so that it trains on what it will see.
// Usage: bun scripts/model/outline.ts CALLS.jsonl ANALYSES.jsonl
import { applyStarterRules } from "../evaluation/rules.ts";
import { readSamples } from "../evaluation/samples.ts";

const [input = "", output = ""] = process.argv.slice(2);
const lines: string[] = [];

for (const sample of await readSamples(input)) {
  const { action, ruling, containment } = await applyStarterRules(sample);
  const commands = action.commands
    .filter(({ role }) => role !== "wrapper")
    .map(({ outline, written, unfamiliar }) => ({ outline, written, unfamiliar }));
  const contained = !ruling && containment.contained;
  const simple = action.commands.some(({ written }) => written === sample.command.trim());
  lines.push(`${JSON.stringify({ commands, contained, simple })}\n`);
}
await Bun.write(output, lines.join(""));
