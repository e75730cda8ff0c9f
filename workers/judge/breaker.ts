import { setTimeout as sleep } from "node:timers/promises";
import type { Trouble } from "../../shared/judge-protocol.ts";

const FAILURES_TO_OPEN = 3;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;
/** Probing ends once no call has come for this long. The next call then tries the model itself. */
const IDLE_MS = 300_000;

/** One model's health. It spares calls the wait for a model that is down. Probes do the waiting instead. */
export class Breaker {
  /** Why the model last failed a call, until it answers again. */
  trouble: Trouble | undefined;
  answeredAt = 0;
  readonly #changed: () => void;
  #failures = 0;
  #neededAt = 0;
  #probing = false;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get isOpen(): boolean {
    return this.#failures >= FAILURES_TO_OPEN;
  }

  /** What is wrong, when a call should not wait for the model. */
  objection(): Trouble | undefined {
    this.#neededAt = Date.now();
    return this.isOpen ? this.trouble : undefined;
  }

  answered(): void {
    this.answeredAt = Date.now();
    this.#set(0, undefined);
  }

  /** A bad key or an unreadable reply costs no wait, and the next call may be the first after a new login. */
  refused(trouble: Trouble | undefined): void {
    this.#set(0, trouble);
  }

  /** It counts only if the model answered nobody meanwhile. A probe that succeeds must lead to `answered`. */
  failed(trouble: Trouble | undefined, since: number, probe: () => Promise<unknown>): void {
    if (this.answeredAt > since) return;
    this.#set(this.#failures + 1, trouble);
    if (this.isOpen && !this.#probing) void this.#probeWhileOpen(probe);
  }

  async #probeWhileOpen(probe: () => Promise<unknown>): Promise<void> {
    this.#probing = true;
    for (let pauseMs = FIRST_PAUSE_MS; this.isOpen; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      await sleep(pauseMs);
      if (Date.now() - this.#neededAt > IDLE_MS) this.#set(FAILURES_TO_OPEN - 1, this.trouble);
      else await probe().catch(() => {});
    }
    this.#probing = false;
  }

  #set(failures: number, trouble: Trouble | undefined): void {
    const isNews = trouble !== undefined || this.trouble !== undefined;
    this.#failures = failures;
    this.trouble = trouble;
    if (isNews) this.#changed();
  }
}
