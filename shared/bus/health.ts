/** `idle`: not needed yet. `down`: it died, and is waiting out its backoff. */
export type ActorState = "idle" | "starting" | "up" | "down" | "stopped";

export interface Health {
  readonly name: string;
  readonly state: ActorState;
  /** Since it last came up. Zero while it is not up. */
  readonly uptimeMs: number;
  readonly restarts: number;
  readonly queued: number;
  readonly inFlight: number;
  /** Over the latest answered calls, queueing included. Null before the first. */
  readonly p50Ms: number | null;
  readonly p99Ms: number | null;
  readonly missedDeadlines: number;
  readonly lastError: string | null;
}

const WINDOW = 1024;

/** The durations of the latest calls, in constant space. */
export class Latencies {
  readonly #durations: number[] = [];
  #count = 0;

  add(durationMs: number): void {
    this.#durations[this.#count++ % WINDOW] = durationMs;
  }

  /** By nearest rank. */
  percentile(percent: number): number | null {
    const sorted = this.#durations.toSorted((a, b) => a - b);
    return sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? null;
  }
}
