const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timer's delay for a time since the epoch. Outside these bounds it would fire at once, and print a warning. */
export function delayUntil(deadline: number): number {
  return Math.min(Math.max(deadline - Date.now(), 0), LONGEST_TIMER_MS);
}

/** The result of the work, or undefined when it takes longer. The work itself goes on. */
export function waitAtMost<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const late = Promise.withResolvers<undefined>();
  const timer = setTimeout(late.resolve, ms);
  return Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
}

/** The same, but not past a call's deadline or after omp has abandoned it. */
export async function waitWhileWanted<Result>(
  { deadline, signal }: { readonly deadline: number; readonly signal: AbortSignal },
  work: Promise<Result>,
): Promise<Result | undefined> {
  const abandoned = Promise.withResolvers<undefined>();
  const abandon = (): void => abandoned.resolve(undefined);
  if (signal.aborted) abandon();
  signal.addEventListener("abort", abandon);
  try {
    return await waitAtMost(delayUntil(deadline), Promise.race([abandoned.promise, work]));
  } finally {
    signal.removeEventListener("abort", abandon);
  }
}
