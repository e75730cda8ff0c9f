// Stops a step that cannot take turns before it holds up the main thread. Work is counted, and not timed, so that
// the same input takes the same path on any machine.

/** In the units of a recorder's budget. So much takes 5 to 15 ms. */
const MOST_EFFORT = 1200;
/** Of code that is parsed or searched. */
export const CHARACTERS_PER_EFFORT = 25;

let left = Number.POSITIVE_INFINITY;

class Exhausted extends Error {}

/** What `step` gives, or undefined if it takes too much. All that it has done must then be thrown away. */
export function withinEffort<Result>(step: () => Result): Result | undefined {
  left = MOST_EFFORT;
  try {
    const result = step();
    // The step may have caught the error, and gone on without the work that it cut short.
    return left < 0 ? undefined : result;
  } catch (error) {
    if (left < 0) return undefined;
    throw error;
  } finally {
    left = Number.POSITIVE_INFINITY;
  }
}

/** To be called before the work. Outside `withinEffort` it does nothing. */
export function exert(effort: number): void {
  if (left === Number.POSITIVE_INFINITY) return;
  left -= effort;
  if (left < 0) throw new Exhausted();
}
