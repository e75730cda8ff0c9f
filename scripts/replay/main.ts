// Replays whole runs with their projects on disk, and says how much is settled locally and what is not.
import { parseArgs } from "node:util";
import { TriageClient } from "../../src/bus/triage.ts";
import { objectionsIn, reasonsAgainst } from "../../src/rules/containment.ts";
import { dryRunResult } from "../../src/ui/explain.ts";
import { table } from "../../src/ui/format.ts";
import { throwawayHome } from "./home.ts";
import { writeProjects } from "./projects.ts";
import { replay } from "./replay.ts";
import { readRuns } from "./runs.ts";

const USAGE =
  "Usage: bun scripts/replay/main.ts RUNS.jsonl PROJECTS.jsonl [--source OWNER/NAME] [--out FILE]";
const { values, positionals } = parseArgs({
  options: { source: { type: "string" }, out: { type: "string" } },
  allowPositionals: true,
});
const [runsFile, projectsFile] = positionals;
if (!runsFile || !projectsFile) throw new Error(USAGE);

using scratch = throwawayHome();
const home = scratch.path;
const triage = new TriageClient({ warn: () => undefined });
const rows: {
  tool: string;
  source: string;
  verdict: string;
  objections: string[];
  isAddedByCode: boolean;
  isAddedByLimit: boolean;
}[] = [];
// A writer leaves the end of a longer file in place.
if (values.out) await Bun.write(values.out, "");
const out = values.out ? Bun.file(values.out).writer() : undefined;
try {
  const projects = await writeProjects(projectsFile, home);
  for (const run of await readRuns(runsFile, home)) {
    const project = projects.get(run.source);
    if (!project || run.source !== (values.source ?? run.source)) continue;
    for await (const { step, assessment, isAddedByCode, isAddedByLimit, ms } of replay(
      run,
      project,
      home,
      triage,
    )) {
      const { containment, action } = assessment;
      const objections = [...new Set(objectionsIn(containment).map(({ id }) => id))];
      const row = {
        tool: action.call.tool,
        source: run.source,
        ...dryRunResult(assessment),
        objections,
        isAddedByCode,
        isAddedByLimit,
        limits: assessment.limits?.map(({ words }) => words),
      };
      rows.push(row);
      const reasons = reasonsAgainst(containment);
      void out?.write(`${JSON.stringify({ ...step, ...row, reasons, ms }).replaceAll(home, "/home/dev")}\n`);
    }
  }
} finally {
  triage.stop();
  await out?.end();
}

function shares(label: string, group: typeof rows): (string | number)[] {
  const share = (...verdicts: string[]): string =>
    `${((100 * group.filter(({ verdict }) => verdicts.includes(verdict)).length) / group.length).toFixed(2)}%`;
  return [label, group.length, share("allow"), share("judge"), share("ask", "deny")];
}

const shell = rows.filter(({ tool }) => tool === "bash");
const bySource = [...Map.groupBy(rows, ({ source }) => source)].map(([source, group]) =>
  shares(source, group),
);
const header = ["", "calls", "local", "judge", "stopped"];
console.log(
  table([header, shares("All calls", rows), shares("Shell commands", shell), ...bySource], 1).join("\n"),
);
const judged = rows.filter(({ verdict }) => verdict === "judge");
const causes = [...Map.groupBy(judged, ({ objections }) => objections[0] ?? "the local model")];
const counts = causes
  .sort(([, a], [, b]) => b.length - a.length)
  .map(([cause, group]) => [cause, group.length]);
console.log(`\n${table([["Sent to the judge by", "calls"], ...counts], 1).join("\n")}`);
const added = rows.filter(({ isAddedByCode }) => isAddedByCode);
const perThousand = (verdict: string): string =>
  ((1000 * added.filter((row) => row.verdict === verdict).length) / rows.length).toFixed(2);
console.log(
  `\nPer 1,000 calls, new code adds ${perThousand("judge")} judge calls and ${perThousand("ask")} asks.`,
);
const limited = (1000 * rows.filter(({ isAddedByLimit }) => isAddedByLimit).length) / rows.length;
console.log(`Per 1,000 calls, the limits that people stated add ${limited.toFixed(2)} judge calls.`);
