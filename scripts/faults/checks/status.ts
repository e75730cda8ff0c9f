// `/smart-approve status` tells the truth throughout: its text is compared with what the harness sees for itself.
import type { Life } from "../../harness/worker-faults.ts";
import type { Rig } from "../rig.ts";

export const WORKERS = ["triage", "judge", "store"] as const;
export type WorkerName = (typeof WORKERS)[number];

export async function keepCheckingStatus(rig: Rig, stop: AbortSignal): Promise<void> {
  for (; !stop.aborted; await Bun.sleep(30)) {
    // Taken in the same tick in which the status is written.
    const truth = {
      lives: WORKERS.map((name) => rig.workers.lives(name)),
      waiting: rig.asks.waiting.size,
      calls: rig.decisions.length,
    };
    const status = await rig.status();
    const require = (holds: boolean, what: string): void =>
      rig.report.require("recovery", holds, `the status is wrong about ${what}:\n${status}`);

    for (const [index, name] of WORKERS.entries())
      require(isTrueOf(name, truth.lives[index] ?? [], status), `the ${name} worker`);
    require(asksIn(status) === truth.waiting, `the ${truth.waiting} waiting asks`);
    const calls = Number(/of ([\d,]+) call/.exec(status)?.[1]?.replaceAll(",", "") ?? 0);
    require(calls === truth.calls, `the ${truth.calls} calls decided`);
    rig.report.count("status views checked");
  }
}

export function rowOf(name: WorkerName, status: string): { state: string; restarts: number } {
  const [, state = "missing", restarts] =
    new RegExp(`^${name} +(\\S+) +\\S+ +(\\d+)`, "m").exec(status) ?? [];
  // It is the provider that fails then, and the worker is up.
  return { state: state === "FAILING" ? "up" : state, restarts: Number(restarts) };
}

function isTrueOf(name: WorkerName, lives: readonly Life[], status: string): boolean {
  const { state, restarts } = rowOf(name, status);
  const latest = lives.at(-1);
  if (!latest) return state === "idle";
  const threadState = latest.hasEnded ? "DOWN" : latest.isReady ? "up" : "starting";
  const isThreads = state === threadState || (state === "DOWN" && latest.isEnding);
  // Triage's row also stands for its inference process, which can be down or restarted while the thread is up.
  if (name === "triage") return (isThreads || threadState === "up") && restarts >= lives.length - 1;
  return isThreads && restarts === lives.length - 1;
}

function asksIn(status: string): number {
  const listed = status.match(/^agent\d+ /gm)?.length ?? 0;
  return listed + Number(/^and (\d+) more/m.exec(status)?.[1] ?? 0);
}
