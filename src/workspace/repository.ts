import { dirname, join, resolve } from "node:path";
import { gitDirectoriesOf, gitField } from "../../shared/git-memo.ts";
import { lineage } from "../../shared/lineage.ts";
import { statOf } from "../../shared/stat.ts";
import { expandSegments } from "./glob.ts";
import { oncePerLook } from "./one-look.ts";
import { realPath } from "./real-path.ts";

export interface Repository {
  readonly root: string;
  /** The main checkout's root, which all its worktrees share. */
  readonly origin: string;
  /** Where git keeps what they share. */
  readonly commonDir: string;
  readonly branch: string | undefined;
  /** What `origin/HEAD` points to. */
  readonly defaultBranch: string | undefined;
}

/** The nearest file or directory of this name, in `directory` or above it. */
export function findUp(directory: string, name: string): string | undefined {
  return lineage(directory)
    .map((above) => join(above, name))
    .find(statOf);
}

/** Reads git's files, since starting git would cost a hundred times as much. */
export const findRepository = oncePerLook((directory): Repository | undefined => {
  const dotGit = findUp(directory, ".git");
  if (dotGit === undefined) return undefined;
  const root = dirname(dotGit);
  const { own, common } = gitDirectoriesOf(root);
  return {
    root,
    origin: realPath(common === own ? root : common.replace(/\/\.git$/, "")),
    commonDir: common,
    // Few callers ask for these.
    get branch() {
      return gitField(`${own}/HEAD`, "ref: refs/heads/");
    },
    get defaultBranch() {
      return gitField(`${common}/refs/remotes/origin/HEAD`, "ref: refs/remotes/origin/");
    },
  };
});

/** The roots of all the repository's checkouts. One counts only while it points back, since its directory may be reused. */
export function checkoutsOf({ origin, commonDir }: Repository): string[] {
  const links = expandSegments(`${commonDir}/worktrees/*/gitdir`) ?? [];
  const linked = links.map((link) => dirname(resolve(dirname(link), gitField(link, "") ?? "/")));
  return [origin, ...linked].filter((root) => {
    const found = findRepository(root);
    return found?.root === root && found.origin === origin;
  });
}
