// Which files hold bytes that the agent has read or written. Each fact holds for one session and one content.
import type { Stats } from "node:fs";
import { basename } from "node:path";
import { isCacheName } from "../../shared/build-output.ts";
import { lineage } from "../../shared/lineage.ts";
import { CLOCK_GRAIN_MS, CLOCK_LAG_MS, stampText } from "../../shared/stamp.ts";
import { bytesOf, entryAt } from "../../shared/stat.ts";
import { entriesBeneath, walk } from "./tree.ts";

/** Past this the oldest fact is forgotten, which only makes a call need a judge. */
const MAX_FACTS = 20_000;
/** A larger file is known by its stamp alone. */
const MAX_READ_BYTES = 128 * 1024;
/** How many files are looked at before and after a command. */
const MAX_WATCHED = 500;
/** The longer a command runs, the likelier it is that a change is the person's. */
const MAX_WATCH_MS = 5 * 60_000;
/** What formatters add and take away. */
const LAYOUT = /[\s;,'"`()]/g;

/**
 * `made`: the agent created the file, and nobody else has changed it. `seen`: it has read or written all of it.
 * `editOf`: it has only edited the content that has this id in git, which may or may not hold it.
 */
export type Standing = "made" | "seen" | { readonly editOf: string };

interface Fact {
  readonly session: string;
  readonly standing: Standing;
  readonly stamp: string;
  /** The stamp was taken so soon after a change that a second one might not move it. */
  readonly isFresh: boolean;
  readonly hash?: number | bigint;
  /** A hash of the text without its layout. */
  readonly gist?: number | bigint;
  /** A command left it in a directory of the agent's, and may write it again. */
  readonly isGenerated?: boolean;
}

export class KnownContent {
  /** Oldest first. */
  readonly #facts = new Map<string, Fact>();
  /** The newest paths that the agent wrote by name. */
  readonly #written = new Set<string>();

  standingOf(path: string, session: string): Standing | undefined {
    const fact = this.#facts.get(path);
    const entry = fact?.session === session ? entryAt(path) : undefined;
    if (!fact || !entry) return undefined;
    const isSame = fact.stamp === stampOf(entry);
    if (fact.hash === undefined) return isSame ? fact.standing : undefined;
    if (isSame && !fact.isFresh) return fact.standing;
    const bytes = smallContent(path, entry);
    return bytes && Bun.hash(bytes) === fact.hash ? fact.standing : undefined;
  }

  /** Whether the agent made the path, or a directory above it. Such a directory may since hold anything. */
  liesInMade(path: string, session: string): boolean {
    return lineage(path).some((above) => this.standingOf(above, session) === "made");
  }

  /** Whether the agent made the path and, apart from caches, everything in it. */
  async madeAll(path: string, session: string): Promise<boolean> {
    const isMade = (file: string): boolean => this.standingOf(file, session) === "made";
    const entry = entryAt(path);
    if (entry && !entry.isDirectory()) return isMade(path);
    if (!this.liesInMade(path, session)) return false;
    const others = await walk(path, (file, found) => isFile(file, found) && !isMade(file));
    return others?.length === 0;
  }

  /** What the file will stand as once the agent has edited it. */
  standingAfterEdit(path: string, session: string): Standing | undefined {
    const standing = this.standingOf(path, session);
    const bytes = standing ? undefined : smallContent(path, entryAt(path));
    if (!bytes) return standing;
    return {
      editOf: new Bun.CryptoHasher("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex"),
    };
  }

  noteWritten(path: string, session: string, standing: Standing): void {
    this.#note(path, session, standing);
    renew(this.#written, path, MAX_WATCHED / 2).add(path);
  }

  /** The file counts as read if the agent was shown every line of it, in order. */
  noteShown(path: string, session: string, shown: string): void {
    const entry = entryAt(path);
    const bytes = smallContent(path, entry);
    if (!bytes || typeof this.standingOf(path, session) === "string") return;
    let at = 0;
    for (const line of bytes.toString().split("\n")) {
      const text = line.trim();
      at = shown.indexOf(text, at);
      if (at === -1) return;
      at += text.length;
    }
    this.#note(path, session, "seen");
  }

  /**
   * For a command that may write files without naming them. The function that is returned, called when it has ended,
   * notes what it generated in the agent's own directories, and which of the agent's files it only laid out anew.
   */
  watch(session: string): () => void {
    const startedAt = Date.now();
    const paths = [...this.#written].filter((path) => this.#facts.get(path)?.session === session).reverse();
    const directories = paths.filter(
      (path) => entryAt(path)?.isDirectory() && this.standingOf(path, session) === "made",
    );
    const list = (): string[] =>
      Iterator.from(directories)
        .flatMap((directory) => entriesBeneath(directory))
        .take(MAX_WATCHED)
        .flatMap(([path, entry]) => (isFile(path, entry) ? [path] : []))
        .toArray();
    const before = new Map([...new Set([...paths, ...list()])].map((path) => [path, stampAt(path)]));

    return () => {
      if (Date.now() - startedAt > MAX_WATCH_MS) return;
      for (const path of new Set([...before.keys(), ...list()])) {
        const entry = entryAt(path);
        if (!entry || stampOf(entry) === before.get(path)) continue;
        const fact = this.#facts.get(path);
        const held = fact?.session === session && fact.stamp === before.get(path) ? fact : undefined;
        // A file that was moved in is older than the command.
        const isNew = !before.has(path) && entry.birthtimeMs > startedAt - CLOCK_LAG_MS;
        if (isNew || held?.isGenerated) this.#note(path, session, "made", true);
        else if (held?.gist !== undefined && held.gist === gistOf(smallContent(path, entry)))
          this.#note(path, session, held.standing);
      }
    };
  }

  #note(path: string, session: string, standing: Standing, isGenerated = false): void {
    const entry = entryAt(path);
    if (!entry) return;
    const bytes = isGenerated ? undefined : smallContent(path, entry);
    renew(this.#facts, path, MAX_FACTS).set(path, {
      session,
      standing,
      isGenerated,
      stamp: stampOf(entry),
      isFresh: Date.now() - entry.ctimeMs < CLOCK_GRAIN_MS,
      hash: bytes && Bun.hash(bytes),
      gist: gistOf(bytes),
    });
  }
}

/** Changes whenever the content of a file does. A directory keeps its own, whatever is put in it. */
export function stampAt(path: string): string | undefined {
  const entry = entryAt(path);
  return entry && stampOf(entry);
}

function stampOf(entry: Stats): string {
  return entry.isDirectory() ? `${entry.ino} ${entry.birthtimeMs}` : stampText(entry);
}

function isFile(path: string, entry: { isDirectory(): boolean }): boolean {
  return !entry.isDirectory() && !isCacheName(basename(path));
}

function smallContent(path: string, entry: Stats | undefined): Buffer | undefined {
  // Files of /proc have no size, and reading one may never end.
  return entry?.size ? bytesOf(path, MAX_READ_BYTES, entry) : undefined;
}

function gistOf(bytes: Buffer | undefined): number | bigint | undefined {
  return bytes && Bun.hash(bytes.toString("latin1").replace(LAYOUT, ""));
}

/** Makes room for `key` as the newest member. */
function renew<Members extends Set<string> | Map<string, Fact>>(
  members: Members,
  key: string,
  limit: number,
): Members {
  members.delete(key);
  if (members.size >= limit) members.delete(members.keys().next().value ?? key);
  return members;
}
