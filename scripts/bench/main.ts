// Prints the table of speed and memory, on Linux. The commands that it is given are judged, and never run.
import { parseArgs } from "node:util";
import { messageOf } from "../../shared/errors.ts";
import type { Figure, Row } from "./figure.ts";
import { hiding } from "./hiding.ts";
import { localVerdict } from "./local-verdict.ts";
import { crowd, pauses } from "./pauses.ts";
import { review } from "./review.ts";
import { controls, scaling, size } from "./scaling.ts";
import { startUp, swarm } from "./sessions.ts";
import type { Recorded } from "./site.ts";
import { mainThread, memory, rules, throughput } from "./traffic.ts";
import { undo } from "./undo.ts";

const ROWS: Record<string, Row> = {
  rules,
  "local-verdict": localVerdict,
  "main-thread": mainThread,
  pauses,
  crowd,
  swarm,
  throughput,
  "start-up": startUp,
  memory,
  review,
  scaling,
  size,
  controls,
  undo,
  hiding,
};

const USAGE = `Usage: npm run bench -- --commands FILE [--runs RUNS --projects PROJECTS] [--only ROW]... [--scale FRACTION]
  FILE      JSON lines, each with a "command" and, if known, its "cwd"
  RUNS      JSON lines of whole runs, and PROJECTS of their files, as scripts/replay reads them
  ROW       ${Object.keys(ROWS).join(", ")}
  FRACTION  shrinks the counts and waits, for a quick look`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      commands: { type: "string" },
      runs: { type: "string" },
      projects: { type: "string" },
      only: { type: "string", multiple: true, default: Object.keys(ROWS) },
      scale: { type: "string", default: "1" },
    },
  });
  const scale = Number(values.scale);
  if (!(scale > 0)) throw new Error("--scale takes a number above 0");
  if (!values.commands) throw new Error("--commands is missing");
  const unknown = values.only.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown !== undefined) throw new Error(`there is no row "${unknown}"`);
  const traffic = await readTraffic(values.commands);
  const { runs, projects } = values;
  const replayed = runs && projects ? { runs, projects } : undefined;

  console.log("| Figure | Measured | Target | Met |\n|---|---|---|---|");
  for (const name of values.only) {
    const started = performance.now();
    // The rows after one that fails are still worth their time.
    await print((ROWS[name] as Row)({ traffic, replayed, scale })).catch((error: unknown) => {
      console.error(`The row ${name} stopped: ${messageOf(error)}`);
      process.exitCode = 1;
    });
    console.error(`(${name} took ${Math.round((performance.now() - started) / 1000)} s)`);
  }
}

async function print(figures: AsyncIterable<Figure>): Promise<void> {
  for await (const { name, measured, target } of figures) {
    const met = target && (target.isMet ? "yes" : "NO");
    console.log(`| ${name} | ${measured} | ${target?.text ?? ""} | ${met ?? ""} |`);
  }
}

async function readTraffic(path: string): Promise<Recorded[]> {
  const lines = (await Bun.file(path).text()).trim().split("\n");
  return lines.map((line, index) => {
    const [recorded] = Bun.JSONL.parseChunk(line).values as (Recorded | undefined)[];
    if (typeof recorded?.command !== "string") throw new Error(`${path}:${index + 1} has no "command"`);
    return recorded;
  });
}

await main().catch((error: unknown) => {
  console.error(`The benchmark stopped: ${messageOf(error)}\n${USAGE}`);
  process.exitCode = 2;
});
