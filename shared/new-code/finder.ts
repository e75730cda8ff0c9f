// Answers the question: which unreviewed code with reach would this call run? It only reads.
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "../errors.ts";
import { statOf } from "../stat.ts";
import { blocksOf } from "./passages.ts";
import type { Excerpt, NewCode, Question } from "./protocol.ts";
import { Reader } from "./reader.ts";
import type { Records } from "./records.ts";
import { isCheckout, survey } from "./survey.ts";
import { afterWrites, type FilePassages, inRevisions } from "./upcoming.ts";
import { git } from "./versions.ts";

/** In characters. It leaves the judge room for the call itself. */
const LONGEST_EXCERPTS = 60_000;
const FILES_NAMED = 20;

type Found = FilePassages & { readonly upcoming: boolean };

export class Finder {
  readonly #records: Records;
  readonly #onTracked: (paths: readonly string[]) => void;
  readonly #reader = new Reader();

  /** `onTracked` is told of the written files that need not be on record any more. */
  constructor(records: Records, onTracked: (paths: readonly string[]) => void = () => {}) {
    this.#records = records;
    this.#onTracked = onTracked;
  }

  async find(question: Question): Promise<NewCode> {
    const { root, repository } = question.place;
    const found: Found[] = [];
    const doubts: string[] = [];
    try {
      const { runs } = question;
      const runsAll = typeof runs === "boolean" ? runs : await hasHook(question, runs.hooks);
      const { files, unforeseen } = await afterWrites(root, runsAll || runs === false ? question.writes : []);
      found.push(...files.map((file) => ({ ...file, upcoming: true })));
      if (runsAll) {
        doubts.push(...unforeseen.map((path) => `what will be in ${path} by then cannot be foreseen`));
        for (const file of await this.#existing(question)) found.push(file);
      }
    } catch (error) {
      doubts.push(messageOf(error));
    }

    const open = this.#records.unreviewed(repository, keysOf(found));
    const refusals = open.size > 0 ? this.#records.refusals(repository) : [];
    const refusal = refusals.find(({ keys }) => keys.every((key) => open.has(key)));
    // A deny ends the call, so only what it refused matters. Whoever is asked must see everything.
    const shown = refusal?.verdict === "deny" ? new Set(refusal.keys) : open;
    return { repository, keys: [...shown], doubts, refusal, ...excerptsOf(only(shown, found)) };
  }

  async #existing(question: Question): Promise<Found[]> {
    const { place, revisions } = question;
    const { files, debts, tracked } = await survey(question, this.#records);
    if (tracked.length > 0) this.#onTracked(tracked);
    const passages = await this.#reader.read(files);
    const brought = isCheckout(place.root) ? await inRevisions(place.root, revisions, debts) : [];
    // One file may have been compared with several earlier versions.
    const byPath = Map.groupBy(files.keys(), (index) => files[index]?.path ?? "");
    return [
      ...[...byPath].map(([path, all]) => ({
        path,
        passages: all.flatMap((at) => passages[at] ?? []),
        upcoming: false,
      })),
      ...brought.map((file) => ({ ...file, upcoming: true })),
    ];
  }
}

async function hasHook({ place, writes }: Question, names: readonly string[]): Promise<boolean> {
  for (const checkout of place.checkouts.filter(isCheckout)) {
    const printed = await git(checkout, ["rev-parse", "--git-path", "hooks"]);
    const hooks = names.map((name) => join(resolve(checkout, printed.toString().slice(0, -1)), name));
    if (hooks.some((hook) => statOf(hook) || writes.some(({ path }) => path === hook))) return true;
  }
  return false;
}

function keysOf(found: readonly Found[]): string[] {
  return found.flatMap(({ passages }) => passages.map(({ key }) => key));
}

/** The passages with these keys, each once. */
function only(keys: ReadonlySet<string>, found: readonly Found[]): Found[] {
  const left = new Set(keys);
  return found
    .map((file) => ({ ...file, passages: file.passages.filter(({ key }) => left.delete(key)) }))
    .filter(({ passages }) => passages.length > 0);
}

function excerptsOf(found: readonly Found[]): Pick<NewCode, "excerpts" | "isTooLong"> {
  const excerpts: Excerpt[] = [];
  let length = 0;
  for (const file of found) {
    const excerpt = excerptOf(file);
    excerpts.push(excerpt);
    length += JSON.stringify(excerpt).length;
    if (length <= LONGEST_EXCERPTS) continue;
    const named = found
      .slice(0, FILES_NAMED)
      .map((each) => excerptOf({ ...each, passages: each.passages.slice(0, 1) }));
    return { excerpts: named.map((each) => ({ ...each, blocks: [] })), isTooLong: true };
  }
  return { excerpts, isTooLong: false };
}

function excerptOf({ path, upcoming, passages }: Found): Excerpt {
  const notes = passages.map(({ note }) => note).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return {
    path,
    real: statOf(path) ? realpathSync(path) : path,
    upcoming,
    notes,
    blocks: blocksOf(passages),
  };
}
