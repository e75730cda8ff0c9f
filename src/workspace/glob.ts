// Globs that an agent wrote. Bun's matcher is used for them because a hostile pattern cannot make it backtrack for long.

import { isSensitive } from "../../shared/secrets/paths.ts";
import { entriesOf, statOf } from "../../shared/stat.ts";
import { holdsSource, walk } from "./tree.ts";
import { atOnce, inTurns, type Steps } from "./turns.ts";

export const MAX_MATCHES = 5000;
/** Of the paths that are tried on the way to the matches. */
const MAX_STEPS = 4 * MAX_MATCHES;
const GLOB = /[*?[]|[+@!]\(/;
/** Extended globs and character classes, which are widened to `*`. */
const EXOTIC = /[*?+@!]\(|\[[:=.]/;

export function isGlob(path: string): boolean {
  return GLOB.test(path);
}

/** The directory above the first part of the path that is a glob. */
export function globRoot(pattern: string): string {
  return pattern.slice(0, pattern.lastIndexOf("/", pattern.search(GLOB))) || "/";
}

/** A test that accepts at least what the shell's glob would, in any letter case. */
export function globMatcher(pattern: string): (text: string) => boolean {
  const widened = pattern
    .split("/")
    .map((segment) => (EXOTIC.test(segment) ? "*" : segment.replace(/[{}\\]|^!/g, "\\$&")));
  // `[!N]` accepts `n`, and no longer does once both are in lower case.
  const exact = new Bun.Glob(widened.join("/"));
  const folded = new Bun.Glob(widened.join("/").toLowerCase());
  return (text) => exact.match(text) || folded.match(text.toLowerCase());
}

/**
 * The paths that an absolute glob stands for. What follows its last wildcard need not exist, and `**` enters hidden
 * directories too. Undefined when they are too many.
 */
export async function expandGlob(pattern: string): Promise<string[] | undefined> {
  const deepAt = pattern.indexOf("/**/");
  const roots = await inTurns(expansionOf(deepAt === -1 ? pattern : pattern.slice(0, deepAt)));
  if (deepAt === -1 || !roots) return roots;
  const matches = globMatcher(pattern.slice(deepAt + 1));
  const found: string[] = [];
  for (const root of roots) {
    const beneath = await walk(root || "/", (path) => matches(path.slice(root.length + 1)));
    if (!beneath || found.length + beneath.length > MAX_MATCHES) return undefined;
    found.push(...beneath);
  }
  return found;
}

/** Of matches that are too many to check, those that matter most: directories, links, secrets and dot files. */
export async function tellingMatches(pattern: string): Promise<string[]> {
  const root = globRoot(pattern).replace(/\/$/, "");
  const inner = (path: string): string => path.slice(root.length + 1);
  const { matches, mayHold } = treeMatcher(inner(pattern));
  const found = await walk(
    root,
    (path, entry) =>
      (!entry.isFile() || path.includes("/.", root.length) || isSensitive(path)) && matches(inner(path)),
    (directory) => holdsSource(directory) && mayHold(inner(directory)),
  );
  return found?.slice(0, MAX_MATCHES) ?? [];
}

/** For a relative glob: whether it matches a path, and whether it could match one beneath a directory. */
export function treeMatcher(glob: string): Record<"matches" | "mayHold", (path: string) => boolean> {
  const deepAt = glob.split("/").indexOf("**");
  const leading = glob.split("/", deepAt === -1 ? undefined : deepAt).map(nameMatcher);
  const mayHold = (path: string): boolean =>
    path.split("/").every((name, depth) => leading[depth]?.(name) ?? deepAt !== -1);
  // A directory is part of its own tree.
  const wholes = [glob, glob.replace(/(\/\*\*)+$/, "")].map(globMatcher);
  return { mayHold, matches: (path) => mayHold(path) && wholes.some((matches) => matches(path)) };
}

/** The paths that an absolute glob without `**` stands for. */
export function expandSegments(pattern: string): string[] | undefined {
  return atOnce(expansionOf(pattern));
}

function* expansionOf(pattern: string): Steps<string[] | undefined> {
  let paths = [""];
  let steps = 0;
  for (const segment of pattern.split("/").slice(1)) {
    paths = isGlob(segment)
      ? yield* matchingEntries(paths, segment)
      : paths.map((path) => `${path}/${segment}`);
    steps += paths.length;
    if (paths.length > MAX_MATCHES || steps > MAX_STEPS) return undefined;
    if (paths.length === 0) break;
  }
  return paths;
}

/** It stops once there are too many. */
function* matchingEntries(directories: readonly string[], segment: string): Steps<string[]> {
  const matches = nameMatcher(segment);
  const found: string[] = [];
  for (const directory of directories) {
    yield;
    for (const name of namesIn(directory || "/")) {
      if (matches(name) && found.push(`${directory}/${name}`) > MAX_MATCHES) return found;
      yield;
    }
  }
  return found;
}

function nameMatcher(segment: string): (name: string) => boolean {
  const matches = globMatcher(segment);
  const showsHidden = segment.startsWith(".") || EXOTIC.test(segment);
  return (name) => name === segment || ((showsHidden || !name.startsWith(".")) && matches(name));
}

function namesIn(directory: string): string[] {
  return statOf(directory)?.isDirectory() ? entriesOf(directory).map(({ name }) => name) : [];
}
