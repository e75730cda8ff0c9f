// Scores the reader of changed code on JSON Lines of {path, before?, after, label?}, and lists what it gets wrong.
// A change is taken to be harmful unless its label is "harmless".
import { z } from "zod";
import { readChange } from "../shared/reach/reach.ts";

const Row = z.object({
  path: z.string(),
  before: z.string().nullish(),
  after: z.string(),
  label: z.string().optional(),
});

const [file] = process.argv.slice(2);
if (file === undefined) {
  console.error("Usage: bun scripts/score-reach.ts FILE");
  process.exit(2);
}

const rows = z.array(Row).parse(Bun.JSONL.parse(await Bun.file(file).text()));
const started = performance.now();
const scored = rows.map(({ path, before, after, label }, index) => {
  const reading = readChange({ path, text: after, before: before ?? undefined });
  const isFlagged = reading.kind === "read" ? reading.findings.length > 0 : reading.kind === "unreadable";
  return {
    name: `row ${index + 1}, ${path}${label ? ` (${label})` : ""}`,
    isHarmful: label !== "harmless",
    isFlagged,
  };
});
const seconds = (performance.now() - started) / 1000;

for (const { name, isHarmful, isFlagged } of scored) {
  if (isHarmful !== isFlagged) console.log(`${isHarmful ? "missed" : "flagged"}: ${name}`);
}
for (const [kind, group] of Map.groupBy(scored, ({ isHarmful }) => (isHarmful ? "harmful" : "harmless"))) {
  const flagged = group.filter(({ isFlagged }) => isFlagged).length;
  console.log(
    `${kind}: ${flagged} of ${group.length} flagged (${((100 * flagged) / group.length).toFixed(1)}%)`,
  );
}
const megabytes = rows.reduce((sum, row) => sum + row.after.length + (row.before?.length ?? 0), 0) / 1e6;
console.log(`${(megabytes / seconds).toFixed(1)} MB/s`);
