// The rows in which omp runs a scripted agent from start to end. Their calls do run, and are harmless.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../harness/sandbox.ts";
import { bash, spawn, write } from "../harness/script.ts";
import { throwawayHome } from "../replay/home.ts";
import { writeProjects } from "../replay/projects.ts";
import { atLeast, comparison, type Figure, type Options, rounded } from "./figure.ts";
import { median, range, sideBySide, timed, wallClock } from "./measure.ts";

const AGENTS = 32;
const STARTS = 15;

export async function* swarm({ scale }: Options): AsyncGenerator<Figure> {
  const judgeMs = 3000 * scale;
  const together = await swarmMs(judgeMs);
  // One at a time cannot take less than the judge's own answers do.
  const inTurn = AGENTS * judgeMs;
  const gain = inTurn / together;
  yield {
    name: "32 subagents with a 3 s judge, against the sum of its answers",
    measured: `${rounded(together / 1000)} s against ${rounded(inTurn / 1000)} s: ${rounded(gain)} times faster`,
    target: atLeast(25, gain, " times"),
  };
}

/** From when every subagent is handed its call until the last one's has run. */
async function swarmMs(judgeMs: number): Promise<number> {
  const agents = range(AGENTS).map((index) => `agent${index}`);
  const [started, ended] = [barrier(agents.length), barrier(agents.length)];
  const turnsOf = (name: string) => [
    () => started.arrive().then(() => [bash(`touch ${name}`)]),
    () => ended.arrive().then(() => [{ tool: "yield", input: { data: "ok" } }]),
  ];
  await using sandbox = await Sandbox.create({
    // The single classifier limits each attempt, and not the wait for its turn, so the last in line is judged too.
    config: { classifierModel: "mock/judge" },
    judge: () => Bun.sleep(judgeMs).then(() => "allow"),
    scripts: {
      main: [[spawn(...agents)]],
      ...Object.fromEntries(agents.map((name) => [name, turnsOf(name)])),
    },
  });
  const run = await sandbox.print("main");
  if (!agents.every((name) => sandbox.has(name))) throw new Error(`a call did not run: ${run.stderr}`);
  return (await ended.openedAt) - (await started.openedAt);
}

function barrier(size: number): { openedAt: Promise<number>; arrive(): Promise<number> } {
  const { promise, resolve } = Promise.withResolvers<number>();
  let arrived = 0;
  return {
    openedAt: promise,
    arrive() {
      if (++arrived === size) resolve(wallClock());
      return promise;
    },
  };
}

export async function* startUp({ replayed, scale }: Options): AsyncGenerator<Figure> {
  const scripts = { shell: [[bash("ls")]], write: [[write("note.txt", "Hello")]] };
  await using gated = await Sandbox.create({ scripts });
  await using bare = await Sandbox.create({ scripts, link: false });

  async function compare(name: string, script: string, cwds: readonly string[]): Promise<Figure> {
    const runIn = (sandbox: Sandbox) => (round: number) => {
      // Writing over the last round's file would be a blind overwrite, and need the judge.
      rmSync(join(sandbox.project, "note.txt"), { force: true });
      return timed(wallClock, async () => {
        const cwd = cwds.length > 0 ? ["--cwd", String(cwds[round % cwds.length])] : [];
        const { exitCode, stderr } = await sandbox.print(script, ...cwd);
        if (exitCode !== 0 || stderr.includes("omp-verdict")) throw new Error(`omp -p failed: ${stderr}`);
      });
    };
    const [ours, others] = await sideBySide(range(STARTS * scale), runIn(gated), runIn(bare));
    return comparison(`omp -p with ${name}, against no gate`, median(ours), median(others), 1.05);
  }

  yield await compare("one shell call", "shell", []);
  yield await compare("one write call", "write", []);
  if (!replayed) return;
  // Outside both homes, so that both sides see the same projects.
  using home = throwawayHome();
  const projects = await writeProjects(replayed.projects, home.path);
  const roots = [...projects.values()].map(({ root }) => root);
  yield await compare("one shell call in the runs' projects", "shell", roots);
}
