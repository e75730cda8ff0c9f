// Remembers answers that git takes from its own files alone, for as long as those files stay as they are.
import type { Stats } from "node:fs";
import { join, resolve } from "node:path";
import { CLOCK_GRAIN_MS, stampText } from "./stamp.ts";
import { bytesOf, entriesOf, statOf } from "./stat.ts";

export const INDEX = ["index"];
/** All that says which commits there are, and what they are called. */
export const REFERENCES = "HEAD refs packed-refs reftable shallow info/grafts config config.worktree".split(
  " ",
);

/** To look at more would take as long as git does. */
const MOST_ENTRIES = 500;
const MOST_BYTES = 1024 * 1024;
const MOST_ANSWERS = 64;

export class GitMemo<Answer> {
  readonly #sources: readonly string[];
  readonly #known = new Map<string, { readonly mark: string; readonly answer: Answer }>();

  /** `sources` names the files and directories of `.git` on which the answers depend. */
  constructor(sources: readonly string[]) {
    this.#sources = sources;
  }

  /** An answer of undefined is a failure, and is not kept. */
  async get<Given extends Answer | undefined>(
    root: string,
    question: string,
    ask: () => Promise<Given>,
  ): Promise<Answer | Given> {
    const key = `${root}\0${question}`;
    const mark = markOf(root, this.#sources);
    const known = this.#known.get(key);
    if (known && known.mark === mark) return known.answer;
    const answer = await ask();
    if (this.#known.size >= MOST_ANSWERS) this.#known.clear();
    if (mark !== undefined && answer !== undefined) this.#known.set(key, { mark, answer });
    return answer;
  }
}

/** Where git keeps the files of the checkout at `root`, and those that all worktrees share. */
export function gitDirectoriesOf(root: string): { readonly own: string; readonly common: string } {
  const dotGit = join(root, ".git");
  const own = resolve(root, gitField(dotGit, "gitdir: ") ?? dotGit);
  return { own, common: resolve(own, gitField(`${own}/commondir`, "") ?? ".") };
}

/** What follows the prefix in one of git's files of a single line. */
export function gitField(path: string, prefix: string): string | undefined {
  const text = bytesOf(path, MOST_BYTES)?.toString();
  return text?.startsWith(prefix) ? text.slice(prefix.length).trim() : undefined;
}

/** Changes whenever one of the sources does. Undefined where that cannot be promised. */
function markOf(root: string, sources: readonly string[]): string | undefined {
  const { own, common } = gitDirectoriesOf(root);
  // Without these, git would answer for a repository further up.
  if (![`${own}/HEAD`, `${common}/objects`, `${common}/refs`].every(statOf)) return undefined;
  const paths = [...new Set([own, common])].flatMap((git) => sources.map((name) => `${git}/${name}`));
  let mark = "";
  for (const path of paths) {
    const entry = statOf(path);
    if (!entry) continue;
    const names = entry.isDirectory() ? entriesOf(path) : [];
    const content = freshContent(path, entry);
    if (content === undefined || paths.length + names.length > MOST_ENTRIES) return undefined;
    paths.push(...names.map(({ name }) => `${path}/${name}`));
    mark += `${path} ${stampText(entry)} ${content}\n`;
  }
  return mark;
}

/** Just after a change, a second one may leave the same time. Until it cannot, a digest of the content counts too. */
function freshContent(path: string, entry: Stats): string | undefined {
  if (!entry.isFile() || Date.now() - entry.ctimeMs > CLOCK_GRAIN_MS) return "";
  const bytes = bytesOf(path, MOST_BYTES, entry);
  return bytes && Bun.SHA256.hash(bytes, "hex");
}
