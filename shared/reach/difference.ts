import type { Line } from "./outline.ts";

export interface Difference {
  readonly added: ReadonlySet<Line>;
  /** Lines of the earlier text, each with the index of the line that now stands in its place. */
  readonly removed: ReadonlyMap<Line, number>;
}

/** A line is the same only under the same heading: one that is moved out of an `if` has changed. */
const keyOf = (line: Line): string => `${line.parent?.text.slice(0, 400).trim()}\n${line.text.trim()}`;
const hasWords = (line: Line): boolean => /\w/.test(line.text);

/** Pairs equal lines in order, which takes linear time. Comments, blank lines and the width of indents play no part. */
export function differenceOf(before: readonly Line[], after: readonly Line[]): Difference {
  const old = before.filter((line) => /[^\s{}()[\];,]/.test(line.text));
  const now = after.filter((line) => /[^\s{}()[\];,]/.test(line.text));
  const oldKeys = old.map(keyOf);
  const keys = now.map(keyOf);
  const placeOf = new Map<Line | undefined, Line | undefined>();
  // Pairing the common end first tells which of two equal lines is the new one.
  while (keys.length > 0 && keys.at(-1) === oldKeys.at(-1)) {
    placeOf.set(old[oldKeys.length - 1], now[keys.length - 1]);
    keys.pop();
    oldKeys.pop();
  }
  const unpaired = Map.groupBy(old.slice(0, oldKeys.length).reverse(), keyOf);
  const added = new Set<Line>();
  let previous: { was: Line; line: Line } | undefined;
  for (const line of now.slice(0, keys.length)) {
    const was = unpaired.get(keyOf(line))?.pop();
    if (was === undefined) {
      added.add(line);
      continue;
    }
    placeOf.set(was, line);
    const isReordered = previous && previous.was.index > was.index && hasWords(line);
    if (previous && isReordered) added.add(previous.line).add(line);
    previous = { was, line };
  }
  const removed = new Map<Line, number>();
  const following = new Map(now.map((line, index) => [line, now[index + 1] ?? line]));
  let next = now[0];
  for (const was of old) {
    const place = placeOf.get(was);
    if (place) next = following.get(place);
    else removed.set(was, next?.index ?? 0);
  }
  return { added, removed };
}
