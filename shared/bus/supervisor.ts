// Deadlines, queueing and restarts for one worker thread or child process.
import { delayUntil } from "../delay.ts";
import { messageOf } from "../errors.ts";
import { Connection } from "./connection.ts";
import { type ActorState, type Health, Latencies } from "./health.ts";
import type { InputOf, Link, LinkEvents, Methods, OutputOf } from "./link.ts";
import { Listeners } from "./listeners.ts";

export interface SupervisorOptions {
  /** How the status view and error messages name it. */
  readonly name: string;
  /** Starts the thread or process. */
  connect(events: LinkEvents): Link;
  /** Functions that the other side may call. */
  readonly callbacks?: object;
  /** Most calls in flight at once. Default 256. */
  readonly concurrency?: number;
  /** Most calls that wait for their turn; one more is refused. Default 1024. */
  readonly queueLimit?: number;
  /** How long its thread may stay blocked, starting included, before it is replaced. Default 5000. */
  readonly patienceMs?: number;
}

const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 30_000;

interface Call {
  readonly method: string;
  readonly input: unknown;
  readonly deadline: number;
  readonly since: number;
  readonly timer: Timer;
  resolve(output: unknown): void;
  reject(error: Error): void;
}

export class Supervisor<Api extends Methods<Api>> {
  readonly #options: SupervisorOptions;
  readonly #queued = new Set<Call>();
  readonly #inFlight = new Set<Call>();
  readonly #listeners = new Listeners<ActorState>();
  readonly #latencies = new Latencies();
  #connection: Connection | undefined;
  #state: ActorState = "idle";
  #backoff: Timer | undefined;
  #backoffMs = FIRST_BACKOFF_MS;
  #upSince = 0;
  #restarts = 0;
  #missedDeadlines = 0;
  #lastError: string | null = null;

  constructor(options: SupervisorOptions) {
    this.#options = options;
  }

  get state(): ActorState {
    return this.#state;
  }

  /**
   * Settles by `deadline`, in milliseconds since the epoch. Rejects, with the cause, if the method throws,
   * the queue is full, or the other side is down or dies.
   */
  call<Name extends keyof Api & string>(
    method: Name,
    input: InputOf<Api[Name]>,
    deadline: number,
  ): Promise<OutputOf<Api[Name]>> {
    return new Promise((resolve, reject) => {
      this.warm();
      if (this.#state === "down") throw this.#error(`is down: ${this.#lastError}`);
      if (this.#state === "stopped") throw this.#error("has been stopped");
      if (this.#queued.size >= (this.#options.queueLimit ?? 1024)) throw this.#error("has too much work");

      const timer = setTimeout(() => this.#expire(call), delayUntil(deadline));
      const call: Call = { method, input, deadline, since: performance.now(), timer, resolve, reject };
      this.#queued.add(call);
      this.#dispatch();
    });
  }

  /** Starts it ahead of the first call. */
  warm(): void {
    if (this.#state === "idle") this.#start();
  }

  /** Replaces it at once, even when it is down or stopped. */
  restart(): void {
    this.#close("was restarted");
    this.#start();
  }

  stop(): void {
    this.#close("has been stopped");
    this.#enter("stopped");
  }

  /** Reports each change of state, until the returned function is called. */
  onChange(listener: (state: ActorState) => void): () => void {
    return this.#listeners.add(listener);
  }

  health(): Health {
    return {
      name: this.#options.name,
      state: this.#state,
      uptimeMs: this.#state === "up" ? Date.now() - this.#upSince : 0,
      restarts: this.#restarts,
      queued: this.#queued.size,
      inFlight: this.#inFlight.size,
      p50Ms: this.#latencies.percentile(50),
      p99Ms: this.#latencies.percentile(99),
      missedDeadlines: this.#missedDeadlines,
      lastError: this.#lastError,
    };
  }

  #start(): void {
    if (this.#state !== "idle") this.#restarts++;
    try {
      this.#connection = new Connection({
        connect: this.#options.connect,
        callbacks: this.#options.callbacks ?? {},
        patienceMs: this.#options.patienceMs ?? 5000,
        busy: () => this.#inFlight.size > 0,
        ready: () => this.#ready(),
        died: (cause) => this.#died(cause),
      });
      this.#enter("starting");
    } catch (error) {
      this.#died(messageOf(error));
    }
  }

  #ready(): void {
    this.#upSince = Date.now();
    this.#enter("up");
    this.#dispatch();
  }

  #died(cause: string): void {
    this.#lastError = cause;
    this.#close(`died: ${cause}`);
    this.#backoff = setTimeout(() => this.#start(), this.#backoffMs).unref();
    this.#backoffMs = Math.min(this.#backoffMs * 2, LONGEST_BACKOFF_MS);
    this.#enter("down");
  }

  #close(why: string): void {
    clearTimeout(this.#backoff);
    this.#connection?.close();
    this.#connection = undefined;
    for (const call of [...this.#inFlight, ...this.#queued]) {
      this.#remove(call);
      call.reject(this.#error(why));
    }
  }

  #dispatch(): void {
    const connection = this.#connection;
    for (const call of this.#queued) {
      if (this.#state !== "up" || this.#inFlight.size >= (this.#options.concurrency ?? 256)) break;
      // Its timer is about to reject it.
      if (Date.now() >= call.deadline) continue;
      this.#queued.delete(call);
      this.#inFlight.add(call);
      connection?.call(call.method, call.input, call.deadline).then(
        (output) => this.#answered(call, output),
        (error: unknown) => this.#failed(call, messageOf(error)),
      );
    }
    connection?.hold(this.#queued.size + this.#inFlight.size > 0);
  }

  #answered(call: Call, output: unknown): void {
    if (!this.#remove(call)) return;
    this.#backoffMs = FIRST_BACKOFF_MS;
    this.#latencies.add(performance.now() - call.since);
    call.resolve(output);
    this.#dispatch();
  }

  #failed(call: Call, cause: string): void {
    if (Date.now() >= call.deadline) {
      this.#expire(call);
    } else if (this.#remove(call)) {
      this.#lastError = cause;
      call.reject(new Error(cause));
      this.#dispatch();
    }
  }

  #expire(call: Call): void {
    if (!this.#remove(call)) return;
    this.#missedDeadlines++;
    call.reject(this.#error("did not answer in time"));
    this.#dispatch();
  }

  /** False if the call has been settled already. */
  #remove(call: Call): boolean {
    clearTimeout(call.timer);
    return this.#queued.delete(call) || this.#inFlight.delete(call);
  }

  #enter(state: ActorState): void {
    this.#state = state;
    this.#listeners.notify(state);
  }

  #error(what: string): Error {
    return new Error(`the ${this.#options.name} worker ${what}`);
  }
}
