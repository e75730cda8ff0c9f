// Kills and freezes real workers from outside. The product has no hook for this: `Worker` itself is wrapped.
import { join } from "node:path";

const RealWorker = globalThis.Worker;

/** Reaches the latest worker of each name that is started from now on, until `restore` is called. */
export function workerFaults() {
  const latest = new Map<string, Worker>();
  globalThis.Worker = class extends RealWorker {
    constructor(entry, options) {
      const preload = [...(options?.preload ?? []), join(import.meta.dir, "worker-faults-preload.ts")];
      super(entry, { ...options, preload });
      latest.set(options?.name, this);
    }
  };
  const send = (name: string, fault: object) => latest.get(name).postMessage(fault);
  return {
    kill: (name: string) => latest.get(name).terminate(),
    /** Blocks its thread for good. */
    freeze: (name: string) => send(name, { fault: "freeze" }),
    /** It does the work of the next call to this method, and dies in place of answering. */
    dieBeforeAnswering: (name: string, method: string) => send(name, { fault: "die", method }),
    restore() {
      globalThis.Worker = RealWorker;
    },
  };
}
