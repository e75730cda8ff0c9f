// A config or policy file as it was at one moment, and what was made of it.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../../shared/errors.ts";

const MAX_FILE_BYTES = 2 * 1024 * 1024;

export interface Version {
  readonly path: string;
  /** Undefined when the file does not exist or cannot be read. */
  readonly bytes?: Buffer;
  readonly unreadable?: string;
}

export interface Reading<Value> {
  readonly value: Value;
  /** What was skipped, each as `file:line: what and why`. */
  readonly warnings: readonly string[];
  /** The file, line and cause, when a restriction may have been lost. */
  readonly broken?: string;
}

export function readVersion(path: string): Version {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { path };
    if (!stats.isFile()) return { path, unreadable: "it is not a regular file" };
    if (stats.size > MAX_FILE_BYTES) return { path, unreadable: "it is larger than 2 MB" };
    return { path, bytes: readFileSync(path) };
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOTDIR";
    return missing ? { path } : { path, unreadable: `it cannot be read (${messageOf(error)})` };
  }
}

/** Replaces a file in one step, so that no reader sees half of it. A link at `path` is replaced, not followed. */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { flag: "wx", mode, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function isMissing(version: Version): boolean {
  return !version.bytes && !version.unreadable;
}

export function isSameVersion(one: Version, other: Version): boolean {
  return one.unreadable === other.unreadable && Bun.deepEquals(one.bytes, other.bytes);
}

/** Parses a version's text. `absent` stands in for a file that is missing or that holds no text. */
export function parseVersion<Value>(
  version: Version,
  absent: Value,
  parse: (text: string, path: string) => Reading<Value>,
): Reading<Value> {
  const { path, bytes, unreadable } = version;
  if (unreadable) return { value: absent, warnings: [], broken: `${path}: ${unreadable}` };
  if (!bytes) return { value: absent, warnings: [] };

  const text = new TextDecoder().decode(bytes);
  const garbledAt = text.search(/[\0\uFFFD]/);
  if (garbledAt < 0) return parse(text, path);
  const cause = "the encoding is not UTF-8 (it may be UTF-16 or a Windows code page). Save the file as UTF-8";
  return { value: absent, warnings: [], broken: `${locator(text, path)(garbledAt)}: ${cause}` };
}

/** Turns offsets in a text into `file:line`. */
export function locator(text: string, path: string): (offset: number) => string {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return `${path}:${low + 1}`;
  };
}
