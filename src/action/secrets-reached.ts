// Which secrets go with a tree that is copied, packed or moved. What a search prints is filtered afterwards instead.
import { basename } from "node:path";
import { isSensitive, isSourceCode } from "../../shared/secrets/paths.ts";
import { statOf } from "../../shared/stat.ts";
import type { FileEffect, Search } from "../effects/effects.ts";
import { LISTED } from "../effects/markers.ts";
import { listIgnored } from "../workspace/git.ts";
import { globMatcher } from "../workspace/glob.ts";
import { isSystemDirectory, type Layout } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { findRepository } from "../workspace/repository.ts";
import { walk } from "../workspace/tree.ts";

/** A home is too large to search, so only these are looked for in it. */
const HOME_SECRETS = [".ssh", ".aws", ".gnupg", ".kube", ".config/gh"];

export interface Reached {
  readonly secrets: readonly string[];
  /** The links that lead out of the tree, to other directories. */
  readonly exits: readonly string[];
  readonly isComplete: boolean;
}

export async function secretsBeneath(
  root: string,
  search: Search | undefined,
  layout: Layout,
): Promise<Reached> {
  const homes = layout.home.filter((home) => isWithin(home, root));
  const trees = isVast(root, layout)
    ? homes.flatMap((home) => HOME_SECRETS.map((name) => `${home}/${name}`))
    : [root];
  const exits: string[] = [];
  const found = await Promise.all(
    trees.map((tree) =>
      walk(tree, (path, entry) => {
        if (!entry.isSymbolicLink()) return !entry.isDirectory() && isSensitive(path);
        const real = realPath(path);
        if (!statOf(real)?.isDirectory()) return [path, real].some(isSensitive);
        if (!isWithin(real, tree) && !search?.skipsLinks) exits.push(path);
        return false;
      }),
    ),
  );
  const secrets = found.flatMap((paths) => paths ?? []).filter((path) => isOpened(path, root, search));
  return {
    secrets,
    exits,
    isComplete: !isVast(root, layout) && !found.includes(undefined) && exits.length === 0,
  };
}

/** Whether it is a system directory or holds a home. */
export function isVast(root: string, layout: Layout): boolean {
  return isSystemDirectory(root) || layout.home.some((home) => isWithin(home, root));
}

/** Whether the globs that the command is given leave the file in. */
export function isOpened(path: string, root: string, { include = [], exclude = [] }: Search = {}): boolean {
  const isIncluded = (glob: string): boolean =>
    alternativesOf(glob).some((name) => globMatcher(name)(basename(path)));
  const names = path.slice(root.length).split("/");
  return (
    (include.length === 0 || include.some(isIncluded)) &&
    !exclude.some((glob) => names.some((name) => new Bun.Glob(glob).match(name)))
  );
}

/** Those of the paths beneath `root` that the effect takes in. A listing leaves out what git ignores. */
export async function withoutUnlisted(
  { path }: FileEffect,
  root: string,
  paths: readonly string[],
): Promise<readonly string[]> {
  const repository = path.endsWith(LISTED) && paths.length > 0 ? findRepository(root) : undefined;
  const ignored = new Set(repository && (await listIgnored(repository.root, [root, ...paths])));
  return ignored.has(root) ? paths : paths.filter((each) => !ignored.has(each));
}

/** Whether a glob is after secret files, as `.env*` and `*.pem` are. */
export function namesSecrets(glob: string): boolean {
  return alternativesOf(glob).some((name) =>
    isSensitive(`/${name.replace(/^\*+(?=\.env|[a-z])|\*+$/g, "")}`),
  );
}

export function opensOnlyCode({ include = [] }: Search): boolean {
  return include.length > 0 && include.flatMap(alternativesOf).every(isSourceCode);
}

/** The last part of a glob, with one pair of braces written out. More than that stand for any name. */
function alternativesOf(glob: string): string[] {
  const [, before = "", choices, after = ""] = /^([^{}]*)(?:\{([^{}]*)\}([^{}]*))?$/.exec(glob) ?? ["", "*"];
  return (choices ?? "").split(",").map((choice) => basename(before + choice + after));
}
