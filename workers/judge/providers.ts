// Every request goes through here: past the breaker, through the throttle, and over to the main thread.
import type { Remote } from "comlink";
import type { JudgeCallbacks, ModelChoice, ModelRequest } from "../../shared/judge-protocol.ts";
import { Breaker } from "./breaker.ts";
import type { Hearing } from "./consult.ts";
import { CANCELLED, CROWDED, down, type Failure, failureOf, SILENT } from "./failures.ts";
import { Throttle } from "./throttle.ts";

/** The main thread cancels a request just after this thread has given up on it, and not before. */
const CANCEL_AFTER_MS = 10;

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
  async send(
    request: ModelRequest,
    limitMs: number,
    { id, dueAt, signal }: Hearing,
  ): Promise<string | Failure> {
    const breaker = this.#breaker(request.model);
    const objection = breaker.objection();
    if (objection) return down(objection);
    const expiry = new AbortController();
    const timer = setTimeout(() => expiry.abort(), dueAt - Date.now());
    let sent = false;
    try {
      return await this.#throttle.run(
        async () => {
          const newObjection = breaker.objection();
          if (newObjection) return down(newObjection);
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

  answeredAt(model: ModelChoice): number {
    return this.#breaker(model).answeredAt;
  }

  /** A call that began at `since`, with this request, has ended without a verdict. */
  noteFailure({ kind, trouble }: Failure, since: number, request: ModelRequest, limitMs: number): void {
    const breaker = this.#breaker(request.model);
    const probe = { ...request, transcript: "There is no call to judge. Answer ask." };
    if (kind !== "outage") breaker.refused(trouble);
    else breaker.failed(trouble, since, () => this.#exchange(probe, Date.now() + limitMs, null));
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
      const breaker = this.#breaker(request.model);
      if (typeof result === "string") breaker.answered();
      else if (result.kind === "rejected" && breaker.isOpen) breaker.refused(result.trouble);
      resolve(result);
    }, reject);
    return promise;
  }

  #breaker(model: ModelChoice): Breaker {
    const breaker = this.#breakers.get(model.name) ?? new Breaker(() => this.#report());
    this.#breakers.set(model.name, breaker);
    return breaker;
  }

  #report(): void {
    const failing = [...this.#breakers].flatMap(([model, { trouble, isOpen }]) =>
      trouble ? [{ model, ...trouble, isDown: isOpen }] : [],
    );
    // It fails only when the main thread has gone.
    this.#host.report({ failing, throttledTo: this.#throttle.heldAt }).catch(() => {});
  }
}
