// One run through the rules and the local model, with the starter config. Every call counts as having been let run,
// and so the new code that it would run as reviewed, and the judge as having allowed it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { storeDirectory } from "../../shared/store-file.ts";
import { Store } from "../../src/bus/store.ts";
import { Configuration } from "../../src/config/configuration.ts";
import { assess } from "../../src/gate/pipeline.ts";
import type { Assessment, Grants, LocalParts, Triage } from "../../src/gate/ports.ts";
import { replyTo } from "../../src/host/conversation-entries.ts";
import { LimitVerdicts, NONE_STATED, statedAfter } from "../../src/limits/in-force.ts";
import { CodeReviews } from "../../src/review/reviews.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import type { Project } from "./projects.ts";
import type { Run, Step } from "./runs.ts";

export interface Replayed {
  readonly step: Step;
  readonly assessment: Assessment;
  /** But for new code, it would have been allowed here. */
  readonly isAddedByCode: boolean;
  /** The same, but for a limit that the person stated. */
  readonly isAddedByLimit: boolean;
  readonly ms: number;
  /** The part of `ms` that went on looking for new code. */
  readonly reviewMs: number;
}

export async function* replay(
  run: Run,
  project: Project,
  home: string,
  triage: Triage,
  grants: Grants = { covering: () => undefined },
): AsyncGenerator<Replayed> {
  project.prepareFor(run);
  // The files must be older than the session.
  await Bun.sleep(5);
  const agentDir = join(home, ".omp", "agent");
  const configuration = new Configuration({ home, agentDir, project: project.root });
  const workspace = new Workspace({ home, agentDir, temp: "/tmp" });
  const store = new Store({ agentDir, warn: console.error });
  await using _forgetsRun = {
    async [Symbol.asyncDispose]() {
      await store.stop();
      rmSync(storeDirectory(agentDir), { recursive: true, force: true });
    },
  };
  const reviews = new CodeReviews(store, workspace);
  let reviewMs = 0;
  const find: CodeReviews["find"] = (...question) => {
    const started = performance.now();
    return reviews.find(...question).finally(() => {
      reviewMs = performance.now() - started;
    });
  };
  const parts: LocalParts = {
    settings: (cwd) => configuration.settings(cwd),
    workspace,
    grants,
    triage,
    reviews: { find },
  };
  const withoutReviews: LocalParts = { ...parts, reviews: { find: async () => [] } };
  const verdicts = new LimitVerdicts();
  let stated = NONE_STATED;
  for (const step of run.steps) {
    if ("person" in step) {
      stated = statedAfter(stated, replyTo(step.after, step.person));
      continue;
    }
    const { tool, input, cwd } = step;
    const inForce = verdicts.inForce(stated);
    reviewMs = 0;
    const started = performance.now();
    const assessment = await assess({ tool, input, cwd }, parts, Number.POSITIVE_INFINITY, inForce);
    const times = { ms: performance.now() - started, reviewMs };
    const { action, code, limits } = assessment;
    const otherwise = code && (await assess(action.call, withoutReviews, Number.POSITIVE_INFINITY, inForce));
    const unlimited = limits && (await assess(action.call, parts, Number.POSITIVE_INFINITY));
    const isAddedByLimit = unlimited?.ruling?.verdict === "allow";
    yield {
      step,
      assessment,
      isAddedByCode: otherwise?.ruling?.verdict === "allow",
      isAddedByLimit,
      ...times,
    };
    if (limits) verdicts.note(stated, limits, action, !step.rejected);
    if (step.rejected) continue;
    for (const { repository, keys } of code?.found ?? []) await reviews.settle({ repository, keys });
    reviews.open(step, action, true);
    await reviews.begin(step, Date.now());
    workspace.ledger.begin(run.id, action);
    project.apply(step);
    workspace.ledger.end(run.id, project.shownBy(step));
    reviews.end(step);
  }
}
