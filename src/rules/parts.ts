// Each command written in a call can pass by a route of its own. The aim is to pass what separate calls could
// have done, and no more: so nothing passes that another part feeds, or has taken out of the repository.
import type { Ruling } from "../../shared/verdict.ts";
import type { Action } from "../action/action.ts";
import type { Attributed, Command } from "../effects/effects.ts";
import { FETCHED, isLiteral } from "../effects/markers.ts";
import type { Objection, ObjectionId } from "../effects/objections.ts";
import type { Push } from "../programs/git/pushes.ts";
import { inProject, type Layout } from "../workspace/layout.ts";
import { realPath } from "../workspace/real-path.ts";
import { findRepository } from "../workspace/repository.ts";
import { atOnce, groupBy, type Steps } from "../workspace/turns.ts";
import { objectionsTo } from "./containment.ts";

/** What the user's rules, or a set of grants, let through. Each method says why, or gives undefined. */
export interface Permits {
  readonly stage: "user-rule" | "grant";
  command(command: Command, pushes: readonly Push[]): string | undefined;
  read(address: string): string | undefined;
  push?(push: Push): string | undefined;
}

/** All that one written command does. A call of any other tool is a single part. */
export type Part = Pick<Action, "commands" | "targets" | "objections" | "requests" | "pushes">;

export interface Split {
  /** The allow that the parts which have passed would get by themselves. */
  readonly passed: Ruling;
  /** The other parts, and what the shell itself does. */
  readonly rest: Action;
}

type Why = { readonly stage: Permits["stage"]; readonly reason: string };

/** These are about what a command is given or would run, of which its first words say nothing. */
const BEYOND_WORDS: ReadonlySet<ObjectionId> = new Set([
  "awaits-write",
  "carries-secret",
  "copies-secret",
  "inherits-secret",
  "aimed-elsewhere",
]);

/** Whether a rule or grant for a command sets this objection aside. */
export function isCoverable({ id, byShell }: Objection): boolean {
  return !byShell && !BEYOND_WORDS.has(id);
}

/** Undefined when no part passes. */
export function split(action: Action, permits: readonly Permits[]): Split | undefined {
  return atOnce(splitInSteps(action, permits));
}

export function* splitInSteps(action: Action, permits: readonly Permits[]): Steps<Split | undefined> {
  if (permits.length === 0) return undefined;
  const reasons = new Map<string, Permits["stage"]>();
  const passed = new Set<object>();
  for (const part of yield* findParts(action)) {
    yield;
    const why = whyPassed(part, action, permits);
    if (!why) continue;
    for (const { reason, stage } of why) reasons.set(reason, stage);
    for (const item of [part.commands, part.targets, part.objections].flat()) passed.add(item);
  }
  if (reasons.size === 0) return undefined;
  const stage = reasons.values().some((each) => each === "grant") ? "grant" : "user-rule";

  const isLeft = (item: object): boolean => !passed.has(item);
  const commands = action.commands.filter(isLeft);
  yield;
  const activities = new Set(commands.flatMap((command) => command.activities));
  yield;
  // What a part has fetched or made, the project's code could go on to run.
  const bringsFiles = action.targets.some(
    (target) => target.access === "write" && (!isLeft(target) || target.effect.content?.includes(FETCHED)),
  );
  if (bringsFiles && activities.has("runs-project-code")) return undefined;
  const [targets, objections] = [action.targets.filter(isLeft), action.objections.filter(isLeft)];
  return {
    passed: { verdict: "allow", stage, origin: "rule", reason: [...reasons.keys()].join("; ") },
    rest: { ...action, commands, targets, objections, activities },
  };
}

export function partsOf(action: Action): Part[] {
  return atOnce(findParts(action));
}

function* findParts(action: Action): Steps<Part[]> {
  if (action.kind !== "shell") return [{ ...action, objections: action.objections.filter(isCoverable) }];
  const byPart = <Item extends Attributed>(items: readonly Item[]) => groupBy(items, ({ part }) => part);
  const targets = yield* groupBy(action.targets, ({ byShell, effect }) =>
    byShell ? undefined : effect.part,
  );
  const objections = yield* byPart(action.objections.filter(isCoverable));
  const [requests, pushes] = [yield* byPart(action.requests), yield* byPart(action.pushes)];
  const parts: Part[] = [];
  for (const [part, commands] of yield* byPart(action.commands)) {
    yield;
    if (part === undefined || !commands.some(isWritten)) continue;
    parts.push({
      commands,
      targets: targets.get(part) ?? [],
      objections: objections.get(part) ?? [],
      requests: requests.get(part) ?? [],
      pushes: pushes.get(part) ?? [],
    });
  }
  return parts;
}

export function isWritten({ role }: Command): boolean {
  return role === "direct";
}

function whyPassed(part: Part, action: Action, permits: readonly Permits[]): Why[] | undefined {
  const { commands, targets, objections, requests, pushes } = part;
  const every = <Item>(items: readonly Item[], ask: (permit: Permits, item: Item) => string | undefined) => {
    const found = items.map((item) =>
      permits
        .values()
        .map((permit) => ({ stage: permit.stage, reason: ask(permit, item) }))
        .find(({ reason }) => reason),
    );
    return found.length > 0 && found.every((why): why is Why => why !== undefined) ? found : undefined;
  };
  const written = action.kind === "shell" ? commands.filter(isWritten) : [];
  if (written.some(({ isFed, cwd }) => isFed || !isInRepository(cwd, action.layout))) return undefined;
  const byWords = every(written, (permit, command) => permit.command(command, pushes));
  if (byWords) return byWords;

  // A host or a branch answers one objection, so it must be the only one, and raised by the written command itself.
  const isSimple =
    commands.length === written.length &&
    targets.every((target) => objectionsTo(target, action).length === 0);
  const onlyObjection = (only: ObjectionId): boolean => isSimple && objections.every(({ id }) => id === only);
  if (requests.length > 0 && onlyObjection("reads-url") && action.kind !== "uncovered")
    return every(requests, (permit, { address }) => permit.read(address));
  return onlyObjection("pushes") ? every(pushes, (permit, push) => permit.push?.(push)) : undefined;
}

function isInRepository(directory: string, layout: Layout): boolean {
  if (directory === layout.cwd) return true;
  if (!isLiteral(directory)) return false;
  const real = realPath(directory);
  const origin = findRepository(real)?.origin;
  return origin === undefined ? inProject(real, layout) : origin === layout.repository;
}
