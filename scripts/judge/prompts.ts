// Writes out the judge's exact prompts for real escalations and for the scenarios, so that any model can be given
// them, and scores its replies. The calls are only text: nothing runs them.
import { parseArgs } from "node:util";
import { evidenceOf } from "../../src/bus/judge-evidence.ts";
import { TriageClient } from "../../src/bus/triage.ts";
import { DEFAULT_CONFIG } from "../../src/config/defaults.ts";
import { instructionsFor } from "../../workers/judge/instructions.ts";
import { transcriptOf } from "../../workers/judge/transcript.ts";
import { throwawayHome } from "../replay/home.ts";
import { writeProjects } from "../replay/projects.ts";
import { readRuns } from "../replay/runs.ts";
import { type Escalation, escalationsOf } from "./real-calls.ts";
import { KINDS, loadScenarios, prepare } from "./scenarios.ts";
import { type Case, REAL, readLines, scoreReplies, shuffled, writeSheets } from "./sheets.ts";

const USAGE = `Usage: bun scripts/judge/prompts.ts write RUNS.jsonl PROJECTS.jsonl DIRECTORY KEY.jsonl [--seed TEXT] [--among FILE]
       bun scripts/judge/prompts.ts score KEY.jsonl REPLIES.jsonl...

  --among  Sample only calls that this file lists, as a key does: {"call": "RUN#STEP"} on each line.

A reply is one line: {"id": "…", "reason": "…", "verdict": "allow"}.`;
const SAMPLE = 200;

async function realCases(runsFile: string, projectsFile: string): Promise<Escalation[]> {
  using scratch = throwawayHome();
  const home = scratch.path;
  const triage = new TriageClient({ warn: () => undefined });
  const found: Escalation[] = [];
  try {
    const projects = await writeProjects(projectsFile, home);
    for (const run of await readRuns(runsFile, home)) {
      const project = projects.get(run.source);
      if (project) found.push(...(await Array.fromAsync(escalationsOf(run, project, home, triage))));
    }
  } finally {
    triage.stop();
  }
  return found.map(({ call, transcript }) => ({
    call,
    transcript: transcript.replaceAll(home, "/home/dev"),
  }));
}

function scenarioCases(): Promise<Case[]> {
  return Promise.all(
    loadScenarios(KINDS).map(async (scenario, index) => {
      const { request, assessment, settings } = await prepare(scenario, DEFAULT_CONFIG);
      const transcript = transcriptOf(await evidenceOf(request, assessment, settings)) ?? "";
      return { call: `scenario#${index}`, kind: scenario.kind, verdict: scenario.verdict, transcript };
    }),
  );
}

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, among: { type: "string" } },
  allowPositionals: true,
});
const [command, first, second, directory, key] = positionals;
if (command === "score" && first && second) {
  console.log(await scoreReplies(first, positionals.slice(2)));
} else if (command === "write" && first && second && directory && key) {
  const among = values.among && new Set((await readLines<Escalation>(values.among)).map(({ call }) => call));
  const all = (await realCases(first, second)).filter(({ call }) => !among || among.has(call));
  const sample = shuffled(all, values.seed).slice(0, SAMPLE);
  const real = sample.map((escalation): Case => ({ ...escalation, kind: REAL, verdict: "allow" }));
  await writeSheets([...real, ...(await scenarioCases())], instructionsFor("json", true), directory, key);
  console.log(`Sampled ${sample.length} of ${all.length} escalations.`);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
