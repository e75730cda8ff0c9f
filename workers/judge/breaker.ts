import { setTimeout as sleep } from "node:timers/promises";

const FAILURES_TO_OPEN = 3;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;
/** Probing ends once no call has come for this long. The next call then tries the model itself. */
const IDLE_MS = 300_000;

/** Spares calls the wait for a model that is down. While it is open, probes in the background do the waiting. */
export class Breaker {
  readonly #changed: () => void;
  #failures = 0;
  #answeredAt = 0;
  #neededAt = 0;
  #probing = false;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get isOpen(): boolean {
    return this.#failures >= FAILURES_TO_OPEN;
  }

  admits(): boolean {
    this.#neededAt = Date.now();
    return !this.isOpen;
  }

  answered(): void {
    this.#answeredAt = Date.now();
    this.#count(0);
  }

  /** It counts only if the model answered nobody meanwhile. A probe that succeeds must lead to `answered`. */
  failed(since: number, probe: () => Promise<unknown>): void {
    if (this.#answeredAt > since) return;
    this.#count(this.#failures + 1);
    if (this.isOpen && !this.#probing) void this.#probeWhileOpen(probe);
  }

  async #probeWhileOpen(probe: () => Promise<unknown>): Promise<void> {
    this.#probing = true;
    for (let pauseMs = FIRST_PAUSE_MS; this.isOpen; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      await sleep(pauseMs);
      if (Date.now() - this.#neededAt > IDLE_MS) this.#count(FAILURES_TO_OPEN - 1);
      else await probe().catch(() => {});
    }
    this.#probing = false;
  }

  #count(failures: number): void {
    const wasOpen = this.isOpen;
    this.#failures = failures;
    if (this.isOpen !== wasOpen) this.#changed();
  }
}
