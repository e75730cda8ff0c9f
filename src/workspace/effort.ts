// Stops a step that cannot take turns before it holds up the main thread. Effort is in the units of a recorder's budget.

const LONGEST_STEP_MS = 13;
/** A pessimist's guess, for work that is about to begin. */
const MS_PER_EFFORT = 0.01;
/** An ordinary call needs less. It is never stopped, though a busy machine or a first import makes it slow. */
const ORDINARY_EFFORT = 1000;

/** Of code that is parsed or searched. */
export const CHARACTERS_PER_EFFORT = 25;

let current: { readonly endsAt: number; effort: number; isStopped: boolean } | undefined;

/** What `step` gives, or undefined if it takes too long. All that it has done must then be thrown away. */
export function withinEffort<Result>(step: () => Result): Result | undefined {
  const attempt = { endsAt: performance.now() + LONGEST_STEP_MS, effort: 0, isStopped: false };
  current = attempt;
  try {
    const result = step();
    // The step may have caught the error, and gone on without the work that it cut short.
    return attempt.isStopped ? undefined : result;
  } catch (error) {
    if (attempt.isStopped) return undefined;
    throw error;
  } finally {
    current = undefined;
  }
}

/** To be called before the work. Outside `withinEffort` it does nothing. */
export function exert(effort: number): void {
  if (!current) return;
  current.effort += effort;
  if (current.effort <= ORDINARY_EFFORT) return;
  current.isStopped ||= performance.now() + effort * MS_PER_EFFORT > current.endsAt;
  if (current.isStopped) throw new Error("the step takes too long for the main thread");
}
