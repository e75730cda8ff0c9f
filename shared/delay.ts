const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timer's delay for a time since the epoch. Outside these bounds it would fire at once, and print a warning. */
export function delayUntil(deadline: number): number {
  return Math.min(Math.max(deadline - Date.now(), 0), LONGEST_TIMER_MS);
}
