// Source code in a place that git ignores, which no commit vouches for. It counts when a call points at it.
import { readdir } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { isCache, isInstalled, mayBeCompiled, outputRoot } from "../build-output.ts";
import { type Listing, recentListing } from "../changed-files.ts";
import { lineage } from "../lineage.ts";
import { isSource } from "../reach/files.ts";
import { statOf } from "../stat.ts";
import type { Question } from "./protocol.ts";

/** The ignored source beneath each directory that the call loads, and beside each file. Throws if there is too much. */
export async function ignoredSource(
  { place: { root }, loaded, since }: Question,
  { ignored }: Listing,
): Promise<string[]> {
  const counts = (path: string): boolean => {
    const name = relative(root, path);
    if (isInstalled(name) || isCache(name) || outputRoot(name)) return false;
    return lineage(path).some((above) => ignored.has(above) && !mayBeCompiled(relative(root, above)));
  };
  const [trees, folders] = [new Set<string>(), new Set<string>()];
  for (const path of ignored.size > 0 ? loaded.filter(counts) : []) {
    if (statOf(path)?.isDirectory()) trees.add(path);
    else if (basename(path) === "package.json") trees.add(dirname(path));
    else folders.add(dirname(path));
  }
  const found = await Promise.all([
    ...[...folders].map(async (folder) =>
      (await readdir(folder).catch(() => [])).map((name) => join(folder, name)),
    ),
    ...[...trees].map(async (tree) => {
      const { files, complete } = await recentListing([tree], false, since);
      if (!complete) throw new Error(`${tree} holds too many files to list`);
      return [...files.keys()];
    }),
  ]);
  return found.flat().filter((path) => isSource(relative(root, path)) && counts(path));
}
