// The files of a project that its last commit does not hold as they are. Outside git, that is all of them.
import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isCache, isCacheName, outputRoot } from "./build-output.ts";
import { gitFields } from "./git.ts";
import { GitMemo, gitDirectoriesOf, INDEX } from "./git-memo.ts";
import { Recent } from "./recent.ts";
import { entryAt } from "./stat.ts";

const TIMEOUT_MS = 10_000;
const MAX_WALKED = 100_000;
const SUBMODULE = "160000";
const NO_FILE = "000000";
const STATUS =
  "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames -uall --ignored=matching --ignore-submodules=all";
/** A changed entry and an unmerged one. The groups are the commit's mode and blob, and the path. */
const CHANGED = /^1 .. .{4} (\d+) \d+ \d+ (\w+) \w+ (.*)/s;
const UNMERGED = /^u .. .{4} \d+ (\d+) \d+ \d+ \w+ (\w+) \w+ (.*)/s;

/** A file as a commit holds it. */
export interface Committed {
  readonly root: string;
  readonly mode: number;
  readonly blob: string;
}

export interface Listing {
  /** By absolute path, with the committed version if there is one. A deleted file is listed; a cache is not. */
  readonly files: Map<string, Committed | undefined>;
  /** The files and whole directories that git ignores, apart from caches and build output. */
  readonly ignored: Set<string>;
  /** The commit of each repository that was met, by its root. Null before the first commit. */
  readonly heads: Record<string, string | null>;
  /** False when there were too many files to list. */
  complete: boolean;
}

/**
 * Submodules and nested repositories are included. A root that is not the top of a repository, or for which git
 * fails, is listed whole. With `ignored`, so are the files that git ignores, apart from build output.
 */
async function changedFiles(roots: readonly string[], ignored: boolean): Promise<Listing> {
  const listing: Listing = { files: new Map(), ignored: new Set(), heads: {}, complete: true };
  const waiting = [...roots];
  let walked = 0;

  const addDirectory = async (directory: string): Promise<void> => {
    if (directory in listing.heads) return;
    if (entryAt(join(directory, ".git")) && (await addRepository(directory))) return;
    for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
      listing.complete &&= ++walked <= MAX_WALKED;
      if (!listing.complete) return;
      if (entry.name === ".git" || isCacheName(entry.name)) continue;
      const path = join(directory, entry.name);
      if (!entry.isDirectory()) listing.files.set(path, undefined);
      // Build output comes last, so that it cannot use up the walk.
      else if (outputRoot(entry.name)) waiting.push(path);
      else await addDirectory(path);
    }
  };

  const addRepository = async (root: string): Promise<boolean> => {
    const [status, unwatched] = await Promise.all([git(root, STATUS.split(" ")), unwatchedIn(root)]);
    if (!status || !unwatched) return false;
    listing.heads[root] = /^# branch\.oid (\w+)/.exec(status[0] ?? "")?.[1] ?? null;
    const others = unwatched.filter((name) => entryAt(join(root, name)));
    for (const line of status) {
      const [, mode = "", blob = "", name] = CHANGED.exec(line) ?? UNMERGED.exec(line) ?? [];
      if (name) listing.files.set(join(root, name), committed(root, mode, blob));
      const other = line.slice(2);
      const isIgnored = line.startsWith("! ") && !outputRoot(other);
      if (!(isIgnored || line.startsWith("? ")) || isCache(other)) continue;
      if (isIgnored) listing.ignored.add(resolve(root, other));
      if (ignored || !isIgnored) others.push(other);
    }
    for (const name of others) {
      const path = resolve(root, name);
      if (name.endsWith("/")) await addDirectory(path);
      else if (!listing.files.has(path)) listing.files.set(path, undefined);
    }
    return true;
  };

  for (const directory of waiting) await addDirectory(directory);
  return listing;
}

const listings = new Recent<Listing>();

/** A listing that began at `since` or later, which undo and the review of new code share. */
export function recentListing(roots: readonly string[], ignored: boolean, since: number): Promise<Listing> {
  return listings.get(JSON.stringify([roots, ignored]), since, () => changedFiles(roots, ignored));
}

/** The files that differ between two commits, each as the one and the other holds it. */
export async function changedBetween(
  root: string,
  from: string,
  to: string,
): Promise<Map<string, readonly [Committed | undefined, Committed | undefined]>> {
  const fields =
    (await git(root, ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules", from, to])) ?? [];
  const changed = new Map<string, [Committed | undefined, Committed | undefined]>();
  for (let index = 0; index < fields.length; index += 2) {
    const [modes = "", name = ""] = fields.slice(index, index + 2);
    const [oldMode = "", newMode = "", oldBlob = "", newBlob = ""] = modes.slice(1).split(" ");
    changed.set(join(root, name), [committed(root, oldMode, oldBlob), committed(root, newMode, newBlob)]);
  }
  return changed;
}

const unwatchedNames = new GitMemo<string[]>(INDEX);

/**
 * What `git status` does not look at: the files that it was told to assume unchanged or to skip, and submodules,
 * whose names end in a slash. They are only listed again when the index has changed.
 */
function unwatchedIn(root: string): Promise<string[] | undefined> {
  return unwatchedNames.get(root, "", () => listUnwatched(root));
}

async function listUnwatched(root: string): Promise<string[] | undefined> {
  const isSparse = entryAt(join(gitDirectoriesOf(root).own, "info/sparse-checkout")) !== undefined;
  return (await git(root, ["ls-files", "-zv", "--stage"]))?.flatMap((line) => {
    const isSubmodule = line.startsWith(SUBMODULE, 2);
    if (!isSubmodule && /^[HM]/.test(line)) return [];
    const name = line.slice(line.indexOf("\t") + 1);
    if (isSubmodule) return `${name}/`;
    // A sparse checkout skips most of its files, and git itself notices one of those that appears.
    return isSparse && /^S/.test(line) && !entryAt(join(root, name)) ? [] : name;
  });
}

function committed(root: string, mode: string, blob: string): Committed | undefined {
  return mode === NO_FILE || mode === SUBMODULE ? undefined : { root, mode: Number.parseInt(mode, 8), blob };
}

function git(root: string, args: readonly string[]): Promise<string[] | undefined> {
  return gitFields(args, { cwd: root, timeoutMs: TIMEOUT_MS });
}
