import type { FaultName } from "./inject/index.ts";
import type { Invariant } from "./report.ts";

export interface Plan {
  /** It fixes every choice. How the threads interleave still differs from run to run. */
  readonly seed: number;
  readonly agents: number;
  /** How often each fault is injected. */
  readonly faults: Partial<Record<FaultName, number>>;
  /** How long threads, processes and timers have to end after shutdown. */
  readonly tidyingMs: number;
  /** How long the whole run may take before it counts as a hang. */
  readonly limitMs: number;
  /** Breaks the gate on purpose, so that this invariant's check must fire. */
  readonly sabotage?: Invariant;
}

/** How long to wait for something that must happen in the end. */
export const PATIENCE_MS = 45_000;
export const TIER2_TIMEOUT_MS = 1000;
export const ASK_TIMEOUT_MS = 1500;

function faults(killsOfEach: number, others: number): Record<FaultName, number> {
  return {
    "kill triage": killsOfEach,
    "kill inference": killsOfEach,
    "kill judge": killsOfEach,
    "kill store": killsOfEach,
    "kill store in mid-write": others,
    "freeze triage": others,
    "freeze inference": others,
    "freeze judge": others,
    "freeze store": others,
    "slow judge": others,
    "silent judge": others,
    "rate-limited judge": others,
    "cut-off judge": others,
    "nonsensical judge": others,
    "locked store": others,
    "full store": others,
    "read-only store": others,
    "corrupt store": others,
  };
}

export const QUICK: Plan = {
  seed: 1,
  agents: 12,
  faults: faults(2, 1),
  tidyingMs: 10_000,
  limitMs: 170_000,
};
export const LONG: Plan = { ...QUICK, agents: 32, faults: faults(250, 5), limitMs: 3_600_000 };
