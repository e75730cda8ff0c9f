// What a run has seen: the promises that it found broken, and counts of what it did.
import { until } from "../harness/until.ts";

/** What must hold whatever happens. */
export const INVARIANTS = {
  verdicts: "No call runs without an allow from a deciding step, and each gets one verdict in time",
  leftovers: "omp never crashes or hangs, and no process, timer or dialog is left behind",
  asks: "Asks keep their order, and an answer reaches only its own call",
  records:
    "No acknowledged grant, audit record or kept copy is lost, torn or doubled, and a corrupt store is set aside",
  recovery: "The gate recovers by itself, and its status tells the truth",
} as const;

export type Invariant = keyof typeof INVARIANTS;

export interface Findings {
  readonly counts: Record<string, number>;
  /** The first few for each invariant that was broken. */
  readonly violations: Partial<Record<Invariant, string[]>>;
}

const EXAMPLES_KEPT = 5;

export class Report implements Findings {
  readonly counts: Findings["counts"] = {};
  readonly violations: Findings["violations"] = {};

  count(what: string, amount = 1): void {
    this.counts[what] = (this.counts[what] ?? 0) + amount;
  }

  most(what: string, amount: number): void {
    this.counts[what] = Math.max(this.counts[what] ?? 0, amount);
  }

  require(invariant: Invariant, holds: unknown, otherwise: string): void {
    if (holds) return;
    this.violations[invariant] = [...(this.violations[invariant] ?? []), otherwise].slice(0, EXAMPLES_KEPT);
  }

  /** Waits for the probe to hold. If it never does, that is a violation, and the result is false. */
  async eventually(
    invariant: Invariant,
    probe: () => unknown,
    otherwise: () => string,
    limitMs: number,
  ): Promise<boolean> {
    const held = await until(probe, undefined, limitMs).then(Boolean, () => false);
    if (!held) this.require(invariant, false, otherwise());
    return held;
  }
}
