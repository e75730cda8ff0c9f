// Kills and freezes of the workers and of the inference process. Each ends when the victim's work is done again.
import { rowOf, type WorkerName } from "../checks/status.ts";
import { inferenceOf, isLive } from "../processes.ts";
import type { Rig } from "../rig.ts";

/** Resolves once this worker has served a new call, and the status says that it is up. */
export async function expectWorking(rig: Rig, name: WorkerName): Promise<void> {
  if (name === "triage") {
    await rig.expectDecision(
      "Tier 1 scored a call",
      ({ assessment }) => typeof assessment?.triage?.riskLogit === "number",
    );
  } else if (name === "judge") {
    await rig.expectDecision("the judge ruled on a call", ({ judgement }) => judgement?.failed === false);
  } else {
    const before = rig.records.acknowledged.length;
    await rig.expect("the store kept a grant", () => rig.records.acknowledged.length > before);
  }
  await rig.expectStatus(new RegExp(`^${name} +up`, "m"));
}

export async function harmWorker(
  rig: Rig,
  name: WorkerName,
  harm: (name: WorkerName) => void,
): Promise<void> {
  const victim = rig.workers.lives(name).at(-1);
  harm(name);
  await rig.expect(`the ${name} worker was replaced`, () => {
    const latest = rig.workers.lives(name).at(-1);
    return victim?.hasEnded && latest !== victim && latest?.isReady;
  });
  await expectWorking(rig, name);
}

export async function signalInference(rig: Rig, signal: "SIGKILL" | "SIGSTOP"): Promise<void> {
  const restarts = async (): Promise<number> => rowOf("triage", await rig.status()).restarts;
  const before = await restarts();
  const pid = inferenceOf(process.pid);
  if (!pid) throw new Error("Tier 1 works, but no inference process was found");
  process.kill(pid, signal);
  await rig.expect(
    "the status counted a new inference process",
    async () => !isLive(pid) && (await restarts()) > before,
  );
  await expectWorking(rig, "triage");
}
