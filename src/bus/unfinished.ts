// Work for the store that no call waits for.
import { waitAtMost } from "../../shared/delay.ts";

/** omp gives its shutdown handlers two seconds, and the audit log needs some of them. */
const SHUTDOWN_MS = 1000;

export class Unfinished {
  readonly #work = new Set<Promise<unknown>>();

  /** A failure counts as an end. */
  add(work: Promise<unknown>): void {
    const tracked = work.catch(() => {}).finally(() => this.#work.delete(tracked));
    this.#work.add(tracked);
  }

  ended(): Promise<unknown> {
    return Promise.all(this.#work);
  }

  /** Waits only as long as a shutdown can. */
  async stop(): Promise<void> {
    await waitAtMost(SHUTDOWN_MS, this.ended());
  }
}
