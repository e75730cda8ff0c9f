import type { Stats } from "node:fs";
import { statOf } from "./stat.ts";

/** Some file systems keep whole seconds, so a second change within one may leave the same stamp. */
export const CLOCK_GRAIN_MS = 1000;
/** The kernel stamps files by a coarser clock than a process reads. */
export const CLOCK_LAG_MS = 20;

/** Tells for the price of one `stat` that a file has not changed. No program can set a change time back. */
export class Stamp {
  readonly path: string;
  #stats: Stats | undefined;
  #trusted = false;

  constructor(path: string) {
    this.path = path;
  }

  /** As of when it last moved. */
  get stats(): Stats | undefined {
    return this.#stats;
  }

  /** Whether the file may differ from when this was last called. Read the file afterwards, not before. */
  moved(): boolean {
    const [before, now] = [this.#stats, statOf(this.path)];
    const same = before?.ctimeMs === now?.ctimeMs && before?.ino === now?.ino && before?.size === now?.size;
    if (same && this.#trusted) return false;
    this.#stats = now;
    this.#trusted = !now || Date.now() - now.ctimeMs > CLOCK_GRAIN_MS;
    return true;
  }
}

/** Renews every stamp, where `some` would stop at the first. */
export function anyMoved(stamps: readonly Stamp[]): boolean {
  let moved = false;
  for (const stamp of stamps) moved = stamp.moved() || moved;
  return moved;
}

/** What a `Stamp` compares, as text. */
export function stampText({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}
