// Whether `git reset --hard`, `git clean` and their like have anything to lose by the time that they run.

import { basename, relative } from "node:path";
import { isCache, outputRoot } from "../../shared/build-output.ts";
import { entriesOf, entryAt } from "../../shared/stat.ts";
import { mayChange } from "../effects/effects.ts";
import { type Objection, objection } from "../effects/objections.ts";
import {
  type Clean,
  changesIn,
  cleanedBy,
  type GitStep,
  inTheWayOf,
  isDiscard,
  type Restore,
  SAVED,
  type Saved,
} from "../workspace/git-losses.ts";
import type { Touch } from "../workspace/ledger.ts";
import { isWithin } from "../workspace/paths.ts";
import { filterInTurns } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Target } from "./action.ts";

/** Git is asked about at most this many commands of one call. */
const MAX_DISCARDS = 8;
const MAX_LISTED = 10;

/** What the steps before a command do to its repository. */
interface Outlook {
  saved: Saved;
  /** Files that are written or moved after the last save. */
  written: string[];
  /** A step may have changed any file. */
  isUnknown: boolean;
  refsMove: boolean;
  hasGitSteps: boolean;
}

export async function objectionsToDiscards(
  targets: readonly Target[],
  workspace: Workspace,
): Promise<Objection[]> {
  const found: Objection[] = [];
  let asked = 0;
  for (const target of await filterInTurns(targets, ({ effect }) => effect.git)) {
    const step = target.effect.git;
    if (!isDiscard(step)) continue;
    if (++asked > MAX_DISCARDS) return [...found, objection("discards-work")];
    const root =
      target.effect.isUnforeseeable || target.uncertain || target.pattern
        ? undefined
        : workspace.repository(target.real)?.root;
    const lost =
      root &&
      (await lossesOf(
        step,
        root,
        target.real,
        outlookFor(target, targets.slice(0, targets.indexOf(target)), root, workspace),
      ));
    if (!root || !lost) found.push(objection("discards-work"));
    else if (lost.length > 0)
      found.push(objection("discards-work", `it would discard uncommitted work in ${listed(lost, root)}`));
    if (step.kind === "restore" && isElsewhere(step))
      found.push(objection("leaves-project", `git moves the branch or its files to ${step.source}`));
  }
  return found;
}

function outlookFor(
  { effect }: Target,
  earlier: readonly Touch[],
  root: string,
  workspace: Workspace,
): Outlook {
  const pending = workspace.ledger.pendingCalls();
  const isUnknown = pending.some(
    ({ writesUnnamed, targets }) => writesUnnamed && !targets.some(({ effect }) => effect.git),
  );
  const outlook: Outlook = { saved: "nothing", written: [], isUnknown, refsMove: false, hasGitSteps: false };
  const hasSucceeded = (step: GitStep): boolean => effect.follows?.includes(step) === true;
  let isAllStaged = false;
  for (const {
    access,
    real,
    effect: { git },
  } of [...pending.flatMap(({ targets }) => targets), ...earlier]) {
    if (!mayChange({ access }) || !(isWithin(real, root) || isWithin(root, real))) continue;
    const step = git && workspace.repository(real)?.root === root ? git : undefined;
    outlook.hasGitSteps ||= step !== undefined;
    if (!step) {
      if (access === "mention") outlook.isUnknown = true;
      else if (!isRebuilt(real, root)) outlook.written.push(real);
      isAllStaged = false;
    } else if (step.kind === "stage-all") {
      // A reset takes away the untracked files that have been staged.
      outlook.isUnknown = true;
      isAllStaged = hasSucceeded(step);
    } else if (step.kind === "save" && hasSucceeded(step)) {
      const saves = isAllStaged ? "untracked" : step.saves;
      if (saves === "untracked") Object.assign(outlook, { written: [], isUnknown: false });
      if (!covers(outlook.saved, saves)) outlook.saved = saves;
    } else outlook.refsMove ||= step.kind === "move-refs" || (step.kind === "restore" && isElsewhere(step));
  }
  return outlook;
}

/** Undefined when it cannot be told. */
async function lossesOf(
  step: Restore | Clean,
  root: string,
  cwd: string,
  outlook: Outlook,
): Promise<string[] | undefined> {
  if (outlook.isUnknown) return undefined;
  const lost = await (step.kind === "clean"
    ? lostByClean(step, root, cwd, outlook)
    : lostByRestore(step, root, cwd, outlook));
  return lost && [...new Set([...lost, ...outlook.written])];
}

async function lostByRestore(
  step: Restore,
  root: string,
  cwd: string,
  { saved, refsMove }: Outlook,
): Promise<string[] | undefined> {
  const { source, pathspecs } = step;
  const [changes, inTheWay] = await Promise.all([
    changesIn(root, cwd, pathspecs),
    // Which files the commit will have is not known yet, so any untracked one may be in the way.
    refsMove && isElsewhere(step)
      ? cleanedBy(root, { options: ["-d"], pathspecs: [] }).then((paths) =>
          saved === "untracked" ? [] : paths,
        )
      : source === undefined || !isElsewhere(step)
        ? []
        : inTheWayOf(root, cwd, source, pathspecs),
  ]);
  if (!changes || !inTheWay) return undefined;
  const safe = source === undefined && saved === "nothing" ? "staged" : saved;
  return [
    ...changes.flatMap(({ path, savedWith }) => (savedWith && covers(safe, savedWith) ? [] : path)),
    ...inTheWay,
  ];
}

async function lostByClean(
  step: Clean,
  root: string,
  cwd: string,
  { saved, refsMove, hasGitSteps }: Outlook,
): Promise<string[] | undefined> {
  const { pathspecs } = step;
  // An earlier step that takes a line out of .gitignore lays open the files that it ignored.
  const ignoreFiles = hasGitSteps ? await ignoreFilesInFlux(root) : [];
  const takesIgnored = refsMove || ignoreFiles?.length !== 0 || step.options.includes("-x");
  const others = step.options.filter((option) => !/^-[xX]$/.test(option));
  // No stash holds a nested repository, which a second -f removes.
  const onlyIgnoredLeft = saved === "untracked" && !others.includes("-ff");
  if (onlyIgnoredLeft && !takesIgnored && !step.options.includes("-X")) return [];
  const options = onlyIgnoredLeft ? [...others, "-X"] : takesIgnored ? [...others, "-x"] : step.options;
  const cleaned = await cleanedBy(cwd, { options, pathspecs });
  if (!cleaned) return undefined;
  return filterInTurns(cleaned, (path) => {
    const isEmpty = entryAt(path)?.isDirectory() && entriesOf(path).length === 0;
    return !isEmpty && !isRebuilt(path, root);
  });
}

async function ignoreFilesInFlux(root: string): Promise<string[] | undefined> {
  const pathspecs = ["*.gitignore"];
  const [changed, untracked] = await Promise.all([
    changesIn(root, root, pathspecs),
    cleanedBy(root, { options: [], pathspecs }),
  ]);
  return changed && untracked && [...changed.map(({ path }) => path), ...untracked];
}

/** A cache, or a whole directory of build output, which `git clean` names only when git tracks nothing in it. */
function isRebuilt(path: string, root: string): boolean {
  const name = relative(root, path);
  return isCache(name) || outputRoot(name) === name;
}

function isElsewhere({ source }: Restore): boolean {
  return source !== undefined && source !== "HEAD" && source !== "@";
}

function covers(saved: Saved, needed: Saved): boolean {
  return SAVED.indexOf(saved) >= SAVED.indexOf(needed);
}

function listed(paths: readonly string[], root: string): string {
  const names = paths.slice(0, MAX_LISTED).map((path) => relative(root, path) || basename(path));
  return paths.length > MAX_LISTED
    ? `${names.join(", ")} and ${paths.length - MAX_LISTED} more`
    : names.join(", ");
}
