// Finds the passages of many files. A file is only read again when it, or what it is compared with, has changed.
import { Stamp } from "../stamp.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { FILES_AT_ONCE, versionAt, versionsIn } from "./versions.ts";

const MAX_KNOWN = 200_000;

export interface Comparison {
  readonly path: string;
  /** The path from the project's root. */
  readonly name: string;
  /** The trusted version. Without one, every line is new. */
  readonly base?: { readonly root: string; readonly blob: string };
  /** Only the passages with these marks count. */
  readonly marks?: ReadonlySet<string>;
}

interface Known {
  readonly stamp: Stamp;
  /** Of the content in which the passages were found. */
  readonly digest: string | undefined;
  readonly passages: Passage[];
}

export class Reader {
  readonly #known = new Map<string, Known>();
  #turn: Promise<unknown> = Promise.resolve();

  /** In the order of the files. Callers take turns, so that a swarm reads each file once. */
  read(files: readonly Comparison[]): Promise<Passage[][]> {
    const passages = this.#turn.then(() => this.#readAll(files));
    this.#turn = passages.catch(() => {});
    return passages;
  }

  async #readAll(files: readonly Comparison[]): Promise<Passage[][]> {
    if (this.#known.size > MAX_KNOWN) this.#known.clear();
    const stale: Comparison[] = [];
    for (const file of files) {
      const known = this.#known.get(keyOf(file));
      // A file that has only just been written, or was written again as it was, need not be searched again.
      if (known && (!known.stamp.moved() || known.digest === (await versionAt(file.path))?.digest)) continue;
      this.#known.delete(keyOf(file));
      stale.push(file);
    }
    for (const [root, group] of Map.groupBy(stale, ({ base }) => base?.root ?? "")) {
      while (group.length > 0) await this.#readBatch(root, group.splice(-FILES_AT_ONCE));
    }
    return files.map((file) =>
      (this.#known.get(keyOf(file))?.passages ?? []).filter(({ mark }) => file.marks?.has(mark) ?? true),
    );
  }

  async #readBatch(root: string, files: readonly Comparison[]): Promise<void> {
    const bases = await versionsIn(
      root,
      files.flatMap(({ base }) => base?.blob ?? []),
    );
    for (const file of files) {
      const stamp = new Stamp(file.path);
      stamp.moved();
      const version = await versionAt(file.path);
      const before = bases.get(file.base?.blob ?? "");
      this.#known.set(keyOf(file), {
        stamp,
        digest: version?.digest,
        passages: version ? passagesOf(file.name, version, before) : [],
      });
    }
  }
}

function keyOf({ path, name, base }: Comparison): string {
  return `${path}\0${name}\0${base?.blob}`;
}
