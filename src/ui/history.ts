// What the gate has decided since omp started, in bounded memory.
import type { Stage } from "../../shared/verdict.ts";
import type { Decision } from "../gate/ports.ts";

const KEPT = 20;

export class History {
  /** The oldest first. */
  readonly latest: Decision[] = [];
  readonly latestBlocked: Decision[] = [];
  readonly byStage = new Map<Stage, { allowed: number; denied: number }>();
  total = 0;
  blocked = 0;
  /** Settled with no hosted model and no person. */
  local = 0;

  add(decision: Decision): void {
    const { stage, verdict } = decision.final;
    const counts = this.byStage.get(stage) ?? { allowed: 0, denied: 0 };
    this.byStage.set(stage, counts);
    this.total++;
    if (!decision.judgement && !decision.answer) this.local++;
    keep(this.latest, decision);
    if (verdict === "allow") {
      counts.allowed++;
      return;
    }
    counts.denied++;
    this.blocked++;
    keep(this.latestBlocked, decision);
  }
}

function keep(decisions: Decision[], decision: Decision): void {
  if (decisions.push(decision) > KEPT) decisions.shift();
}
