// omp takes the whole of Claude Code's settings for its own, and has no use for most of what they hold.

import { statOf } from "../../shared/stat.ts";
import { readText } from "../workspace/text-file.ts";

const CLAUDE_SETTINGS = /\/\.claude\/settings(\.local)?\.json$/;
/** None of these is, or starts, the name of one of omp's settings. */
const UNREAD_KEYS = [
  "$schema",
  "hooks",
  "permissions",
  "attribution",
  "includeCoAuthoredBy",
  "disableAllHooks",
];

/** Whether it is such a file, and omp would read the same from it after `change`, which gives the new text. */
export function changesNothingForOmp(path: string, change: (text: string) => string | undefined): boolean {
  if (!CLAUDE_SETTINGS.test(path)) return false;
  const before = statOf(path) ? readText(path) : "";
  const after = before === undefined ? undefined : change(before);
  return (
    before !== undefined && after !== undefined && Bun.deepEquals(readByOmp(before), readByOmp(after), true)
  );
}

/** Undefined when it is not plain JSON, and omp reads nothing from it. */
function readByOmp(text: string): unknown[] | undefined {
  try {
    return Object.entries(JSON.parse(text.trim() || "{}")).filter(([key]) => !UNREAD_KEYS.includes(key));
  } catch {
    return undefined;
  }
}
