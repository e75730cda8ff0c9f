// A repository's tips, which are asked for before and after each call that runs code. Git is only started when they may have moved.
import { GitMemo, REFERENCES } from "../git-memo.ts";
import { Recent } from "../recent.ts";
import { type Tips, tipsOf } from "./commits.ts";

const recent = new Recent<Tips>();
const known = new GitMemo<Tips>(REFERENCES);

/** As they were at some moment from `since` on. */
export function tipsAt(checkout: string, since: number): Promise<Tips> {
  return recent.get(checkout, since, () => known.get(checkout, "", () => tipsOf(checkout)));
}
