// The chain of trust: a digest in the source pins a bundle's manifest, and the manifest pins every other file.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../errors.ts";
import type { Bundle } from "../triage.ts";
import { Abstain } from "./abstention.ts";

/** A file and the SHA-256 that it must have. */
export interface PinnedFile {
  readonly path: string;
  readonly digest: string | undefined;
}

export interface Manifest {
  readonly sha256: Readonly<Record<string, string>>;
}

export interface OpenBundle<Shape> {
  readonly manifest: Shape;
  /** One of its other files, with the digest that the manifest lists for it. */
  file(name: string): PinnedFile;
}

/** Returns the very bytes that were hashed, so a file cannot be swapped between its check and its use. */
export async function readPinned({ path, digest }: PinnedFile): Promise<Buffer> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    const problem = error.code === "ENOENT" ? "is missing" : `cannot be read (${messageOf(error)})`;
    throw new Abstain("bundle", `${path} ${problem}`);
  });
  if (Bun.SHA256.hash(bytes, "hex") !== digest)
    throw new Abstain("bundle", `${path} does not match its pinned digest`);
  return bytes;
}

/** Pinned bytes are bytes that we have seen, so their shape needs no second check. */
export async function readPinnedJson<Shape>(file: PinnedFile): Promise<Shape> {
  return JSON.parse((await readPinned(file)).toString());
}

/** Verifies a bundle's manifest. */
export async function openBundle<Shape extends Manifest>(
  { directory, digest }: Bundle,
  manifestName: string,
): Promise<OpenBundle<Shape>> {
  const manifest = await readPinnedJson<Shape>({ path: join(directory, manifestName), digest });
  return { manifest, file: (name) => ({ path: join(directory, name), digest: manifest.sha256[name] }) };
}

export function requireFormat(found: string, expected: string): void {
  if (found !== expected) throw new Abstain("bundle", `the bundle's format is ${found}, not ${expected}`);
}
