// Whether deleting, moving away or overwriting something would lose anything.

import { closeSync, openSync, readSync } from "node:fs";
import { isCache, outputRoot } from "../../shared/build-output.ts";
import { lineage } from "../../shared/lineage.ts";
import { statOf } from "../../shared/stat.ts";
import { replaces } from "../effects/effects.ts";
import { type GitEntry, listEntries, listUntracked } from "../workspace/git.ts";
import { holdsBlob } from "../workspace/git-losses.ts";
import { inProject, inTemp, type Layout } from "../workspace/layout.ts";
import type { Touch } from "../workspace/ledger.ts";
import { isWithinAny, relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { collectInTurns, filterInTurns, makeWay, mapInTurns } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Target } from "./action.ts";
import { findCollisions } from "./collisions.ts";

/** Git is asked about at most this many paths of one call. */
const MAX_QUESTIONS = 1000;
/** Of the files that a call overwrites, so many are looked up as the agent's edits of what git holds. */
const MAX_EDITS_CHECKED = 10;
/** Logs and test reports, which each run writes anew. */
const LOG = /(\.(log|lcov|p?prof)|\/(nohup|c|cover\w*)\.out|\/junit[\w.-]*\.xml)$/;
/** How programs and libraries start: ELF, Mach-O, WebAssembly and `ar`. */
const COMPILED = /^(7f454c46|c[ef]faedfe|cafebabe|0061736d|213c6172)$/;

/** Where a call works, and for whom. */
export interface Scene {
  readonly layout: Layout;
  readonly workspace: Workspace;
  readonly session: string;
}

/** The targets, with what each makes or loses filled in. They are in the order in which they happen. */
export async function markRecoverable(found: readonly Target[], scene: Scene): Promise<Target[]> {
  const { layout, workspace, session } = scene;
  const { ledger } = workspace;
  const pending = ledger.pendingCalls().flatMap(({ targets }) => targets);
  const movedTo = await destinationsOf([...pending, ...found]);
  const receives = new Set((await mapInTurns(movedTo, lineage)).flat());
  const collisions = await findCollisions(pending, found, (path) => isThrowaway(path, layout));
  const made = new Set<string>();
  const isNew = (path: string): boolean => lineage(path).some((above) => made.has(above));
  const matched = await collectInTurns(found, ({ pattern, effect }) => (pattern ? undefined : effect));
  const losesNothing = async (path: string): Promise<boolean> =>
    isNew(path) ||
    isScratch(path, layout) ||
    isCache(ownPart(path, layout)) ||
    ledger.known.madeAll(path, session);

  const mark = async (target: Target): Promise<Target> => {
    await makeWay();
    const { access, real, effect } = target;
    if (access === "write") {
      if (effect.destroysInput) return { ...target, overwrites: "input", recoverable: false };
      if (collisions.has(target)) return { ...target, overwrites: "result", recoverable: false };
      const creates =
        !target.pattern && !movedTo.has(real) && !workspace.kindOf(real) && !ledger.isPending(real);
      const isAtStake = hasContentToLose(target);
      const isSafe = isAtStake && (await losesNothing(real));
      if (creates) made.add(real);
      if (!isAtStake) return { ...target, creates };
      const overwriting = { ...target, creates, overwrites: "content" } as const;
      if (isSafe) return { ...overwriting, recoverable: true };
      const isRoutine =
        !effect.blanks &&
        (ledger.known.standingOf(real, session) === "seen" || LOG.test(real) || isCompiled(real));
      return isRoutine ? overwriting : { ...overwriting, recoverable: false };
    }
    if (access !== "delete" && access !== "move") return target;
    const destination = effect.to === undefined ? undefined : realPath(effect.to);
    const staysSafe =
      destination !== undefined &&
      inProject(destination, layout) &&
      !isNew(destination) &&
      !ledger.known.liesInMade(destination, session) &&
      !isDisposable(destination, layout);
    if (staysSafe || receives.has(real)) return { ...target, recoverable: staysSafe };
    // A glob that matched is answered for by its matches.
    return { ...target, recoverable: (target.pattern && matched.has(effect)) || (await losesNothing(real)) };
  };

  const targets: Target[] = [];
  for (const target of found) targets.push(await mark(target));
  const forGit = await filterInTurns(
    targets,
    ({ recoverable, overwrites, real }) =>
      recoverable === false &&
      inProject(real, layout) &&
      (overwrites ? overwrites === "content" : !receives.has(real)),
  );
  if (forGit.length === 0 || forGit.length > MAX_QUESTIONS) return targets;
  const settled = await settleWithGit(forGit, scene);
  return targets.map((target) => settled.get(target) ?? target);
}

async function destinationsOf(targets: readonly Touch[]): Promise<Set<string>> {
  return new Set(await mapInTurns(await collectInTurns(targets, ({ effect }) => effect.to), realPath));
}

/** A write to a directory only replaces what is in it when the files that it brings are not known. */
function hasContentToLose({ effect, real, pattern, recursive }: Target): boolean {
  if (!replaces(effect) || pattern) return false;
  // A command that empties a file expects one to be there, whatever can be seen from here.
  if (effect.blanks && !effect.literal) return true;
  const entry = statOf(real);
  return entry?.isDirectory()
    ? recursive && effect.copyOf === undefined
    : entry?.isFile() === true && entry.size > 0;
}

function isCompiled(path: string): boolean {
  if (!statOf(path)?.isFile()) return false;
  const start = Buffer.alloc(4);
  try {
    const file = openSync(path, "r");
    readSync(file, start);
    closeSync(file);
  } catch {
    return false;
  }
  return COMPILED.test(start.toString("hex"));
}

/** When the project itself lives in the temp directory, its neighbours there may be real work as well. */
function isScratch(path: string, layout: Layout): boolean {
  return (
    inTemp(path, layout) && !layout.temp.includes(path) && !isWithinAny(layout.project[0] ?? "", layout.temp)
  );
}

function isThrowaway(path: string, layout: Layout): boolean {
  return isScratch(path, layout) || isDisposable(path, layout) || LOG.test(path);
}

function isDisposable(path: string, layout: Layout): boolean {
  return isCache(ownPart(path, layout)) || outputDirectory(path, layout) !== undefined;
}

function ownPart(path: string, layout: Layout): string {
  return relativeToAny(path, layout.project) ?? "";
}

function outputDirectory(path: string, layout: Layout): string | undefined {
  const relative = ownPart(path, layout);
  const root = outputRoot(relative);
  return root && path.slice(0, path.length - relative.length) + root;
}

/**
 * Those of the targets that turn out to lose nothing. Output is what is named so and has no file in git. Anything else
 * must be in git, unchanged or with only the agent's edits in it.
 */
async function settleWithGit(
  targets: readonly Target[],
  { layout, workspace, session }: Scene,
): Promise<Map<Target, Target>> {
  const { known } = workspace.ledger;
  const settled = new Map<Target, Target>();
  const root = workspace.repository(realPath(layout.cwd))?.root;
  const paths = targets.map(({ real }) => real);
  const asked = paths
    .map((path) => outputDirectory(path, layout) ?? path)
    .filter((path) => workspace.kindOf(path));
  const named = paths.filter((path) => outputDirectory(path, layout) && workspace.kindOf(path));
  const [entries, untracked] = await Promise.all([
    root && asked.length > 0 ? listEntries(root, asked) : [],
    root && named.length > 0 ? listUntracked(root, named) : [],
  ]);
  if (!entries || !untracked) return settled;
  const unignored = new Set((await mapInTurns(untracked, lineage)).flat());

  const beneath = new Map<string, GitEntry[]>([...asked, ...paths].map((path) => [path, []]));
  await mapInTurns(entries, (entry) => {
    for (const above of lineage(entry.path)) beneath.get(above)?.push(entry);
  });
  const isOutput = (path: string): boolean => {
    const output = outputDirectory(path, layout);
    return output !== undefined && (beneath.get(output) ?? []).every(({ state }) => state === "untracked");
  };
  const isRestorable = async (path: string): Promise<boolean> => {
    if (isOutput(path)) return true;
    const files = beneath.get(path) ?? [];
    for (const file of files) {
      if (file.state === "unchanged") continue;
      if (file.state === "changed") return false;
      await makeWay();
      if (!isCache(ownPart(file.path, layout)) && !(await known.madeAll(file.path, session))) return false;
    }
    return files.length > 0;
  };

  let editsChecked = 0;
  for (const target of targets) {
    await makeWay();
    const mayBeWork = unignored.has(target.real) && isOutput(target.real);
    if (await isRestorable(target.real)) settled.set(target, { ...target, recoverable: true, mayBeWork });
    else if (root && target.overwrites && !target.effect.blanks && editsChecked++ < MAX_EDITS_CHECKED) {
      const standing = known.standingOf(target.real, session);
      if (typeof standing === "object" && (await holdsBlob(root, standing.editOf)))
        settled.set(target, { ...target, recoverable: undefined });
    }
  }
  return settled;
}
