export const REACH_TEXT = {
  deletes: "deletes files",
  database: "resets, empties or chooses a database",
  runs: "starts or stops a process",
  evaluates: "evaluates computed or encoded text",
  secrets: "reads secrets",
  network: "uses the network",
  fetches: "names code for a build to fetch",
  outside: "uses a place outside the project",
} as const;

export type Reach = keyof typeof REACH_TEXT;

/** Whether other lines can aim it or hold it back. The rest only name something. */
export function acts(reach: Reach): boolean {
  return reach !== "outside" && reach !== "secrets" && reach !== "fetches";
}

/** Lines are counted from 1, and both ends are included. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export interface Finding {
  /** The line that changed. */
  readonly line: number;
  readonly reach: Reach;
  /** What a judge needs: the lines around it, the reach that it feeds, and the definitions that it uses. */
  readonly show: readonly Range[];
  /** The text that was taken out just before the line, when that is the change. */
  readonly removed?: string;
}

export type Reading =
  | { readonly kind: "not-code" }
  | { readonly kind: "unreadable"; readonly why: "language" | "too-large" | "minified" | "binary" }
  | { readonly kind: "read"; readonly findings: readonly Finding[] };

export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last === undefined || range.from > last.to + 1) merged.push(range);
    else merged[merged.length - 1] = { from: last.from, to: Math.max(last.to, range.to) };
  }
  return merged;
}
