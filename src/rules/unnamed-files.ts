// Holds the restrictions on paths against the files that a call may reach without naming them. The search starts
// from the restriction, so it seldom has far to go. Where it cannot finish, the restriction applies.

import { dirname, join, resolve } from "node:path";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action, Target } from "../action/action.ts";
import { type Reach, reachOf } from "../action/reach.ts";
import { isOpened, withoutUnlisted } from "../action/secrets-reached.ts";
import type { PathForms, Settings } from "../config/settings.ts";
import { isGit } from "../effects/effects.ts";
import { isLiteral, isUnbounded, TOKEN } from "../effects/markers.ts";
import { filesInPatch, type Patch } from "../workspace/git-patches.ts";
import { isGlob, treeMatcher } from "../workspace/glob.ts";
import { comparable, isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { findRepository } from "../workspace/repository.ts";
import { holdsSource, walk } from "../workspace/tree.ts";
import { atOnce, groupBy, inTurns, makeWay, timeLimit } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { ownFileRulings } from "./own-files.ts";
import { pathMatches, policyRuling, startsOf } from "./policy.ts";
import { protectedPathRuling } from "./protected-paths.ts";
import { denyRuling, userRule } from "./user-patterns.ts";

/** For all the searches of one call. */
const MAX_MS = 5000;
const UNNAMED = "among files that the call does not name";
const UNCHECKED = "since the call reaches too many files to rule that out";
/** Every search tool reads these globs alike. */
const BY_EXTENSION = /^\*\.([\w.]+|\{[\w,]+\})$/;

interface Restriction {
  /** All that it covers lies at or beneath this path. */
  readonly start: string;
  rulingOn(path: string): Ruling | undefined;
  /** For a tree that cannot be searched, if that is not the ruling on `start`. */
  readonly inDoubt?: Ruling;
}

export async function unnamedFileRulings(
  action: Action,
  settings: Settings,
  workspace: Workspace,
): Promise<Ruling[]> {
  const isOutOfTime = timeLimit(MAX_MS);
  const rulings: Ruling[] = [];
  // An effect's first target is the path as it was written.
  for (const [effect, [target]] of await inTurns(groupBy(action.targets, ({ effect }) => effect))) {
    await makeWay();
    if (target && effect.patch) rulings.push(...(await patchRulings(target, effect.patch, action, settings)));
    const reach = reachOf(effect, action.layout);
    if (!target || !reach || isAccountedFor(target, reach)) continue;
    const restrictions = restrictionsOn(target, reach, action, settings);
    for (const root of new Set([resolve(reach.root), realPath(reach.root)])) {
      const byStart = Map.groupBy(restrictions, ({ start }) => sharedTree(root, start));
      for (const [from, group] of byStart) {
        if (from === undefined) continue;
        const isRestricted = (path: string): boolean => group.some((each) => each.rulingOn(path));
        const found = isOutOfTime()
          ? undefined
          : await search(target, { ...reach, root }, from, isRestricted, workspace);
        rulings.push(...rulingsOn(found, group));
      }
    }
  }
  return rulings;
}

/** A search such as `rg -g '*.ts'` does not open its whole tree. `unnamedFileRulings` looks for what it does open. */
export function withoutNarrowedTrees(action: Action): Action {
  // A word that is only known at run time may be one more glob.
  if (action.commands.some(({ isFed }) => isFed)) return action;
  const isNarrowed = ({ recursive, uncertain, effect: { path, search, withHistory } }: Target): boolean => {
    const { include = [], output, skipsLinks } = search ?? {};
    const isOnDisk = skipsLinks === true && !withHistory && !uncertain && isLiteral(path) && !isGlob(path);
    const isByExtension = include.length > 0 && include.every((glob) => BY_EXTENSION.test(glob));
    return recursive && output !== undefined && isOnDisk && isByExtension;
  };
  const targets = action.targets.map((target) =>
    isNarrowed(target) ? { ...target, recursive: false } : target,
  );
  return { ...action, targets };
}

/** With `found` undefined, every restriction applies. */
function rulingsOn(found: readonly string[] | undefined, restrictions: readonly Restriction[]): Ruling[] {
  return restrictions.flatMap(({ start, rulingOn, inDoubt }) => {
    const ruling = found ? found.values().map(rulingOn).find(Boolean) : (inDoubt ?? rulingOn(start));
    const advice = "Name the files, or a directory that leaves the restricted ones out.";
    return ruling ? { advice, ...ruling, reason: `${ruling.reason} (${found ? UNNAMED : UNCHECKED})` } : [];
  });
}

/** Git is only asked which files it would print if a restriction on reading lies in its repository. */
async function patchRulings(
  target: Target,
  patch: Patch,
  action: Action,
  settings: Settings,
): Promise<Ruling[]> {
  const cwd = target.real;
  const root = findRepository(cwd)?.root;
  if (!root) return [];
  const all = restrictionsOn({ ...target, access: "read" }, { root, glob: "**" }, action, settings);
  const restrictions = all.filter(({ start }) => sharedTree(root, start));
  if (restrictions.length === 0) return [];
  const wanted = restrictions.map(({ start }) => sharedTree(root, start) ?? root);
  // What git says now need not hold after a step such as `git add` or `git fetch`.
  const isSettled = action.commands.every((command) => !isGit(command) || command.activities.length === 0);
  const found = await filesInPatch(isSettled ? patch : { pathspecs: patch.pathspecs }, { cwd, root, wanted });
  return rulingsOn(found, restrictions);
}

/** A shallow glob whose matches are all targets, a listing of a tree's names, or a new name in the temp directory. */
function isAccountedFor({ access, pattern, uncertain, effect }: Target, { glob }: Reach): boolean {
  if (access === "name") return glob.includes("**");
  return !uncertain && (pattern ? !glob.includes("**") : effect.path.includes(TOKEN));
}

/** The inner of two trees, if one holds the other. */
export function sharedTree(one: string, other: string): string | undefined {
  if (isWithin(comparable(one), comparable(other))) return one;
  return isWithin(comparable(other), comparable(one)) ? other : undefined;
}

function restrictionsOn(target: Target, { glob }: Reach, action: Action, settings: Settings): Restriction[] {
  const { config, rules, protectedPaths, ownFiles } = settings;
  const at = (path: string): Target => ({
    ...target,
    spelled: path,
    real: path,
    recursive: false,
    pattern: false,
  });
  const only = (path: string): Action => ({
    ...action,
    sources: [],
    commands: [],
    objections: [],
    targets: [at(path)],
  });
  const beneath = (paths: readonly PathForms[], rulingOn: Restriction["rulingOn"]): Restriction[] =>
    paths.flatMap(({ spelled, real }) => [...new Set([spelled, real])].map((start) => ({ start, rulingOn })));

  const restrictions = [
    ...beneath(protectedPaths, (path) => protectedPathRuling(only(path), protectedPaths)),
    ...rules.flatMap((rule) =>
      startsOf(rule, target, action.layout).map((start) => ({
        start,
        rulingOn: (path: string) =>
          pathMatches(rule, path, at(path), action.layout) ? policyRuling(rule) : undefined,
        inDoubt: policyRuling(rule),
      })),
    ),
  ];
  // The gate's own files have rules of their own for a whole tree, and a `deny` pattern speaks of files, not trees.
  if (glob === "**" || isUnbounded(target.effect.path)) return restrictions;
  restrictions.push(
    ...beneath([...ownFiles.guarded, ...ownFiles.closed], (path) => ownFileRulings(only(path), settings)[0]),
  );
  // No absolute path starts with a letter.
  if (action.kind !== "shell" && config.deny.some((pattern) => !/^\^\w[^|]*$/.test(pattern))) {
    const inDoubt = userRule("deny", "it may match one of the user's deny patterns");
    restrictions.push({
      start: "/",
      rulingOn: (path) => atOnce(denyRuling(only(path), config.deny)),
      inDoubt,
    });
  }
  return restrictions;
}

/** The restricted paths in reach, at or beneath `from`. Undefined when there are too many to look through. */
async function search(
  { effect }: Target,
  { root, glob, search }: Reach,
  from: string,
  isRestricted: (path: string) => boolean,
  workspace: Workspace,
): Promise<readonly string[] | undefined> {
  const { matches, mayHold } = treeMatcher(glob);
  // A copy writes the names that its source holds.
  const source = effect.copyOf && (isGlob(effect.copyOf) ? dirname(effect.copyOf) : effect.copyOf);
  const isCopy = source !== undefined && workspace.kindOf(source) !== undefined;
  const listed = isCopy ? resolve(source) : root;
  const inner = (path: string, top: string): string => path.slice(top.length).replace(/^\//, "");
  const first = resolve(listed, inner(from, root));
  const enters = (directory: string): boolean =>
    mayHold(inner(directory, listed)) && (!search?.skipsIgnored || holdsSource(directory));
  const isHit = (path: string): boolean =>
    path !== listed && matches(inner(path, listed)) && isRestricted(join(root, inner(path, listed)));

  const found = first === listed || mayHold(inner(from, root)) ? await walk(first, isHit, enters) : [];
  // What an archive or a download holds is not known, so it may make a path that is not there yet.
  const mayAppear = effect.access === "write" && effect.recursive && !isCopy;
  if ((mayAppear || workspace.kindOf(first)) && isHit(first)) found?.push(first);
  const opened = found
    ?.map((path) => join(root, inner(path, listed)))
    .filter((path) => isOpened(path, root, search));
  return opened && withoutUnlisted(effect, root, opened);
}
