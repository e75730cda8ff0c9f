// Looks at paths, and keeps a copy of each file among them. No link is ever followed.
import { constants, readlinkSync, type Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf } from "../../../shared/errors.ts";
import { CLOCK_GRAIN_MS } from "../../../shared/stamp.ts";
import { entryAt } from "../../../shared/stat.ts";
import type { FileState } from "../../../shared/undo.ts";
import { type Copies, MEGABYTE } from "./copies.ts";

export const ABSENT: FileState = { kind: "absent" };
/** After this many files the worker turns to its other work. */
const FILES_A_TURN = 500;
const COPIES_AT_ONCE = 8;
const MAX_HASHES = 100_000;
/** A file can turn into a link or a pipe between the look at it and the opening. */
const AS_IT_IS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export type States = Record<string, FileState>;

export interface Limits {
  readonly files: number;
  readonly fileMegabytes: number;
  readonly totalMegabytes: number;
}

interface File {
  readonly path: string;
  readonly stats: Stats;
}

export class StateReader {
  readonly #copies: Copies;
  /** By stamp, so that only a file that has changed is read again. */
  readonly #hashes = new Map<string, Promise<string>>();

  constructor(copies: Copies) {
    this.#copies = copies;
  }

  /** Where not all of the files fit, the earlier ones are kept. */
  async read(paths: Iterable<string>, limits: Limits): Promise<States> {
    const states: States = {};
    const files: File[] = [];
    const isPlain = plainDirectories();
    let [seen, bytes] = [0, 0];
    for (const path of paths) {
      if (++seen % FILES_A_TURN === 0) await new Promise(setImmediate);
      const stats = isPlain(dirname(path)) ? entryAt(path) : undefined;
      if (!stats?.isFile()) {
        states[path] = stateOfOther(path, stats);
      } else if (stats.size > limits.fileMegabytes * MEGABYTE) {
        states[path] = unkept(`is larger than ${limits.fileMegabytes} MB`, stats);
      } else if (bytes + stats.size > limits.totalMegabytes * MEGABYTE) {
        states[path] = unkept(`is beyond the ${limits.totalMegabytes} MB that one call may keep`, stats);
      } else {
        bytes += stats.size;
        files.push({ path, stats });
      }
    }
    return Object.assign(states, await this.#keepAll(files));
  }

  async #keepAll(files: readonly File[]): Promise<States> {
    const states: States = {};
    if (this.#hashes.size > MAX_HASHES) this.#hashes.clear();
    const known = await Promise.all(
      files.map(({ stats }) => this.#hashes.get(stampOf(stats))?.catch(() => undefined)),
    );
    this.#copies.record();
    const present = this.#copies.present(known.filter((hash) => hash !== undefined));
    const queue = files.entries();
    const work = async (): Promise<void> => {
      for (const [index, file] of queue) {
        try {
          const hash = present.has(known[index] ?? "") ? String(known[index]) : await this.#keep(file);
          states[file.path] = { kind: "file", mode: file.stats.mode & 0o7777, hash };
        } catch (error) {
          states[file.path] = unkept(`could not be copied (${messageOf(error)})`, file.stats);
        }
      }
    };
    await Promise.all(Array.from({ length: COPIES_AT_ONCE }, work));
    this.#copies.record();
    return states;
  }

  #keep({ path, stats }: File): Promise<string> {
    const hash = readFile(path, { flag: AS_IT_IS }).then((content) => this.#copies.add(content));
    if (Date.now() - stats.ctimeMs > CLOCK_GRAIN_MS) this.#hashes.set(stampOf(stats), hash);
    return hash;
  }
}

export function unkept(why: string, stats: Stats | undefined): FileState {
  return { kind: "unkept", why, stamp: stats ? stampOf(stats) : "" };
}

/** Returns a test of whether a path is a directory with no link in it or above it. It remembers its answers. */
export function plainDirectories(): (path: string) => boolean {
  const answers = new Map<string, boolean>();
  return function isPlain(path: string): boolean {
    const above = dirname(path);
    const answer =
      answers.get(path) ?? (above === path || (isPlain(above) && entryAt(path)?.isDirectory() === true));
    answers.set(path, answer);
    return answer;
  };
}

/** A device, a pipe or a socket holds nothing that could be lost. */
function stateOfOther(path: string, stats: Stats | undefined): FileState {
  if (stats?.isDirectory()) return { kind: "directory", mode: stats.mode & 0o7777 };
  if (stats?.isSymbolicLink()) return { kind: "link", to: readlinkSync(path) };
  return !stats && path.includes("\uFFFD") ? unkept("has a name that is not UTF-8", stats) : ABSENT;
}

function stampOf({ dev, ino, size, ctimeMs }: Stats): string {
  return `${dev}:${ino}:${size}:${ctimeMs}`;
}
