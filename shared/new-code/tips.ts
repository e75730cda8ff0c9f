// A repository's tips, which are asked for before and after each call that runs code. Git is only started when they may have moved.
import { join } from "node:path";
import { Recent } from "../recent.ts";
import { CLOCK_GRAIN_MS } from "../stamp.ts";
import { entriesOf, entryAt } from "../stat.ts";
import { type Tips, tipsOf } from "./commits.ts";

/** To look at more would take as long as git does. */
const MOST_ENTRIES = 500;
const MOST_CHECKOUTS = 64;
/** With one of these, the references are kept elsewhere. */
const OTHER_PLACES = ["commondir", "reftable"];

const recent = new Recent<Tips>();
const known = new Map<string, { readonly mark: string; readonly tips: Tips }>();

/** As they were at some moment from `since` on. */
export function tipsAt(checkout: string, since: number): Promise<Tips> {
  return recent.get(checkout, since, async () => {
    const mark = markOf(join(checkout, ".git"));
    const last = known.get(checkout);
    if (last && last.mark === mark) return last.tips;
    const tips = await tipsOf(checkout);
    if (known.size >= MOST_CHECKOUTS) known.clear();
    if (mark) known.set(checkout, { mark, tips });
    return tips;
  });
}

/** Changes with any reference. Undefined where that is not certain, as in a linked worktree or just after a change. */
function markOf(git: string): string | undefined {
  if (!entryAt(git)?.isDirectory() || OTHER_PLACES.some((name) => entryAt(join(git, name)))) return undefined;
  const paths = ["HEAD", "config", "packed-refs", "refs"].map((name) => join(git, name));
  let mark = "";
  for (const path of paths) {
    const entry = entryAt(path);
    if (!entry) continue;
    if (entry.isSymbolicLink() || Date.now() - entry.ctimeMs <= CLOCK_GRAIN_MS) return undefined;
    const names = entry.isDirectory() ? entriesOf(path) : [];
    if (paths.length + names.length > MOST_ENTRIES) return undefined;
    paths.push(...names.map(({ name }) => join(path, name)));
    mark += `${path} ${entry.ino} ${entry.size} ${entry.ctimeMs}\n`;
  }
  return mark;
}
