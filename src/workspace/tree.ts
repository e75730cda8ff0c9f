// The one walk over a tree. It never enters a link.
import type { Dirent } from "node:fs";
import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isCacheName } from "../../shared/build-output.ts";
import { entriesOf } from "../../shared/stat.ts";

const MAX_ENTRIES = 400_000;
const MAX_MS = 2000;
/** The walk runs on omp's main thread, so it makes way after this many entries. */
const ENTRIES_PER_TURN = 500;

/** Whether a directory is not a dependency, a cache or git's objects. */
export function holdsSource(directory: string): boolean {
  return !isCacheName(basename(directory)) && !directory.endsWith("/.git/objects");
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
  const deadline = performance.now() + MAX_MS;
  const kept: string[] = [];
  let seen = 0;
  for (const [path, entry] of entriesBeneath(root, enters)) {
    if (++seen > MAX_ENTRIES || performance.now() > deadline) return undefined;
    if (seen % ENTRIES_PER_TURN === 0) await setImmediate();
    if (keep(path, entry)) kept.push(path);
  }
  return kept;
}
