import PQueue from "p-queue";

/** Limits the requests in flight. A rate limit halves their number, and each answer adds one back. */
export class Throttle {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #changed: () => void;
  #ceiling = 1;
  #slowedAt = 0;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** The present limit, when it is below the user's. */
  get heldAt(): number | null {
    return this.#queue.concurrency < this.#ceiling ? this.#queue.concurrency : null;
  }

  limit(ceiling: number): void {
    if (ceiling === this.#ceiling) return;
    this.#ceiling = ceiling;
    this.#set(ceiling);
  }

  /** Rejects, and frees its place, as soon as the signal fires. A task that is still waiting never starts. */
  run<Result>(task: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    return this.#queue.add(task, { signal });
  }

  /** Requests sent before the last slowing met the same limit, and do not count again. */
  slowDown(sentAt: number): void {
    if (sentAt < this.#slowedAt) return;
    this.#slowedAt = performance.now();
    this.#set(Math.ceil(this.#queue.concurrency / 2));
  }

  speedUp(): void {
    if (this.heldAt !== null) this.#set(this.heldAt + 1);
  }

  #set(concurrency: number): void {
    this.#queue.concurrency = concurrency;
    this.#changed();
  }
}
