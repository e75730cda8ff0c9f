// Tells a call that wiped out the person's own uncommitted work from one that edited, formatted or moved it.
import { dirname, relative } from "node:path";
import { outputRoot } from "../../../shared/build-output.ts";
import { runGit } from "../../../shared/git.ts";
import { entryAt } from "../../../shared/stat.ts";
import type { EndedCall } from "../../../shared/undo.ts";
import type { Copies } from "./copies.ts";

const MAX_FILES_COMPARED = 50;
const MAX_BYTES_COMPARED = 1024 * 1024;
const MAX_ORIGINS = 100_000;
const GIT_TIMEOUT_MS = 2000;

export class Losses {
  readonly #copies: Copies;
  /** For each content that a call left: the person's content that it grew from, or null if there was none. */
  readonly #origins = new Map<string, string | null>();

  constructor(copies: Copies) {
    this.#copies = copies;
  }

  /** To be called for each call, in the order in which they end. */
  async of({ changes, cwd }: EndedCall): Promise<string[]> {
    const hashes = (side: "before" | "after"): Set<string> =>
      new Set(changes.flatMap(({ [side]: state }) => (state.kind === "file" ? state.hash : [])));
    const [had, has] = [hashes("before"), hashes("after")];
    const suspects: [path: string, origin: string, before: string, after: string | undefined][] = [];
    if (this.#origins.size > MAX_ORIGINS) this.#origins.clear();
    for (const { path, before, after } of changes) {
      const origin = before.kind === "file" ? this.#originOf(before.hash) : null;
      const left = after.kind === "file" ? after.hash : undefined;
      if (left && !had.has(left) && !this.#origins.has(left)) this.#origins.set(left, origin);
      const isReplaced = before.kind === "file" && !has.has(before.hash) && after.kind !== "unkept";
      if (origin && isReplaced && !outputRoot(relative(cwd, path)))
        suspects.push([path, origin, before.hash, left]);
    }
    const lost: string[] = [];
    for (const suspect of suspects.slice(0, MAX_FILES_COMPARED))
      if (await this.#isWiped(...suspect)) lost.push(suspect[0]);
    return lost;
  }

  #originOf(hash: string): string | null {
    const origin = this.#origins.get(hash);
    return origin === undefined ? hash : origin;
  }

  /** Whether most of the words that the person wrote, and that no commit holds, are gone. */
  async #isWiped(path: string, origin: string, before: string, after: string | undefined): Promise<boolean> {
    const wordsOf = async (hash?: string) => wordsIn(hash ? await this.#copies.read(hash) : undefined);
    const theirs = (await wordsOf(origin)).intersection(await wordsOf(before));
    const left = await wordsOf(after);
    if (theirs.isSubsetOf(left)) return false;
    const uncommitted = theirs.difference(wordsIn(await committedContent(path)));
    return uncommitted.difference(left).size > uncommitted.size / 2;
  }
}

function wordsIn(content: Buffer | undefined): Set<string> {
  return new Set(content?.toString("utf8", 0, MAX_BYTES_COMPARED).match(/[\p{L}\p{N}_]+/gu));
}

/** As the last commit holds it. The call may have removed the file's directory. */
async function committedContent(path: string): Promise<Buffer | undefined> {
  let cwd = dirname(path);
  while (!entryAt(cwd)?.isDirectory()) cwd = dirname(cwd);
  return runGit(["cat-file", "blob", `HEAD:./${relative(cwd, path)}`], { cwd, timeoutMs: GIT_TIMEOUT_MS });
}
