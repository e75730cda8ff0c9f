// Which files of a repository an agent may have had a say in. Paths are absolute.
import { gitFields } from "../../shared/git.ts";
import { GitMemo, INDEX, REFERENCES } from "../../shared/git-memo.ts";
import { filterInTurns, mapInTurns } from "./turns.ts";
import type { Workspace } from "./workspace.ts";

export interface Listing {
  /** The regular files that git tracks, and in which it would notice a change. */
  readonly tracked: readonly string[];
  /** Those that differ from the last commit, or that this session has changed with a commit that no remote has. */
  readonly unshared: readonly string[];
}

/** Neither list depends on the working tree. */
const unpublished = new GitMemo<Record<"staged" | "unpushed", string[]>>([...INDEX, ...REFERENCES]);

/** For the files of these names, which may be globs, at any depth. Undefined when git cannot say. */
export async function listShared(
  root: string,
  names: readonly string[],
  workspace: Workspace,
): Promise<Listing | undefined> {
  const pathspecs = names.map((name) => `:(glob,icase)**/${name}`);
  const git = (args: string): Promise<string[] | undefined> =>
    gitFields([...args.split(" "), "--", ...pathspecs], { cwd: root });
  const [entries, history] = await Promise.all([
    git("ls-files -zv --stage --cached --modified --others --exclude-standard"),
    unpublished.get(root, names.join("\0"), async () => {
      const [staged, unpushed] = await Promise.all([
        git("diff-index -z --name-only --cached HEAD"),
        git(
          "log -z --format= --name-only --no-renames --no-follow --no-show-signature --root -c HEAD --not --remotes",
        ),
      ]);
      return staged && unpushed && { staged, unpushed };
    }),
  ]);
  if (!entries || !history) return undefined;

  const absolute = (path: string): string => `${root}/${path}`;
  const [tracked, unshared]: [string[], string[]] = [[], []];
  await mapInTurns(entries, (entry) =>
    (entry.startsWith("H 100") ? tracked : unshared).push(absolute(entry.replace(/^(\? |[^\t]*\t)/, ""))),
  );
  const committed = await filterInTurns(history.unpushed.map(absolute), (path) =>
    workspace.changedInSession(path),
  );
  return { tracked, unshared: [...unshared, ...history.staged.map(absolute), ...committed] };
}
