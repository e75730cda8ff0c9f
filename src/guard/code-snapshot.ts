import { join } from "node:path";
import { anyMoved, Stamp } from "../../shared/stamp.ts";
import { entriesOf } from "../../shared/stat.ts";
import type { Lookout } from "../../shared/store.ts";
import { isCheckout } from "../config/gate-code.ts";
import { isSameVersion, readVersion } from "../workspace/file-version.ts";
import type { Original } from "./restore.ts";

const SOURCE_DIRECTORIES = ["src", "workers", "shared"];
/** These decide what is loaded, so one that appears counts as a change. */
const ROOT_FILES = ["package.json", "tsconfig.json", "bunfig.toml"];
/** An editor's swap file or a Finder's index is not code. */
const LOADABLE = /^[^.].*\.(?:[cm]?[jt]sx?|json|node)$/;

/** The gate's code as it was at start. */
export class CodeSnapshot {
  /** A checkout may hold someone's uncommitted work, so it is never overwritten. */
  readonly isCheckout: boolean;
  readonly #root: string;
  readonly #files: ReadonlyMap<string, Original>;
  #stamps: readonly Stamp[] = [];
  #paths = "";
  /** The lookout's mark from just before the code was last found unchanged. */
  #cleanMark: string | undefined;

  constructor(root: string) {
    this.#root = root;
    this.isCheckout = isCheckout(root);
    const { files, directories } = listCode(root);
    this.#watch([...files, ...directories]);
    this.#files = new Map(
      this.#stamps.slice(0, files.length).map((stamp) => [stamp.path, readOriginal(stamp)]),
    );
  }

  /** How each file that was changed, added or removed looked at start. */
  async changed(lookout: Lookout): Promise<Original[]> {
    const mark = await lookout.markOf(this.#paths);
    if (mark !== undefined && mark === this.#cleanMark) return [];
    const originals = this.#compare();
    this.#cleanMark = originals.length === 0 ? (mark ?? this.#cleanMark) : undefined;
    return originals;
  }

  #compare(): Original[] {
    if (!anyMoved(this.#stamps)) return [];
    const { files, directories } = listCode(this.#root);
    this.#watch([...files, ...directories]);
    return [...new Set([...this.#files.keys(), ...files])]
      .map((path) => this.#files.get(path) ?? { path })
      .filter((original) => !isSameVersion(original, readVersion(original.path)));
  }

  #watch(paths: readonly string[]): void {
    this.#paths = paths.join("\0");
    this.#stamps = paths.map((path) => new Stamp(path));
    anyMoved(this.#stamps);
  }
}

function readOriginal({ path, stats }: Stamp): Original {
  const version = readVersion(path);
  return { ...version, stats: version.bytes && stats };
}

function listCode(root: string): { files: string[]; directories: string[] } {
  const files = ROOT_FILES.map((name) => join(root, name));
  const directories = SOURCE_DIRECTORIES.map((name) => join(root, name));
  for (const directory of directories) {
    for (const entry of entriesOf(directory)) {
      if (entry.isDirectory()) directories.push(join(directory, entry.name));
      else if (entry.isSymbolicLink() ? !entry.name.startsWith(".") : LOADABLE.test(entry.name))
        files.push(join(directory, entry.name));
    }
  }
  return { files, directories };
}
