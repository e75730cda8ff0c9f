// Kills and freezes real workers from outside. The product has no hook for this: `Worker` itself is wrapped.
import { join } from "node:path";

const RealWorker = globalThis.Worker;

/** One worker thread, as seen from outside the product. */
export interface Life {
  readonly worker: Worker;
  isReady: boolean;
  /** Somebody has told it to end. */
  isEnding: boolean;
  hasEnded: boolean;
}

export interface WorkerFaults {
  /** Every worker of this name so far, the oldest first. */
  lives(name: string): readonly Life[];
  kill(name: string): void;
  /** Blocks its thread for good. */
  freeze(name: string): void;
  /** It does the work of the next call to this method, and dies in place of answering. */
  dieBeforeAnswering(name: string, method: string): void;
  restore(): void;
}

/** Reaches the latest worker of each name that is started from now on, until `restore` is called. */
export function workerFaults(): WorkerFaults {
  const byName = new Map<string | undefined, Life[]>();
  const lives = (name?: string): Life[] => byName.get(name) ?? [];
  const latest = (name: string): Worker | undefined => lives(name).at(-1)?.worker;

  globalThis.Worker = class extends RealWorker {
    readonly #life: Life = { worker: this, isReady: false, isEnding: false, hasEnded: false };

    constructor(entry: string | URL, options: Bun.WorkerOptions = {}) {
      const preload = [options.preload ?? [], join(import.meta.dir, "worker-faults-preload.ts")].flat();
      super(entry, { ...options, preload });
      byName.set(options.name, [...lives(options.name), this.#life]);
      this.addEventListener("message", () => Object.assign(this.#life, { isReady: true }), { once: true });
      this.addEventListener("close", () => Object.assign(this.#life, { hasEnded: true }));
    }

    override terminate(): void {
      this.#life.isEnding = true;
      super.terminate();
    }
  };
  return {
    lives,
    kill: (name) => latest(name)?.terminate(),
    freeze: (name) => latest(name)?.postMessage({ fault: "freeze" }),
    dieBeforeAnswering: (name, method) => latest(name)?.postMessage({ fault: "die", method }),
    restore() {
      globalThis.Worker = RealWorker;
    },
  };
}
