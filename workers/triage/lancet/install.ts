// Fetches and checks a LANCET bundle. It is the only code in Tier 1 that touches the network, and only set-up runs it.
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../../../shared/errors.ts";
import { type Manifest, openBundle, readPinned } from "../../../shared/local-model/bundle.ts";
import { LANCET_FILES, LANCET_MANIFEST, type LancetRelease } from "./release.ts";
import { loadTokenizer } from "./tokenizer.ts";

interface SizedManifest extends Manifest {
  readonly bytes: Readonly<Record<string, number>>;
}

export interface InstallOptions {
  readonly signal: AbortSignal;
  progress(receivedBytes: number, totalBytes: number): void;
  /** A different file had the name of one of the bundle's, and now has this path. */
  setAside(path: string): void;
}

const MAX_MANIFEST_BYTES = 65_536;
const FILES: readonly string[] = Object.values(LANCET_FILES);

/** Throws, naming the file, unless the directory holds the release. It uses no network. */
export async function verify(directory: string, { digest, referenceTokens }: LancetRelease): Promise<void> {
  const { file } = await openBundle({ directory, digest }, LANCET_MANIFEST);
  for (const name of FILES) await readPinned(file(name));
  const tokenize = await loadTokenizer(file);
  for (const [text, ids] of Object.entries(referenceTokens)) {
    if (!Bun.deepEquals(tokenize(text), ids))
      throw new Error(`the tokenizer differs from the reference one on "${text}"`);
  }
}

/** Downloads into a new folder inside `directory`, and moves nothing out of it until all has been verified. */
export async function install(
  directory: string,
  release: LancetRelease,
  options: InstallOptions,
): Promise<void> {
  await mkdir(directory, { recursive: true });
  const staging = await mkdtemp(join(directory, ".download-"));
  try {
    await downloadAll(staging, release, options);
    await verify(staging, release);
    options.signal.throwIfAborted();
    await moveIn(staging, directory, options);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function downloadAll(
  directory: string,
  release: LancetRelease,
  options: InstallOptions,
): Promise<void> {
  const { signal, progress } = options;
  await download(release.url, join(directory, LANCET_MANIFEST), MAX_MANIFEST_BYTES, signal);
  const { manifest } = await openBundle<SizedManifest>(
    { directory, digest: release.digest },
    LANCET_MANIFEST,
  );

  const sizeOf = (name: string): number => manifest.bytes[name] ?? 0;
  const total = FILES.reduce((sum, name) => sum + sizeOf(name), 0);
  let finished = 0;
  for (const name of FILES) {
    await download(release.url, join(directory, name), sizeOf(name), signal, (bytes) =>
      progress(finished + bytes, total),
    );
    finished += sizeOf(name);
  }
}

async function download(
  folderUrl: string,
  path: string,
  maxBytes: number,
  signal: AbortSignal,
  progress?: (receivedBytes: number) => void,
): Promise<void> {
  const url = new URL(basename(path), folderUrl);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    let received = 0;
    for await (const chunk of response.body) {
      received += chunk.length;
      if (received > maxBytes) throw new Error(`it is larger than ${maxBytes} bytes`);
      progress?.(received);
      yield chunk;
    }
  }
  await pipeline(chunks, createWriteStream(path)).catch((error: unknown) => {
    throw new Error(`${url} could not be downloaded: ${messageOf(error)}`);
  });
}

/** A file with one of the bundle's names but other contents may be somebody's own, so it is kept. */
async function moveIn(staging: string, directory: string, { setAside }: InstallOptions): Promise<void> {
  const present = new Set(await readdir(directory));
  for (const name of [LANCET_MANIFEST, ...FILES]) {
    const [source, target] = [join(staging, name), join(directory, name)];
    if (present.has(name) && !(await haveSameBytes(source, target))) {
      const kept = `${target}.replaced-${Date.now()}`;
      await rename(target, kept);
      setAside(kept);
    }
    await rename(source, target);
  }
}

async function haveSameBytes(source: string, target: string): Promise<boolean> {
  const existing = await readFile(target).catch(() => undefined);
  return existing?.equals(await readFile(source)) ?? false;
}
