// How long the call in hand can still wait for git and for the disk, however many other calls are ahead of it.
import { AsyncLocalStorage } from "node:async_hooks";

const MAX_WAIT_MS = 60_000;

const limits = new AsyncLocalStorage<number>();

/** Gives `work` half of the time until the call's deadline, so that the judge can still take up what stays unknown. */
export function withPatience<Result>(deadline: number, work: () => Result): Result {
  const now = Date.now();
  return limits.run(now + Math.min(MAX_WAIT_MS, (deadline - now) / 2), work);
}

/** When to give up, by `Date.now`. */
export function patienceEnds(): number {
  return limits.getStore() ?? Date.now() + MAX_WAIT_MS;
}
