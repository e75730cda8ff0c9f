// The whole local verdict on real shell commands, by the wall clock, with their projects on disk.
import { checkCommand } from "cc-safety-net/api";
import { TriageClient } from "../../src/bus/triage.ts";
import { DEFAULT_TIERS } from "../../src/config/defaults.ts";
import { throwawayHome } from "../replay/home.ts";
import { type Project, writeProjects } from "../replay/projects.ts";
import { type Replayed, replay } from "../replay/replay.ts";
import { type Run, readRuns } from "../replay/runs.ts";
import { comparison, type Figure, type Options, rounded } from "./figure.ts";
import { mean, median, percentile, sample, sideBySide, timed, wallClock } from "./measure.ts";

type Times = Pick<Replayed, "ms" | "reviewMs">;

/** Each run has its project reset and a worker started, which takes longer than its calls do. */
const SHARE_OF_RUNS = 0.5;
const TIERS = { ...DEFAULT_TIERS, tier1Model: "builtin" } as const;

/** Each run is one block, and the two sides take turns to go first. */
export async function* localVerdict({ replayed, scale }: Options): AsyncGenerator<Figure> {
  if (!replayed) return yield { name: "Local verdict", measured: "needs --runs and --projects" };
  using home = throwawayHome();
  const projects = await writeProjects(replayed.projects, home.path);
  const all = await readRuns(replayed.runs, home.path);
  const runs = sample(all, all.length * SHARE_OF_RUNS * scale);
  const loads: number[] = [];

  /** A new worker for each run, so its cache starts empty. It is loaded first, as when a session opens. */
  async function ourTimes(run: Run, project: Project): Promise<Times[]> {
    const triage = new TriageClient({ warn: console.error });
    using _ = { [Symbol.dispose]: () => triage.stop() };
    loads.push(await timed(wallClock, () => triage.warm(TIERS)));
    const calls = await Array.fromAsync(replay(run, project, home.path, triage));
    return calls
      .filter(({ assessment }) => assessment.action.call.tool === "bash")
      .map(({ ms, reviewMs }) => ({ ms, reviewMs }));
  }

  const blocks = runs.flatMap((run) => {
    const project = projects.get(run.source);
    return project ? [{ run, project }] : [];
  });
  const sides = await sideBySide(
    blocks,
    ({ run, project }) => ourTimes(run, project),
    ({ run }) => peerTimes(run),
  );
  const [ours, peers] = [sides[0].flat(), sides[1].flat()];
  const peerMs = peers.map(({ ms }) => ms);
  yield* besidePeer(
    "Rules and local model",
    ours.map(({ ms, reviewMs }) => ms - reviewMs),
    peerMs,
    0.5,
  );
  yield* besidePeer(
    "With the search for new code",
    ours.map(({ ms }) => ms),
    peerMs,
  );
  yield { name: "Shell commands timed", measured: `${ours.length} in ${blocks.length} runs` };
  yield { name: "Loading the network, p50", measured: `${rounded(median(loads))} ms` };
}

function besidePeer(name: string, ours: number[], peers: number[], mostTimes?: number): Figure[] {
  return [
    comparison(`${name} against cc-safety-net, p50`, median(ours), median(peers), mostTimes),
    comparison(`${name} against cc-safety-net, mean`, mean(ours), mean(peers), mostTimes),
    comparison(`${name} against cc-safety-net, p99`, percentile(ours, 99), percentile(peers, 99)),
  ];
}

async function peerTimes({ steps }: Run): Promise<Times[]> {
  const times: Times[] = [];
  for (const step of steps) {
    if ("person" in step || step.tool !== "bash") continue;
    const ms = await timed(wallClock, () =>
      checkCommand({ command: Object(step.input).command, cwd: step.cwd }),
    );
    times.push({ ms, reviewMs: 0 });
  }
  return times;
}
