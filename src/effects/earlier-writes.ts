import { normalize } from "node:path";
import { lineage } from "../../shared/lineage.ts";
import { globMatcher, isGlob } from "../workspace/glob.ts";
import { realPath } from "../workspace/real-path.ts";
import type { FileEffect } from "./effects.ts";
import { isUnbounded, LISTED, TOKEN } from "./markers.ts";

/** What the commands of a call have written so far. */
export class EarlierWrites {
  readonly #files: readonly FileEffect[];
  readonly #spend: (work: number) => void;
  readonly #byPath = new Map<string, FileEffect>();
  /** Unpacked, copied, moved or linked, so anything beneath them may be new. */
  readonly #trees = new Set<string>();
  readonly #patterns = new Map<string, (path: string) => boolean>();
  #indexed = 0;
  #pipes = 0;

  constructor(files: readonly FileEffect[], spend: (work: number) => void) {
    this.#files = files;
    this.#spend = spend;
  }

  /** The path under which a process substitution's output can be read. */
  pipe(content: string): string {
    const path = `/dev/fd/${1000 + this.#pipes++}`;
    this.#byPath.set(path, { access: "write", path, content });
    return path;
  }

  /** The write that leaves the file, if one may. */
  to(path: string): FileEffect | undefined {
    this.#index();
    if (this.#byPath.size === 0) return undefined;
    const real = path.startsWith("/dev/fd/") ? path : realPath(path);
    return this.#byPath.get(real) ?? (this.#mayReach(real) ? { access: "write", path } : undefined);
  }

  #mayReach(real: string): boolean {
    if (this.#trees.size + this.#patterns.size === 0) return false;
    const paths = lineage(real);
    this.#spend((paths.length * (1 + this.#patterns.size)) / 20);
    const matchers = [...this.#patterns.values()];
    return paths.some((path) => this.#trees.has(path) || matchers.some((matches) => matches(path)));
  }

  /** Most calls never ask what they have written, so their writes are only resolved on demand. */
  #index(): void {
    for (const file of this.#files.slice(this.#indexed)) {
      if (file.access !== "write" || isUnbounded(file.path)) continue;
      const real = realPath(file.path);
      const source = file.copyOf ?? file.linkTo;
      const copied = source === undefined ? undefined : this.#byPath.get(realPath(normalize(source)));
      this.#byPath.set(real, { ...file, content: file.content ?? copied?.content });
      if (file.recursive || source !== undefined) this.#trees.add(real);
      const pattern = real.replaceAll(TOKEN, "*").replaceAll(LISTED, "**");
      if (!file.literal && isGlob(pattern)) this.#patterns.set(pattern, globMatcher(pattern));
    }
    this.#indexed = this.#files.length;
  }
}
