import { dirname, join, resolve } from "node:path";
import { statOf } from "../../shared/stat.ts";
import { expandSegments } from "./glob.ts";
import { lineage } from "./paths.ts";
import { realPath } from "./real-path.ts";
import { readText } from "./text-file.ts";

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
export function findRepository(directory: string): Repository | undefined {
  const dotGit = findUp(directory, ".git");
  if (dotGit === undefined) return undefined;
  const root = dirname(dotGit);
  const gitDir = resolve(root, field(dotGit, "gitdir: ") ?? dotGit);
  const common = field(join(gitDir, "commondir"), "");
  const commonDir = resolve(gitDir, common ?? ".");
  return {
    root,
    origin: realPath(common === undefined ? root : commonDir.replace(/\/\.git$/, "")),
    commonDir,
    branch: field(join(gitDir, "HEAD"), "ref: refs/heads/"),
    defaultBranch: field(join(commonDir, "refs/remotes/origin/HEAD"), "ref: refs/remotes/origin/"),
  };
}

/** The roots of all the repository's checkouts. One counts only while it points back, since its directory may be reused. */
export function checkoutsOf({ origin, commonDir }: Repository): string[] {
  const links = expandSegments(`${commonDir}/worktrees/*/gitdir`) ?? [];
  const linked = links.map((link) => dirname(resolve(dirname(link), field(link, "") ?? "/")));
  return [origin, ...linked].filter((root) => {
    const found = findRepository(root);
    return found?.root === root && found.origin === origin;
  });
}

function field(path: string, prefix: string): string | undefined {
  const text = readText(path);
  return text?.startsWith(prefix) ? text.slice(prefix.length).trim() : undefined;
}
