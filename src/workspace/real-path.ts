import { readlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { entryAt } from "../../shared/stat.ts";
import { oncePerLook } from "./one-look.ts";

/** The most links that Linux follows in one path. */
const MAX_LINKS = 40;

const entryInLook = oncePerLook(entryAt);

/**
 * Where an absolute path really leads. Unlike `realpath`, it also answers for a file that does not exist
 * yet, and follows a dangling link, since a write would. `pendingLinks` are about to be made.
 */
export function realPath(path: string, pendingLinks?: ReadonlyMap<string, string>): string {
  const ahead = path.split("/").reverse();
  let resolved = "";
  let missingDepth = 0;
  let links = 0;
  for (let segment = ahead.pop(); segment !== undefined; segment = ahead.pop()) {
    if (segment === "" || segment === ".") continue;
    if (segment === "..") {
      resolved = resolved.slice(0, Math.max(0, resolved.lastIndexOf("/")));
      if (missingDepth > 0) missingDepth--;
      continue;
    }
    const next = `${resolved}/${segment}`;
    const entry = missingDepth > 0 ? undefined : entryInLook(next);
    const target = pendingLinks?.get(next) ?? (entry?.isSymbolicLink() ? readlinkSync(next) : undefined);
    if (target !== undefined && links++ < MAX_LINKS) {
      if (target.startsWith("/")) [resolved, missingDepth] = ["", 0];
      ahead.push(...target.split("/").reverse());
      continue;
    }
    if (!entry) missingDepth++;
    resolved = next;
  }
  return resolved || "/";
}

/** Where the entry itself is: the links above it are followed, but not the one that it may be. */
export function realLocation(path: string): string {
  return join(realPath(dirname(path)), basename(path));
}
