import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";

/** What is at a path, links followed. Undefined when nothing is, or when it is out of our reach. */
export function statOf(path: string): Stats | undefined {
  return inspect(statSync, path);
}

/** The same, but of a link itself. */
export function entryAt(path: string): Stats | undefined {
  return inspect(lstatSync, path);
}

/** What is in a directory. Empty when there is none, or when it is out of our reach. */
export function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** What a regular file holds. Undefined when it is larger, or out of our reach. */
export function bytesOf(path: string, mostBytes: number, entry = statOf(path)): Buffer | undefined {
  try {
    return entry?.isFile() && entry.size <= mostBytes ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function inspect(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
