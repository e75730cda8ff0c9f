/** No known key is this long, so the rest of a longer one need not be compared. */
const COMPARED_LENGTH = 40;

/** The known key that takes the fewest edits to reach. */
export function nearestKey(key: string, known: readonly string[]): string {
  return known.reduce((best, next) => (editsBetween(key, next) < editsBetween(key, best) ? next : best));
}

/** The restriction that a key was evidently meant to be: `Deny`, `dney`, `deny_paths`, `denyList`. */
export function intendedRestriction(key: string): "deny" | "denyPaths" | undefined {
  if (editsBetween(key, "denyPaths") <= 2 || /^den(y|ied).*(path|file|dir)/i.test(key)) return "denyPaths";
  return editsBetween(key, "deny") <= 1 || /^den(y|ie[ds])/i.test(key) ? "deny" : undefined;
}

/** Insertions, deletions, changes and swaps of neighbours. Case and punctuation do not count. */
function editsBetween(one: string, other: string): number {
  const [from, to] = [letters(one), letters(other)];
  const edits: number[][] = [];
  const at = (row: number, column: number): number => edits[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let row = 0; row <= from.length; row++) {
    const current = [row];
    edits.push(current);
    for (let column = 1; column <= to.length; column++) {
      const same = from[row - 1] === to[column - 1];
      const swapped = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current[column] = Math.min(
        at(row - 1, column) + 1,
        at(row, column - 1) + 1,
        at(row - 1, column - 1) + (same ? 0 : 1),
        swapped ? at(row - 2, column - 2) + 1 : Number.POSITIVE_INFINITY,
      );
    }
  }
  return at(from.length, to.length);
}

function letters(key: string): string {
  return key
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, COMPARED_LENGTH);
}
