// The line between a supervisor and the thread or process that it supervises.
import type { Endpoint } from "comlink";

/** `calls` go to the supervised side, and `callbacks` come from it. `ready` is its first message. */
export interface Envelope {
  readonly channel: "calls" | "callbacks" | "ready";
  readonly data?: unknown;
}

/** A running thread or process, as its supervisor holds it. */
export interface Link {
  post(envelope: Envelope): void;
  kill(): void;
  /** While it is held, it keeps the supervisor's process from exiting. */
  hold(held: boolean): void;
}

export interface LinkEvents {
  received(envelope: Envelope): void;
  /** Only the first report counts. */
  died(cause: string): void;
}

/** An actor's methods. Each takes one input, and the time at which its answer is due. */
export type Methods<Api> = { [Name in keyof Api]: (input: never, deadline: number) => unknown };
export type InputOf<Method> = Method extends (input: infer Input, deadline: number) => unknown
  ? Input
  : never;
export type OutputOf<Method> = Method extends (...parts: never[]) => infer Output ? Awaited<Output> : never;

/** What comlink exposes on the `calls` channel. */
export interface Service {
  call(method: string, input: unknown, deadline: number): Promise<unknown>;
  ping(): void;
}

/** One channel of a link, in the shape that comlink asks for. */
export class Channel implements Endpoint {
  #post: ((data: unknown) => void) | undefined;
  #listener: ((event: { data: unknown }) => void) | undefined;

  constructor(channel: Envelope["channel"], post: (envelope: Envelope) => void) {
    this.#post = (data) => post({ channel, data });
  }

  postMessage(data: unknown): void {
    this.#post?.(data);
  }

  /** comlink holds an endpoint until its proxy is collected, and then posts to it, however long it has been dead. */
  close(): void {
    this.#post = undefined;
    this.#listener = undefined;
  }

  deliver(data: unknown): void {
    this.#listener?.({ data });
  }

  addEventListener(_type: string, listener: unknown): void {
    this.#listener = listener as (event: { data: unknown }) => void;
  }

  removeEventListener(): void {
    this.#listener = undefined;
  }
}
