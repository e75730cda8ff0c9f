// What a call changed: the difference between the snapshots from before and after it.
import { basename, dirname } from "node:path";
import { type Committed, changedBetween } from "../../../shared/changed-files.ts";
import { CLOCK_LAG_MS } from "../../../shared/stamp.ts";
import { entryAt } from "../../../shared/stat.ts";
import type { Change, FileState } from "../../../shared/undo.ts";
import type { Journal, OpenCall } from "./journal.ts";
import type { Snapshots, Taken } from "./snapshot.ts";
import { ABSENT, type States } from "./states.ts";

export async function changesOf(call: OpenCall, snapshots: Snapshots, journal: Journal): Promise<Change[]> {
  const before = { ...call.before.states };
  const named = call.scope.named.map((name) =>
    before[name.path]?.kind === "absent" ? { ...name, recursive: true } : name,
  );
  const now = await snapshots.take({ ...call.scope, named }, call.retention);
  const unseen = Object.keys(before).filter(
    (path) => !now.states[path] || now.states[path].kind === "unkept",
  );
  const after = { ...now.states, ...(await snapshots.of(unseen, call.retention)) };

  await addCommitted(call, now, before, after);
  // Git would no longer ignore a file that it had brought, so a change to one of these is another program's.
  for (const path of now.bystanders ?? []) delete after[path];
  const trees = named.flatMap(({ path, recursive }) =>
    recursive && before[path]?.kind !== "unkept" ? `${path}/` : [],
  );
  const wouldHaveListed = listsAlike(call, now, after);
  for (const path of Object.keys(after)) {
    const isNew = now.listed.has(path)
      ? wouldHaveListed || (call.before.complete && isTouched(path, call))
      : trees.some((tree) => path.startsWith(tree));
    if (isNew) before[path] ??= ABSENT;
  }

  // omp allows a whole batch before it runs any of it, and agents work side by side. What a call that ended
  // meanwhile has changed is that call's to undo.
  for (const { path, ...other } of journal.changesSince(call.at)) {
    const seen = call.before.states[path] && before[path];
    if (!seen || isSame(seen, other.before)) before[path] = other.after;
  }
  return Object.entries(after).flatMap(([path, state]) => {
    const earlier = before[path];
    return earlier && !isSame(earlier, state) ? { path, before: earlier, after: state } : [];
  });
}

export function isSame(one: FileState, other: FileState): boolean {
  return one.kind === "unkept" && other.kind === "unkept"
    ? one.stamp === other.stamp
    : Bun.deepEquals(one, other);
}

/** A tracked file that the first sweep did not list was as the commit of that time holds it. */
async function addCommitted(call: OpenCall, now: Taken, before: States, after: States): Promise<void> {
  for (const [root, from] of Object.entries(call.before.heads)) {
    const to = now.heads[root];
    if (!from || !to || from === to) continue;
    for (const [path, [older, newer]] of await changedBetween(root, from, to)) {
      if (before[path] || isBeneathLink(path, before) || (after[path] && !isTouched(path, call))) continue;
      before[path] = stateOf(older);
      after[path] ??= stateOf(newer);
    }
  }
  for (const [path, committed] of now.listed) {
    if (!committed || before[path] || !(committed.root in call.before.heads)) continue;
    before[path] = isTouched(path, call) ? stateOf(committed) : (after[path] ?? ABSENT);
  }
}

/** Whether a file that only the second sweep lists must be new, and not one that was ignored or left out before. */
function listsAlike({ before }: OpenCall, now: Taken, after: States): boolean {
  const changesRules = (path: string): boolean =>
    basename(path) === ".gitignore" && !Bun.deepEquals(before.states[path], after[path]);
  return before.complete && Bun.deepEquals(before.heads, now.heads) && !Object.keys(after).some(changesRules);
}

/** Git does not list a file as deleted when a link that loops has taken its directory's place. */
function isBeneathLink(path: string, states: States): boolean {
  const above = dirname(path);
  return above !== path && (states[above]?.kind === "link" || isBeneathLink(above, states));
}

function isTouched(path: string, { at }: OpenCall): boolean {
  return (entryAt(path)?.ctimeMs ?? at) >= at - CLOCK_LAG_MS;
}

function stateOf(committed: Committed | undefined): FileState {
  return committed ? { kind: "committed", ...committed } : ABSENT;
}
