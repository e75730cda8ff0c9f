import { isWithin, lineage } from "./paths.ts";
import { statOf } from "./real-path.ts";

/** Past this, made files are forgotten, which only makes deleting them need a judge. */
const MAX_MADE = 20_000;

/** A write that has been allowed and has not happened yet. */
export interface PendingWrite {
  readonly real: string;
  readonly recursive: boolean;
  /** It leaves a link. */
  readonly link?: { readonly at: string; readonly to: string };
  /** What it leaves there is new, and not something moved in from elsewhere. */
  readonly creates?: boolean;
}

/** What the allowed calls of this session are about to write, and what they have made. */
export class Ledger {
  readonly #pending = new Map<string, readonly PendingWrite[]>();
  readonly #made = new Set<string>();
  readonly #onWritten: (path: string) => void;

  constructor(onWritten: (path: string) => void) {
    this.#onWritten = onWritten;
  }

  begin(key: string, action: { readonly targets: readonly (PendingWrite & { access: string })[] }): void {
    const writes = action.targets.filter((target) => target.access === "write");
    if (writes.length > 0) this.#pending.set(key, [...(this.#pending.get(key) ?? []), ...writes]);
  }

  end(key: string): void {
    for (const write of this.#pending.get(key) ?? []) {
      if (this.#made.size >= MAX_MADE) this.#made.clear();
      if (write.creates && statOf(write.real)) this.#made.add(write.real);
      this.#onWritten(write.real);
    }
    this.#pending.delete(key);
  }

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  isPending(real: string): boolean {
    return this.#writes().some(
      (write) =>
        write.real === real || ((write.recursive || write.link !== undefined) && isWithin(real, write.real)),
    );
  }

  /** Where each link that is about to be made will lead. */
  pendingLinks(): Map<string, string> {
    return new Map(this.#writes().flatMap(({ link }) => (link ? [[link.at, link.to]] : [])));
  }

  /** Whether this session made the path, or a directory above it. */
  made(real: string): boolean {
    return lineage(real).some((path) => this.#made.has(path));
  }

  #writes(): PendingWrite[] {
    return [...this.#pending.values()].flat();
  }
}
