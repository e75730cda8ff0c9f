// Every request goes through here: past the breaker, through the throttle, and over to the main thread.
import type { Remote } from "comlink";
import type { JudgeCallbacks, ModelReply, ModelRequest } from "../../shared/judge-protocol.ts";
import { Breaker } from "./breaker.ts";
import type { Attempt } from "./consult.ts";
import type { Failure, Hearing } from "./hearing.ts";
import { Throttle } from "./throttle.ts";

const LONGEST_ERROR = 200;
/** The main thread cancels a request just after this thread has given up on it, and not before. */
const CANCEL_AFTER_MS = 10;

const CANCELLED: Failure = { kind: "final", error: "was not heard, because the call was cancelled" };
const SILENT: Failure = { kind: "outage", error: "gave no answer in time" };
const CROWDED: Failure = { kind: "final", error: "was busy with other calls until the deadline" };
const DOWN: Failure = {
  kind: "final",
  error: "keeps failing, so calls do not wait for it until it answers again",
};

export class Providers {
  readonly #host: Remote<JudgeCallbacks>;
  readonly #throttle = new Throttle(() => this.#report());
  readonly #breakers = new Map<string, Breaker>();

  constructor(host: Remote<JudgeCallbacks>) {
    this.#host = host;
  }

  limit(concurrency: number): void {
    this.#throttle.limit(concurrency);
  }

  /** The reply's text. It settles by the hearing's deadline whatever the provider does. */
  async send({ request, limitMs }: Attempt, { id, dueAt, signal }: Hearing): Promise<string | Failure> {
    const breaker = this.#breaker(request);
    if (!breaker.admits()) return DOWN;
    const expiry = new AbortController();
    const timer = setTimeout(() => expiry.abort(), dueAt - Date.now());
    let sent = false;
    try {
      return await this.#throttle.run(
        async () => {
          if (!breaker.admits()) return DOWN;
          sent = true;
          return this.#exchange(request, Math.min(dueAt, Date.now() + limitMs), id);
        },
        AbortSignal.any([signal, expiry.signal]),
      );
    } catch {
      if (signal.aborted) return CANCELLED;
      return sent ? SILENT : CROWDED;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A call that began at `since` got no answer because of the provider. */
  noteOutage({ request, limitMs }: Attempt, since: number): void {
    const probe = { ...request, transcript: "There is no call to judge. Answer ask." };
    this.#breaker(request).failed(since, () => this.#exchange(probe, Date.now() + limitMs, null));
  }

  #exchange(request: ModelRequest, dueAt: number, caseId: number | null): Promise<string | Failure> {
    const { promise, resolve, reject } = Promise.withResolvers<string | Failure>();
    const timer = setTimeout(resolve, dueAt - Date.now(), SILENT);
    const sentAt = performance.now();
    this.#host.send(request, dueAt + CANCEL_AFTER_MS, caseId).then((reply) => {
      clearTimeout(timer);
      if (reply.rateLimited) this.#throttle.slowDown(sentAt);
      else if ("text" in reply) this.#throttle.speedUp();
      const result = "text" in reply ? reply.text : failureOf(reply);
      if (typeof result === "string" || result.kind === "rejected") this.#breaker(request).answered();
      resolve(result);
    }, reject);
    return promise;
  }

  #breaker({ model }: ModelRequest): Breaker {
    const breaker = this.#breakers.get(model.name) ?? new Breaker(() => this.#report());
    this.#breakers.set(model.name, breaker);
    return breaker;
  }

  #report(): void {
    const unavailable = [...this.#breakers].filter(([, breaker]) => breaker.isOpen).map(([name]) => name);
    // It fails only when the main thread has gone.
    this.#host.report({ unavailable, throttledTo: this.#throttle.heldAt }).catch(() => {});
  }
}

/** An error without a status is the network's. A bad key or a bad request fails at once, and would again. */
function failureOf({ error, status }: Extract<ModelReply, { error: string }>): Failure {
  const isTransient =
    status === undefined || status < 400 || status === 408 || status === 429 || status >= 500;
  const detail = error.replace(/\s+/g, " ").slice(0, LONGEST_ERROR);
  return { kind: isTransient ? "outage" : "rejected", error: `failed (${detail})` };
}
