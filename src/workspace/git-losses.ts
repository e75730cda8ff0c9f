// What a git command that discards work would take from the tree as it is now. Paths are absolute.

import { resolve } from "node:path";
import { gitFields, runGit } from "../../shared/git.ts";
import { lineage } from "../../shared/lineage.ts";
import { entryAt } from "../../shared/stat.ts";
import { filterInTurns, mapInTurns } from "./turns.ts";

/** Puts git's version in place of tracked files: those of the pathspecs, or all. */
export interface Restore {
  readonly kind: "restore";
  readonly pathspecs: readonly string[];
  /** A commit. Without one the version is the index's, and what is staged stays. */
  readonly source?: string;
}

export interface Clean {
  readonly kind: "clean";
  readonly pathspecs: readonly string[];
  /** Those that choose the files, one to a word. */
  readonly options: readonly string[];
}

/** The work that a stash or a commit takes in, each kind including those before it. */
export const SAVED = ["nothing", "staged", "tracked", "untracked"] as const;
export type Saved = (typeof SAVED)[number];

/** What a git command does to uncommitted work. */
export type GitStep =
  | Restore
  | Clean
  | { readonly kind: "save"; readonly saves: Saved }
  | { readonly kind: "stage-all" }
  /** It changes what names such as `HEAD` mean, and leaves uncommitted work as it is. */
  | { readonly kind: "move-refs" };

export function isDiscard(step: GitStep | undefined): step is Restore | Clean {
  return step?.kind === "restore" || step?.kind === "clean";
}

export interface Change {
  readonly path: string;
  /** The least that must be saved for it to be safe. */
  readonly savedWith: Saved | undefined;
}

/** Tracked files that hold what no commit does. Undefined, here and below, when git cannot say. */
export async function changesIn(
  root: string,
  cwd: string,
  pathspecs: readonly string[],
): Promise<Change[] | undefined> {
  const [status, entries] = await Promise.all([
    git(cwd, ["status", "--porcelain", "-z", "--no-renames", "-uno", "--", ...pathspecs]),
    git(cwd, ["ls-files", "-zv", "--full-name", "--", ...(pathspecs.length > 0 ? pathspecs : [":/"])]),
  ]);
  if (!status || !entries) return undefined;
  const changes = await mapInTurns(status, (line): Change[] => {
    const path = resolve(root, line.slice(3));
    const entry = entryAt(path);
    // Undoing a deletion loses nothing, and no stash holds the changes of a submodule.
    if (!entry && /^[ D]{2}/.test(line)) return [];
    return [
      { path, savedWith: entry?.isDirectory() ? undefined : /^[^D] /.test(line) ? "staged" : "tracked" },
    ];
  });
  // Git was told not to look at these.
  const marked = await filterInTurns(entries, (line) => /^[a-zS]/.test(line));
  const unwatched = await mapInTurns(marked, (line): Change[] => {
    const path = resolve(root, line.slice(2));
    return entryAt(path) ? [{ path, savedWith: undefined }] : [];
  });
  return [...changes, ...unwatched].flat();
}

/** The untracked files, ignored ones too, that are where the commit has files of its own. */
export async function inTheWayOf(
  root: string,
  cwd: string,
  commit: string,
  pathspecs: readonly string[],
): Promise<string[] | undefined> {
  const added = ["diff-index", "-z", "--cached", "--name-only", "--no-renames", "--diff-filter=D"];
  const names = await git(cwd, [...added, "--end-of-options", commit, "--", ...pathspecs]);
  if (!names) return undefined;
  const found = await mapInTurns(names, (name) => {
    const path = resolve(root, name);
    const nearest = lineage(path).find(entryAt) ?? root;
    return nearest === path || !entryAt(nearest)?.isDirectory() ? [nearest] : [];
  });
  return found.flat();
}

export async function cleanedBy(
  cwd: string,
  { options, pathspecs }: Omit<Clean, "kind">,
): Promise<string[] | undefined> {
  const trial = ["-c", "core.quotePath=false", "clean", ...options, "--dry-run", "--", ...pathspecs];
  const lines = (await runGit(trial, { cwd }))?.toString().split("\n");
  return lines
    ?.flatMap((line) => /^Would remove (.*)/s.exec(line)?.[1] ?? [])
    .map((name) => resolve(cwd, name));
}

/** Whether the repository holds the content that has this id. */
export async function holdsBlob(root: string, id: string): Promise<boolean> {
  return (await git(root, ["cat-file", "-e", id])) !== undefined;
}

function git(cwd: string, args: readonly string[]): Promise<string[] | undefined> {
  return gitFields(args, { cwd });
}
