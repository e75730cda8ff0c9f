import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { isCacheName } from "./build-output.ts";

const MAX_ENTRIES = 400_000;
const MAX_MS = 2000;
const DIRECTORIES_AT_ONCE = 32;

/**
 * The entries beneath a directory that `keep` accepts. Dependencies, caches and git's objects are not entered,
 * nor are links. Undefined when the tree is too large to list in time.
 */
export async function walk(
  root: string,
  keep: (path: string, entry: Dirent) => boolean,
): Promise<string[] | undefined> {
  const deadline = performance.now() + MAX_MS;
  const waiting = [root === "/" ? "" : root];
  const kept: string[] = [];
  let seen = 0;
  while (waiting.length > 0) {
    if (seen > MAX_ENTRIES || performance.now() > deadline) return undefined;
    const batch = waiting.splice(-DIRECTORIES_AT_ONCE).map(async (directory) => {
      for (const entry of await readdir(`${directory}/`, { withFileTypes: true }).catch(() => [])) {
        seen++;
        const path = `${directory}/${entry.name}`;
        if (keep(path, entry)) kept.push(path);
        if (entry.isDirectory() && !isCacheName(entry.name) && !path.endsWith("/.git/objects"))
          waiting.push(path);
      }
    });
    await Promise.all(batch);
  }
  return kept;
}
