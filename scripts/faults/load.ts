// Agents that keep calling, and a person who now and then makes a grant or leaves the desk.
import type { Case } from "./cases.ts";
import { checkAnswer } from "./checks/asks.ts";
import { checkVerdict, VERDICT_LIMIT_MS } from "./checks/verdicts.ts";
import { ASK_TIMEOUT_MS } from "./plan.ts";
import type { Rig } from "./rig.ts";
import type { StandInAgent } from "./stand-in.ts";

const LONGEST_PAUSE_MS = 300;
const ONE_CANCELLED_IN = 8;

/** Resolves when the signal has fired and every call that was open has ended. */
export async function keepLoaded(rig: Rig, stop: AbortSignal): Promise<void> {
  const agents = Array.from({ length: rig.plan.agents }, (_, index) => keepCalling(rig, index, stop));
  await Promise.all([...agents, keepGranting(rig, stop), keepWandering(rig, stop)]);
}

async function keepCalling(rig: Rig, index: number, stop: AbortSignal): Promise<void> {
  const agent = rig.startAgent(`agent${index}`);
  const random = rig.random(`agent ${index}`);
  await agent.emit("agent_start");
  for (let turn = 0; !stop.aborted; turn++) {
    const cancelAfterMs = random.below(ONE_CANCELLED_IN) === 0 ? random.below(60) : undefined;
    await call(rig, agent, rig.cases.add(`${index}-${turn}`, random), cancelAfterMs);
    await Bun.sleep(random.below(LONGEST_PAUSE_MS));
  }
}

async function call(
  { report }: Rig,
  agent: StandInAgent,
  subject: Case,
  cancelAfterMs?: number,
): Promise<void> {
  const event = { toolCallId: subject.name, toolName: subject.call.tool, input: subject.call.input };
  const late = Promise.withResolvers<"late">();
  let wasCancelled = false;
  const cancel = (): void => {
    wasCancelled = true;
    void agent.emit("tool_execution_end", event);
  };
  const timers = [
    setTimeout(late.resolve, VERDICT_LIMIT_MS, "late"),
    cancelAfterMs === undefined ? undefined : setTimeout(cancel, cancelAfterMs),
  ];
  const started = performance.now();
  const result = await Promise.race([agent.emit("tool_call", event), late.promise]);
  // A timer alone would miss a main thread that was blocked.
  const tookMs = Math.round(performance.now() - started);
  for (const timer of timers) clearTimeout(timer);
  await agent.emit("tool_execution_end", event);

  report.count("calls");
  if (wasCancelled) report.count("calls cancelled");
  report.most("slowest verdict, ms", tookMs);
  const isInTime = result !== "late" && tookMs <= VERDICT_LIMIT_MS;
  report.require("verdicts", isInTime, `${subject.name} got no verdict in ${VERDICT_LIMIT_MS} ms`);
  checkVerdict(subject, { ran: result === undefined, wasCancelled }, report);
  checkAnswer(subject, report);
}

async function keepGranting(rig: Rig, stop: AbortSignal): Promise<void> {
  for (let turn = 0; !stop.aborted; turn++) {
    await rig.main.smartApprove(`allow tool-${turn} run`);
    await Bun.sleep(150);
  }
}

async function keepWandering({ person }: Rig, stop: AbortSignal): Promise<void> {
  const [awayMs, roundMs] = [ASK_TIMEOUT_MS + 300, 6 * ASK_TIMEOUT_MS];
  for (const since = Date.now(); !stop.aborted; await Bun.sleep(50))
    person.isAway = (Date.now() - since + roundMs / 2) % roundMs < awayMs;
}
