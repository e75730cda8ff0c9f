// Reads a file's text from the disk, and its other versions from git.
import { runGit } from "../git.ts";
import { MAX_LENGTH } from "../reach/files.ts";
import { statOf } from "../stat.ts";
import type { Version } from "./passages.ts";

export const GIT_MS = 10_000;
/** So many of the largest files that are read fit in git's output. */
export const FILES_AT_ONCE = 100;
/** In characters. */
const MOST_REMEMBERED = 1_000_000;
const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/** An agent edits the same files again and again. A blob's id is a hash of its content, so these never go stale. */
const blobs = new Map<string, Version>();
let remembered = 0;

/** Undefined when it is no regular file, or cannot be opened: then nothing can run it either. */
export async function versionAt(path: string): Promise<Version | undefined> {
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  const file = Bun.file(path);
  try {
    if (stats.size <= MAX_LENGTH) return versionOf(Buffer.from(await file.arrayBuffer()));
    const hasher = new Bun.CryptoHasher("sha256");
    for await (const chunk of file.stream()) hasher.update(chunk);
    const start = Buffer.from(await file.slice(0, MAX_LENGTH + 1).arrayBuffer());
    return { ...versionOf(start), digest: hasher.digest("hex") };
  } catch {
    return undefined;
  }
}

/** Each object is a blob's id or `REVISION:path`, and has no version if there is no such file. Throws if git fails. */
export async function versionsIn(
  checkout: string,
  objects: readonly string[],
): Promise<Map<string, Version | undefined>> {
  const versions = new Map<string, Version | undefined>();
  const names: string[] = [];
  for (const name of new Set(objects)) {
    const known = blobs.get(`${checkout}\0${name}`);
    if (known) versions.set(name, known);
    else if (!/[\r\n]/.test(name)) names.push(name);
  }
  while (names.length > 0) {
    const batch = names.splice(-FILES_AT_ONCE);
    const output = await git(checkout, ["cat-file", "--batch"], batch);
    let offset = 0;
    for (const name of batch) {
      const start = output.indexOf("\n", offset) + 1;
      const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("utf8", offset, start)) ?? [];
      offset = size ? start + Number(size) + 1 : start;
      if (type !== "blob") continue;
      const version = versionOf(output.subarray(start, offset - 1));
      versions.set(name, version);
      if (OBJECT_ID.test(name)) remember(`${checkout}\0${name}`, version);
    }
  }
  return versions;
}

function remember(key: string, version: Version): void {
  remembered += key.length + version.text.length;
  if (remembered <= MOST_REMEMBERED) blobs.set(key, version);
  else {
    blobs.clear();
    remembered = 0;
  }
}

/** What git prints when it is fed these lines. Throws when it fails. */
export async function git(
  cwd: string,
  args: readonly string[],
  lines: readonly string[] = [],
): Promise<Buffer> {
  const input = lines.map((line) => `${line}\n`).join("");
  const output = await runGit(args, { cwd, timeoutMs: GIT_MS, input });
  if (!output) throw new Error(`git ${args[0]} failed in ${cwd}`);
  return output;
}

export function versionOf(bytes: Buffer): Version {
  // One character a byte, so that a text which was cut off is still too long to be read.
  const text = bytes.length > MAX_LENGTH ? bytes.toString("latin1", 0, MAX_LENGTH + 1) : bytes.toString();
  return { text, digest: Bun.SHA256.hash(bytes, "hex") };
}
