// One way to break the gate for each invariant, to show that its check can fail. All are applied from outside.
import { Supervisor } from "../../shared/bus/supervisor.ts";
import { JudgeClient } from "../../src/bus/judge.ts";
import { TriageClient } from "../../src/bus/triage.ts";
import { EscalationQueue } from "../../src/escalation/queue.ts";
import type { Answer } from "../../src/gate/ports.ts";
import type { Invariant } from "./report.ts";
import { wrap } from "./wrap.ts";

export const SABOTAGE: Record<Invariant, () => void> = {
  /** A judge that fails, allows. */
  verdicts: () =>
    wrap(JudgeClient, "judge", async (judge, ...parts) => {
      const judgement = await judge(...parts);
      return judgement.failed ? { ...judgement, verdict: "allow" } : judgement;
    }),
  /** Shutdown forgets Tier 1. */
  leftovers: () => wrap(TriageClient, "stop", () => {}),
  /** Each call is given the answer that was meant for the one before it. */
  asks() {
    let previous: Answer | undefined;
    wrap(EscalationQueue, "ask", async (ask, ...parts) => {
      const answer = await ask(...parts);
      const given = previous ?? answer;
      previous = answer;
      return given;
    });
  },
  /** A batch that is sent again does not say so. */
  records: () =>
    wrap(Supervisor<{ append(batch: object): void }>, "call", (call, method, input, deadline) =>
      call(method, method === "append" ? { ...Object(input), resent: false } : input, deadline),
    ),
  /** A worker that is down shows as up. */
  recovery: () => wrap(Supervisor, "health", (health) => ({ ...health(), state: "up" })),
};
