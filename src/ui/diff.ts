// Loaded only for a dialog, so that the library does not slow omp's start.
import { structuredPatch } from "diff";

/** The diff is made on omp's own thread. */
const DIFF_MS = 50;

/** The lines that differ, with two more on each side. Undefined when the texts are too unlike to compare in time. */
export function diffLines(before: string, after: string): string[] | undefined {
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, timeout: DIFF_MS });
  return patch?.hunks.flatMap(({ oldStart, lines }) => [`@ line ${oldStart}`, ...lines]);
}
