// Holds the restrictions on paths against the files that a formatter, a fixer or a package manager may rewrite.
// Such a tool has ignore lists of its own and may well leave the file alone, so this is a doubt and no stop.
import { join, resolve } from "node:path";
import { lineage } from "../../shared/lineage.ts";
import type { Action } from "../action/action.ts";
import { reachOf } from "../action/reach.ts";
import type { Settings } from "../config/settings.ts";
import { isLiteral } from "../effects/markers.ts";
import { type Objection, objection } from "../effects/objections.ts";
import { type Rewrite, rewritesOf } from "../programs/rewriters.ts";
import { listIgnored } from "../workspace/git.ts";
import { treeMatcher } from "../workspace/glob.ts";
import type { Layout } from "../workspace/layout.ts";
import { comparable, isWithin, relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { findRepository } from "../workspace/repository.ts";
import { holdsWorkingFiles, walk } from "../workspace/tree.ts";
import { makeWay, mapInTurns, timeLimit } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { pathMatches, startsOf } from "./policy.ts";
import { protectedEntry } from "./protected-paths.ts";
import { sharedTree } from "./unnamed-files.ts";

/** For all the searches of one call. */
const MAX_MS = 5000;
const WRITE = { access: "write", recursive: false } as const;

interface Restricted {
  /** All that is restricted lies at or beneath these paths. */
  readonly starts: readonly string[];
  covers(path: string): boolean;
}

export async function rewriteObjection(
  { commands, layout }: Action,
  settings: Settings,
  workspace: Workspace,
): Promise<Objection | undefined> {
  const restricted = commands.length > 0 ? restrictedBy(settings, layout) : undefined;
  if (!restricted?.starts.length) return undefined;
  const found = await mapInTurns(commands, (command) => rewritesOf(command, workspace));
  const isOutOfTime = timeLimit(MAX_MS);
  // A script may repeat a command many times.
  const distinct = new Map(found.flat().map((rewrite) => [Object.values(rewrite).join("\0"), rewrite]));
  for (const rewrite of distinct.values()) {
    await makeWay();
    const files = isOutOfTime() ? undefined : await restrictedFiles(rewrite, restricted, layout, workspace);
    if (files?.length !== 0) return objectionTo(files ?? [], settings, layout);
  }
  return undefined;
}

function restrictedBy({ rules, protectedPaths }: Settings, layout: Layout): Restricted {
  const restrictions = rules.filter(({ path, verdict }) => path !== undefined && verdict !== "allow");
  return {
    starts: [
      ...restrictions.flatMap((rule) => startsOf(rule, WRITE, layout)),
      ...protectedPaths.flatMap(({ spelled, real }) => [spelled, real]),
    ],
    covers: (path) =>
      protectedEntry([path], protectedPaths) !== undefined ||
      restrictions.some((rule) => pathMatches(rule, path, WRITE, layout)),
  };
}

/** No model is told the name of a path in `denyPaths`. */
function objectionTo(files: readonly string[], { protectedPaths }: Settings, layout: Layout): Objection {
  const file = files.find((path) => !protectedEntry([path, realPath(path)], protectedPaths));
  if (file === undefined) return objection("may-rewrite-restricted");
  const name = relativeToAny(file, layout.project) ?? file;
  return objection("may-rewrite-restricted", `it may rewrite ${name}, which a rule of the user's restricts`);
}

/** Undefined when there are too many files to look through. */
async function restrictedFiles(
  rewrite: Rewrite,
  restricted: Restricted,
  layout: Layout,
  workspace: Workspace,
): Promise<string[] | undefined> {
  if ("names" in rewrite) {
    const directories = directoriesAround(rewrite.directory, layout);
    return directories
      .flatMap((each) => rewrite.names.map((name) => join(each, name)))
      .filter(restricted.covers);
  }
  const reach = reachOf({ access: "write", path: rewrite.tree, recursive: true }, layout);
  if (!reach) return undefined;
  const { matches, mayHold } = treeMatcher(reach.glob);
  for (const root of new Set([resolve(reach.root), realPath(reach.root)])) {
    const inner = (path: string): string => path.slice(root.length).replace(/^\//, "");
    const isHit = (path: string): boolean =>
      matches(inner(path)) && (rewrite.only?.test(inner(path)) ?? true) && restricted.covers(path);
    const enters = (directory: string): boolean => holdsWorkingFiles(directory) && mayHold(inner(directory));
    for (const start of outermost(restricted.starts.flatMap((each) => sharedTree(root, each) ?? []))) {
      const files =
        workspace.kindOf(start) === "file"
          ? [start].filter(isHit)
          : await walk(start, (path, entry) => !entry.isDirectory() && isHit(path), enters);
      const kept = files && (await withoutIgnored(files, root));
      if (kept?.length !== 0) return kept;
    }
  }
  return [];
}

/** A package manager looks for its files upwards, as far as the root of the repository. */
function directoriesAround(directory: string, layout: Layout): string[] {
  const spelled = isLiteral(directory) ? resolve(directory) : layout.cwd;
  return [...new Set([spelled, realPath(spelled)])].flatMap((here) => {
    const top = findRepository(here)?.root ?? layout.cwd;
    return lineage(here).filter((above) => above === here || isWithin(above, top));
  });
}

/** Each tree is walked once. */
function outermost(trees: readonly string[]): string[] {
  const all = new Set(trees.map(comparable));
  const isInner = (tree: string): boolean =>
    lineage(comparable(tree)).some((above, up) => up > 0 && all.has(above));
  return [...new Set(trees)].filter((tree) => !isInner(tree));
}

async function withoutIgnored(files: readonly string[], directory: string): Promise<string[]> {
  const repository = files.length > 0 ? findRepository(directory) : undefined;
  const ignored = new Set(repository && (await listIgnored(repository.root, files)));
  return files.filter((path) => !ignored.has(path));
}
