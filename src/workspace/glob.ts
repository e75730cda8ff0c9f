// Globs that an agent wrote. Bun's matcher is used for them because a hostile pattern cannot make it backtrack for long.
import { entriesOf } from "../../shared/stat.ts";
import { statOf } from "./real-path.ts";
import { walk } from "./tree.ts";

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
  const roots = expandSegments(deepAt === -1 ? pattern : pattern.slice(0, deepAt));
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

/** The same for a glob without `**`. */
export function expandSegments(pattern: string): string[] | undefined {
  let paths = [""];
  let steps = 0;
  for (const segment of pattern.split("/").slice(1)) {
    paths = isGlob(segment) ? matchingEntries(paths, segment) : paths.map((path) => `${path}/${segment}`);
    steps += paths.length;
    if (paths.length > MAX_MATCHES || steps > MAX_STEPS) return undefined;
    if (paths.length === 0) break;
  }
  return paths;
}

function matchingEntries(directories: readonly string[], segment: string): string[] {
  const matches = globMatcher(segment);
  const showsHidden = segment.startsWith(".") || EXOTIC.test(segment);
  return directories.flatMap((directory) =>
    namesIn(directory || "/")
      .filter((name) => name === segment || ((showsHidden || !name.startsWith(".")) && matches(name)))
      .map((name) => `${directory}/${name}`),
  );
}

function namesIn(directory: string): string[] {
  return statOf(directory)?.isDirectory() ? entriesOf(directory).map(({ name }) => name) : [];
}
