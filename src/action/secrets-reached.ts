// Which secrets a recursive read would really copy or print.
import { basename } from "node:path";
import { compileLinear } from "../../shared/linear-pattern.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import type { Search } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { listIgnored } from "../workspace/git.ts";
import { globMatcher } from "../workspace/glob.ts";
import { isSystemDirectory, type Layout } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { readText } from "../workspace/text-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Target } from "./action.ts";

/** A home is too large to search, so only these are looked for in it. */
const HOME_SECRETS = [".ssh", ".aws", ".gnupg", ".kube", ".config/gh"];

export async function secretsReached(
  root: Pick<Target, "spelled" | "real">,
  search: Search | undefined,
  layout: Layout,
  workspace: Workspace,
): Promise<{ paths: string[]; complete: boolean }> {
  const homes = layout.home.filter((home) => isWithin(home, root.real));
  const isVast = homes.length > 0 || isSystemDirectory(root.real);
  const trees = isVast ? homes.flatMap((home) => HOME_SECRETS.map((name) => `${home}/${name}`)) : [root.real];
  const found = await Promise.all(trees.map((tree) => workspace.secretsBeneath(tree)));

  const entries = found.flatMap((secrets) => secrets ?? []);
  const exits = new Set(entries.filter((path) => workspace.kindOf(path) === "directory"));
  const followed = search?.skipsLinks ? [] : [...exits];
  const shown = entries.filter((path) => !exits.has(path) && wouldShow(path, search));
  const paths = await openedBy(search, root.real, shown, workspace);
  return {
    paths: [...paths, ...followed],
    complete: !isVast && !found.includes(undefined) && followed.length === 0,
  };
}

/** Those of the paths that a search from `root` does not pass over. */
export async function openedBy(
  search: Search | undefined,
  root: string,
  paths: readonly string[],
  workspace: Workspace,
): Promise<string[]> {
  const opened = paths.filter((path) => isOpened(path.slice(root.length), search));
  const repository = search?.skipsIgnored && opened.length > 0 ? workspace.repository(root) : undefined;
  const ignored = new Set(repository && (await listIgnored(repository.root, [root, ...opened])));
  // A search that is pointed at an ignored directory does look inside it.
  return ignored.has(root) ? opened : opened.filter((path) => !ignored.has(path));
}

/** Whether a search could print anything of a file. It only looks inside one that holds secrets. */
export function wouldShow(path: string, search: Search | undefined): boolean {
  const patterns = search?.patterns ?? [];
  if (patterns.length === 0 || !patterns.every(isLiteral) || ![path, realPath(path)].some(isSensitive))
    return true;
  const text = readText(path);
  return (
    text === undefined ||
    patterns.some(
      (pattern) => compileLinear(`(?m${search?.ignoreCase ? "i" : ""})${pattern}`)?.test(text) ?? true,
    )
  );
}

/** `path` is from the root of the search. */
function isOpened(path: string, search: Search | undefined): boolean {
  if (!search) return true;
  const relative = path.replace(/^\//, "");
  const { include = [], exclude = [] } = search;
  const isIncluded = include.some((glob) =>
    /[{}]/.test(glob)
      ? new Bun.Glob(glob.replace(/^.*\//, "")).match(basename(path))
      : globMatcher(glob.replace(/^.*\//, ""))(basename(path)),
  );
  // A glob that names a hidden file makes a search open it.
  if (include.length > 0 ? !isIncluded : search.skipsHidden && /(^|\/)\./.test(relative)) return false;
  return !exclude.some((glob) => relative.split("/").some((name) => new Bun.Glob(glob).match(name)));
}
