// Globs that an agent wrote. Bun's matcher is used for them because a hostile pattern cannot make it backtrack for long.
import { readdirSync } from "node:fs";
import { statOf } from "./real-path.ts";
import { walk } from "./tree.ts";

const MAX_MATCHES = 5000;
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
  const glob = new Bun.Glob(widened.join("/").toLowerCase());
  return (text) => glob.match(text.toLowerCase());
}

/** The existing paths that an absolute glob matches. `**` enters hidden directories too. Undefined when too many. */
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
  for (const segment of pattern.split("/").slice(1)) {
    paths = isGlob(segment) ? matchingEntries(paths, segment) : paths.map((path) => `${path}/${segment}`);
    if (paths.length > MAX_MATCHES) return undefined;
  }
  return paths.filter((path) => statOf(path || "/"));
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
  try {
    return statOf(directory)?.isDirectory() ? readdirSync(directory) : [];
  } catch {
    return [];
  }
}
