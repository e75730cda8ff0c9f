import { expose, type Remote, wrap } from "comlink";
import { Channel, type Envelope, type Link, type LinkEvents, type Service } from "./link.ts";

/** Silence is counted in ticks, so that a stall of this thread, or a laptop's sleep, counts only once. */
const TICKS_OF_PATIENCE = 5;

export interface ConnectionOptions {
  connect(events: LinkEvents): Link;
  readonly callbacks: object;
  readonly patienceMs: number;
  /** Whether a call is waiting for its answer. */
  busy(): boolean;
  ready(): void;
  died(cause: string): void;
}

/** One life of a supervised thread or process. It notices when the other side has frozen. */
export class Connection {
  readonly #options: ConnectionOptions;
  readonly #link: Link;
  readonly #calls = new Channel("calls", (envelope) => this.#link.post(envelope));
  readonly #callbacks = new Channel("callbacks", (envelope) => this.#link.post(envelope));
  readonly #service: Remote<Service> = wrap<Service>(this.#calls);
  #closed = false;
  #awaitingWord = false;
  #silentTicks = 0;
  #watchdog: Timer | undefined;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    expose(options.callbacks, this.#callbacks);
    this.#link = options.connect({
      received: (envelope) => this.#receive(envelope),
      died: (cause) => this.#closed || options.died(cause),
    });
    this.#expectWord();
  }

  /** Never settles if the other side dies. */
  call(method: string, input: unknown, deadline: number): Promise<unknown> {
    this.#expectWord();
    return this.#service.call(method, input, deadline);
  }

  hold(held: boolean): void {
    this.#link.hold(held);
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#watchdog);
    this.#calls.close();
    this.#callbacks.close();
    this.#link.hold(false);
    this.#link.kill();
  }

  #receive({ channel, data }: Envelope): void {
    if (this.#closed) return;
    this.#awaitingWord = false;
    this.#silentTicks = 0;
    if (channel === "ready") this.#options.ready();
    else (channel === "calls" ? this.#calls : this.#callbacks).deliver(data);
  }

  #expectWord(): void {
    this.#awaitingWord = true;
    this.#watchdog ??= setInterval(() => this.#tick(), this.#options.patienceMs / TICKS_OF_PATIENCE).unref();
  }

  #tick(): void {
    if (!this.#awaitingWord && !this.#options.busy()) {
      clearInterval(this.#watchdog);
      this.#watchdog = undefined;
    } else if (++this.#silentTicks > TICKS_OF_PATIENCE) {
      this.#options.died(`it gave no sign of life for ${this.#options.patienceMs} ms`);
    } else {
      this.#awaitingWord = true;
      // A ping that cannot be sent shows as silence.
      this.#service.ping().catch(() => {});
    }
  }
}
