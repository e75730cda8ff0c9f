// Where a call's pushes would go, given its repositories and the steps that come before each.
import { runGit } from "../../shared/git.ts";
import type { Command, Effects, PushOrder } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { type HeadChange, headChangeOf } from "../programs/git/head-changes.ts";
import { type Push, type PushFacts, pushOf } from "../programs/git/pushes.ts";
import { findRepository } from "../workspace/repository.ts";
import { isTurnOver, mapInTurns, nextTurn } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Of one call's pushes, so many are looked into. The rest may update any branch. */
const MAX_PUSHES = 16;

export async function findPushes(
  { pushes, commands }: Pick<Effects, "pushes" | "commands">,
  workspace: Workspace,
): Promise<Push[]> {
  const facts = await Promise.all(
    pushes.slice(0, MAX_PUSHES).map((order) => factsFor(order, commands, workspace)),
  );
  return mapInTurns(pushes.entries(), ([index, order]) => pushOf(order, facts[index] ?? {}));
}

async function factsFor(
  { cwd, after, follows = [] }: PushOrder,
  commands: readonly Command[],
  workspace: Workspace,
): Promise<PushFacts> {
  // A directory that is yet to be made may be a checkout of its own.
  if (!isLiteral(cwd) || !workspace.kindOf(cwd)) return {};
  // Not from the cache, since the last call may have checked out another branch.
  const repository = findRepository(cwd);
  // omp rules on a whole batch before it runs any of it, so a checkout in another call may be yet to come.
  const pending = workspace.ledger.pendingCalls().flatMap((call) => call.commands);
  const earlier = after === null ? commands : commands.slice(0, after ? commands.indexOf(after) + 1 : 0);
  const sure = new Set<object>(after === null ? [] : follows.filter((command) => command.cwd === cwd));

  let heads = repository?.branch === undefined ? undefined : [repository.branch];
  const changes = new Set<HeadChange>();
  for (const command of [...pending, ...earlier]) {
    if (isTurnOver()) await nextTurn();
    const change = headChangeOf(command.argv);
    if (change) changes.add(change);
    if (change === "any-branch") heads = undefined;
    if (typeof change !== "object") continue;
    const isPath = change.mayBePath && workspace.kindOf(`${cwd}/${change.to}`) !== undefined;
    if (sure.has(command) && !isPath && !change.isElsewhere) heads = [change.to];
    else heads?.push(change.to);
  }
  return {
    repository: repository?.origin,
    defaultBranch: repository?.defaultBranch,
    heads,
    mayBeNew: changes.size > 0,
    settings: changes.has("settings") ? undefined : await settingsAt(repository?.root ?? "/"),
    isReaddressed: changes.has("address"),
  };
}

async function settingsAt(root: string): Promise<PushFacts["settings"]> {
  const listing = await runGit(["config", "--list", "-z"], { cwd: root });
  if (listing === undefined) return undefined;
  const settings = new Map<string, string[]>();
  for (const entry of String(listing).split("\0")) {
    const [key = "", value = ""] = entry.split(/\n(.*)/s);
    if (/^(push|remote|branch)\./.test(key)) settings.set(key, [...(settings.get(key) ?? []), value]);
  }
  return settings;
}
