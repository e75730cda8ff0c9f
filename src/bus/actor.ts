// A supervised worker thread. Its other end is workers/serve.ts.
import { fileURLToPath } from "node:url";
import type { Link, LinkEvents, Methods } from "../../shared/bus/link.ts";
import { Supervisor, type SupervisorOptions } from "../../shared/bus/supervisor.ts";

export type { ActorState, Health } from "../../shared/bus/health.ts";

export interface ActorOptions extends Omit<SupervisorOptions, "connect"> {
  /** The worker's module, as `new URL("../../workers/NAME/main.ts", import.meta.url)`. */
  readonly entry: URL;
  /** Appended to the worker's `process.argv`. */
  readonly argv?: string[];
  /** All that the worker gets of the environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** Trades speed for memory, by collecting garbage often. */
  readonly smallHeap?: boolean;
}

export class Actor<Api extends Methods<Api>> extends Supervisor<Api> {
  constructor(options: ActorOptions) {
    super({ ...options, connect: (events) => startThread(options, events) });
  }
}

function startThread(
  { name, entry, argv = [], env, smallHeap = false }: ActorOptions,
  events: LinkEvents,
): Link {
  const worker = new Worker(fileURLToPath(entry), {
    name,
    argv,
    // No key enters a worker. Windows needs this one variable to start a process.
    env: { ...env, SystemRoot: process.env.SystemRoot ?? "" },
    preload: [fileURLToPath(new URL("../../workers/loader.ts", import.meta.url))],
    ref: false,
    smol: smallHeap,
  });
  worker.addEventListener("message", (event) => events.received(event.data));
  worker.addEventListener("error", (event) => events.died(causeIn(event.message)));
  worker.addEventListener("close", () => events.died("its thread ended"));
  return {
    post: (envelope) => worker.postMessage(envelope),
    kill: () => worker.terminate(),
    hold: (held) => (held ? worker.ref() : worker.unref()),
  };
}

/** Bun puts an excerpt of the source before an error's own line, and its stack after it. */
function causeIn(report: string): string {
  return /^\w*error: .*/im.exec(report)?.[0] ?? report.trim();
}
