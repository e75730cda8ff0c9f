// One agent's calls, from `tool_call` until they end. omp gives a handler no signal when it abandons a call.
import type { Action, ToolCall } from "../action/action.ts";
import { FilledCall } from "../secrets/filled-call.ts";
import { plainCopy } from "./omp.ts";

/** Shared, since making one with its stack for each call is slow. */
const ENDED = new DOMException("The call has ended.", "AbortError");

export class OpenCall {
  /** A copy, so that what is judged and shown cannot change meanwhile. */
  readonly call: ToolCall;
  readonly id: string;
  /** The values behind its placeholders. */
  filled = new FilledCall();
  /** Once it is allowed: what it will do. */
  action: Action | undefined;
  /** Once it has ended: the background job that carries on its work. */
  job: string | undefined;
  /** Once it has ended: the text that the agent got back. */
  shown = "";
  /** Once it has ended: whether the files that it may have changed are being recorded. */
  isRecorded = false;
  readonly #ended = new AbortController();

  constructor(id: string, call: ToolCall) {
    this.id = id;
    this.call = { ...call, input: plainCopy(call.input) };
  }

  /** Fires when the call has run, been blocked or been abandoned. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  differsFrom(input: unknown, filled = new FilledCall()): boolean {
    return !Bun.deepEquals(comparable(filled.fill(this.call.input)), comparable(plainCopy(input)));
  }

  end(job?: string, shown = ""): void {
    this.job = job;
    this.shown = shown;
    this.#ended.abort(ENDED);
  }
}

/** omp itself lowers a `timeout` to the user's limit. */
function comparable(input: unknown): object {
  return { ...Object(input), timeout: 0 };
}

export class OpenCalls {
  readonly #calls = new Set<OpenCall>();

  open(id: string, call: ToolCall): OpenCall {
    const open = new OpenCall(id, call);
    this.#calls.add(open);
    return open;
  }

  /** Ends those that match, and returns them. A device's outer `write` and inner call share one id. */
  end(matches: (open: OpenCall) => boolean, job?: string, shown?: string): OpenCall[] {
    const ending = [...this.#calls].filter(matches);
    for (const open of ending) {
      this.#calls.delete(open);
      open.end(job, shown);
    }
    return ending;
  }
}
