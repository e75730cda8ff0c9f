// One run through the rules and the local model, with the starter config. Every call counts as having been let run.
import { join } from "node:path";
import { Configuration } from "../../src/config/configuration.ts";
import { assess } from "../../src/gate/pipeline.ts";
import type { Assessment, LocalParts, Triage } from "../../src/gate/ports.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import type { Project } from "./projects.ts";
import type { Run, Step } from "./runs.ts";

export interface Replayed {
  readonly step: Step;
  readonly assessment: Assessment;
  readonly ms: number;
}

export async function* replay(
  run: Run,
  project: Project,
  home: string,
  triage: Triage,
): AsyncGenerator<Replayed> {
  project.prepareFor(run);
  // The files must be older than the session.
  await Bun.sleep(5);
  const agentDir = join(home, ".omp", "agent");
  const configuration = new Configuration({ home, agentDir, project: project.root });
  const workspace = new Workspace({ home, agentDir, temp: "/tmp" });
  const parts: LocalParts = {
    settings: (cwd) => configuration.settings(cwd),
    workspace,
    grants: { covering: () => undefined },
    triage,
  };
  for (const step of run.steps) {
    if ("person" in step) continue;
    const { tool, input, cwd } = step;
    const started = performance.now();
    const assessment = await assess({ tool, input, cwd }, parts, Number.POSITIVE_INFINITY);
    yield { step, assessment, ms: performance.now() - started };
    if (step.rejected) continue;
    workspace.ledger.begin(run.id, assessment.action);
    project.apply(step);
    workspace.ledger.end(run.id, project.shownBy(step));
  }
}
