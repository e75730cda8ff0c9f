// Which files of a repository an agent may have had a say in. Paths are absolute.
import { gitFields } from "../../shared/git.ts";
import type { Workspace } from "./workspace.ts";

export interface Listing {
  /** The regular files that git tracks, and in which it would notice a change. */
  readonly tracked: readonly string[];
  /** Those that differ from the last commit, or that this session has changed with a commit that no remote has. */
  readonly unshared: readonly string[];
}

/** For the files of these names, which may be globs, at any depth. Undefined when git cannot say. */
export async function listShared(
  root: string,
  names: readonly string[],
  workspace: Workspace,
): Promise<Listing | undefined> {
  const pathspecs = names.map((name) => `:(glob,icase)**/${name}`);
  const git = (args: string): Promise<string[] | undefined> =>
    gitFields([...args.split(" "), "--", ...pathspecs], { cwd: root });
  const [entries, staged, unpushed] = await Promise.all([
    git("ls-files -zv --stage --cached --modified --others --exclude-standard"),
    git("diff-index -z --name-only --cached HEAD"),
    git("log -z --format= --name-only --no-renames -c HEAD --not --remotes"),
  ]);
  if (!entries || !staged || !unpushed) return undefined;

  const absolute = (path: string): string => `${root}/${path}`;
  const pathOf = (entry: string): string => absolute(entry.replace(/^(\? |[^\t]*\t)/, ""));
  const isPlain = (entry: string): boolean => entry.startsWith("H 100");
  return {
    tracked: entries.filter(isPlain).map(pathOf),
    unshared: [
      ...entries.filter((entry) => !isPlain(entry)).map(pathOf),
      ...staged.map(absolute),
      ...unpushed.map(absolute).filter((path) => workspace.changedInSession(path)),
    ],
  };
}
