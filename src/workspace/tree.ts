// The one walk over a tree. It never enters a link.
import type { Dirent } from "node:fs";
import { basename } from "node:path";
import { isCacheName } from "../../shared/build-output.ts";
import { entriesOf } from "../../shared/stat.ts";
import { isTurnOver, nextTurn, timeLimit } from "./turns.ts";

const MAX_ENTRIES = 400_000;
/** For a slow disk. On any other the count of entries ends a walk first. */
const MAX_MS = 4000;

/** Whether a directory is not a dependency, a cache or git's objects. */
export function holdsSource(directory: string): boolean {
  return !isCacheName(basename(directory)) && !directory.endsWith("/.git/objects");
}

export function holdsWorkingFiles(directory: string): boolean {
  return holdsSource(directory) && !directory.endsWith("/.git");
}

export function* entriesBeneath(
  root: string,
  enters = holdsSource,
): Generator<[path: string, entry: Dirent]> {
  const directories = [root === "/" ? "" : root];
  for (const directory of directories) {
    for (const entry of entriesOf(`${directory}/`)) {
      const path = `${directory}/${entry.name}`;
      yield [path, entry];
      if (entry.isDirectory() && enters(path)) directories.push(path);
    }
  }
}

/** The paths that `keep` accepts. Undefined when the tree is too large to list in time. */
export async function walk(
  root: string,
  keep: (path: string, entry: Dirent) => boolean,
  enters = holdsSource,
): Promise<string[] | undefined> {
  const isOutOfTime = timeLimit(MAX_MS);
  const kept: string[] = [];
  let seen = 0;
  for (const [path, entry] of entriesBeneath(root, enters)) {
    if (isTurnOver()) await nextTurn();
    if (++seen > MAX_ENTRIES || isOutOfTime()) return undefined;
    if (keep(path, entry)) kept.push(path);
  }
  return kept;
}
