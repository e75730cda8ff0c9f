// Accepts all that is suggested after the first half of each repository's runs, and says what that settles in the second.
// The judge is taken to allow each call that the person let run, and the person to decline the others.
import { join } from "node:path";
import type { Judgement } from "../../shared/judge.ts";
import type { Ruling } from "../../shared/verdict.ts";
import { Store } from "../../src/bus/store.ts";
import { TriageClient } from "../../src/bus/triage.ts";
import type { Grants } from "../../src/gate/ports.ts";
import { RememberedAnswers } from "../../src/grants/grants.ts";
import { scopeOf } from "../../src/grants/scope.ts";
import { Tallies } from "../../src/grants/tally.ts";
import { table } from "../../src/ui/format.ts";
import { suggestionLine } from "../../src/ui/grant-text.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { GitHistory } from "./git-history.ts";
import { throwawayHome } from "./home.ts";
import { type Project, writeProjects } from "./projects.ts";
import { type Replayed, replay } from "./replay.ts";
import { type Run, readRuns } from "./runs.ts";

const [runsFile, projectsFile] = process.argv.slice(2);
if (!runsFile || !projectsFile)
  throw new Error("Usage: bun scripts/replay/teaching.ts RUNS.jsonl PROJECTS.jsonl");

using scratch = throwawayHome();
const home = scratch.path;
const triage = new TriageClient({ warn: () => undefined });
const store = new Store({ agentDir: join(home, "taught"), warn: console.error });
const tallies = new Tallies(store, new Workspace({ home, temp: "/tmp" }));
const grants = new RememberedAnswers(store);

/** Whether a grant covers a push depends on the branch. */
async function* onItsBranches(run: Run, project: Project, taught?: Grants): AsyncGenerator<Replayed> {
  const history = new GitHistory(project, run);
  for await (const replayed of replay(run, project, home, triage, taught)) {
    yield replayed;
    if (!("rejected" in replayed.step && replayed.step.rejected)) history.follow(replayed.assessment.action);
  }
}

async function learn(runs: readonly Run[], project: Project): Promise<void> {
  for (const run of runs) {
    for await (const { step, assessment } of onItsBranches(run, project)) {
      const { ruling } = assessment;
      if (ruling && ruling.verdict !== "ask") continue;
      const isRejected = "rejected" in step && step.rejected;
      const final = { verdict: isRejected ? "deny" : "allow" } as Ruling;
      const answer =
        isRejected || ruling ? ({ kind: isRejected ? "declined" : "allowed", at: 0 } as const) : undefined;
      const judgement = ruling ? undefined : ({ verdict: "allow" } as Judgement);
      tallies.note({ assessment, judgement, asked: ruling, answer, final });
      await tallies.flush();
    }
  }
}

/** Whether each call was allowed locally. */
async function measure(runs: readonly Run[], project: Project, taught?: Grants): Promise<boolean[]> {
  const local: boolean[] = [];
  for (const run of runs) {
    for await (const { assessment } of onItsBranches(run, project, taught))
      local.push(assessment.ruling?.verdict === "allow");
  }
  return local;
}

const results: { source: string; accepted: number; before: boolean[]; after: boolean[] }[] = [];
try {
  const projects = await writeProjects(projectsFile, home);
  for (const [source, runs] of Map.groupBy(await readRuns(runsFile, home), (run) => run.source)) {
    const project = projects.get(source);
    if (!project) continue;
    const second = runs.splice(Math.floor(runs.length / 2));
    await learn(runs, project);
    const suggestions = await tallies.suggestions(project.root);
    console.log([source, ...suggestions.map(suggestionLine), ""].join("\n"));
    for (const { scope } of suggestions) await grants.allow(scopeOf(scope), project.root);
    const [before, after] = [await measure(second, project), await measure(second, project, grants)];
    results.push({ source, accepted: suggestions.length, before, after });
  }
} finally {
  triage.stop();
  await store.stop();
}

function row(label: string, group: typeof results): (string | number)[] {
  const [before, after] = [group.flatMap((each) => each.before), group.flatMap((each) => each.after)];
  const share = (local: boolean[]): string =>
    `${((100 * local.filter(Boolean).length) / local.length).toFixed(2)}%`;
  return [
    label,
    group.reduce((sum, { accepted }) => sum + accepted, 0),
    before.length,
    share(before),
    share(after),
  ];
}

const header = ["Second half", "accepted", "calls", "local without", "local with"];
console.log(
  table([header, row("All", results), ...results.map((each) => row(each.source, [each]))], 1).join("\n"),
);
