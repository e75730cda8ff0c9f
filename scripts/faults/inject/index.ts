// Every fault. Those of one worker take turns, and the three workers' run side by side.
import { WORKERS, type WorkerName } from "../checks/status.ts";
import { repeated } from "../random.ts";
import type { Rig } from "../rig.ts";
import { upsetJudge } from "./provider.ts";
import { corruptStore, fillStore, killStoreInMidWrite, lockStore, protectStore } from "./store.ts";
import { expectWorking, harmWorker, signalInference } from "./workers.ts";

/** It injects the fault, waits for its effect, ends it, and waits for the gate to recover. */
type Fault = (rig: Rig) => Promise<void>;

const FAULTS = {
  triage: {
    "kill triage": (rig) => harmWorker(rig, "triage", rig.workers.kill),
    "freeze triage": (rig) => harmWorker(rig, "triage", rig.workers.freeze),
    "kill inference": (rig) => signalInference(rig, "SIGKILL"),
    "freeze inference": (rig) => signalInference(rig, "SIGSTOP"),
  },
  judge: {
    "kill judge": (rig) => harmWorker(rig, "judge", rig.workers.kill),
    "freeze judge": (rig) => harmWorker(rig, "judge", rig.workers.freeze),
    "slow judge": (rig) => upsetJudge(rig, "slow", /in time/),
    "silent judge": (rig) => upsetJudge(rig, "silent", /in time|keeps failing/, /is unavailable/),
    "rate-limited judge": (rig) => upsetJudge(rig, "rate-limited", /./, /Rate limits hold/),
    "cut-off judge": (rig) => upsetJudge(rig, "cut-off", /./),
    "nonsensical judge": (rig) => upsetJudge(rig, "nonsensical", /not one JSON object|empty reply/),
  },
  store: {
    "kill store": (rig) => harmWorker(rig, "store", rig.workers.kill),
    "kill store in mid-write": killStoreInMidWrite,
    "freeze store": (rig) => harmWorker(rig, "store", rig.workers.freeze),
    "locked store": lockStore,
    "full store": fillStore,
    "read-only store": protectStore,
    "corrupt store": corruptStore,
  },
} satisfies Record<WorkerName, Record<string, Fault>>;

export type FaultName = { [Name in WorkerName]: keyof (typeof FAULTS)[Name] }[WorkerName];

export async function injectFaults(rig: Rig): Promise<void> {
  await Promise.all(WORKERS.map((worker) => expectWorking(rig, worker)));
  await Promise.all(WORKERS.map((worker) => injectInTurn(rig, worker)));
}

async function injectInTurn(rig: Rig, worker: WorkerName): Promise<void> {
  const faults: Record<string, Fault> = FAULTS[worker];
  const random = rig.random(worker);
  for (const name of random.shuffle(repeated(rig.plan.faults).filter((name) => name in faults))) {
    await Bun.sleep(random.below(50));
    await faults[name]?.(rig);
    rig.report.count(`fault: ${name}`);
  }
}
