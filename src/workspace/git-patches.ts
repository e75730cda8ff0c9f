// Which files a patch or an archive from git holds, though its command does not name them.
import { join, relative } from "node:path";
import { gitFields } from "../../shared/git.ts";

export interface Patch {
  /** Empty for the whole repository. */
  readonly pathspecs: readonly string[];
  /** The subcommand, with the words that choose its commits and files. Unset if another word may choose too. */
  readonly words?: readonly [verb: string, ...rest: string[]];
}

const NAMES = ["--name-only", "-z", "--no-renames", "--no-relative", "--no-ext-diff"];
const OF_COMMITS = [...NAMES, "--format=", "-m", "--root", "--no-show-signature"];
const UNCOMMITTED = ["status", "--porcelain", "-z", "--no-renames", "-uall"];

export interface PatchPlace {
  readonly cwd: string;
  readonly root: string;
  /** Files elsewhere may be left out. */
  readonly wanted: readonly string[];
}

/** Absolute paths. Undefined when git cannot say. */
export async function filesInPatch(
  { pathspecs, words }: Patch,
  { cwd, root, wanted }: PatchPlace,
): Promise<string[] | undefined> {
  const [verb, ...rest] = words ?? [];
  const exact =
    verb && (await gitFields([verb, ...(verb === "diff" ? NAMES : OF_COMMITS), ...rest], { cwd }));
  const specs =
    pathspecs.length > 0 ? pathspecs : wanted.map((path) => `:(top,icase,literal)${relative(root, path)}`);
  return (exact || (await everHeld(specs, cwd)))?.map((name) => join(root, name));
}

/** The files that any commit holds, and those that the next one could. */
async function everHeld(pathspecs: readonly string[], cwd: string): Promise<string[] | undefined> {
  const [committed, uncommitted] = await Promise.all([
    gitFields(["log", ...OF_COMMITS, "--all", "--reflog", "--full-history", "--", ...pathspecs], { cwd }),
    gitFields([...UNCOMMITTED, "--", ...pathspecs], { cwd }),
  ]);
  return (
    committed && uncommitted && [...new Set([...committed, ...uncommitted.map((line) => line.slice(3))])]
  );
}
