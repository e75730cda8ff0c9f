// Replaces the secrets in a text with placeholders.
import { type Finding, findSecretsInSteps } from "../../shared/secrets/find.ts";
import { type Held, secretsOfFileInSteps, secretsOfVariable } from "../../shared/secrets/held.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import type { Span } from "../../shared/secrets/span.ts";
import { committedAmong } from "../workspace/git-additions.ts";
import { collectInTurns, filterInTurns, isTurnOver, makeWay, nextTurn } from "../workspace/turns.ts";
import { type IsPublic, SecretFiles } from "./secret-files.ts";
import type { Vault } from "./vault.ts";

/** So many characters are searched at once. It bounds the steps that go over all of them. */
const SLICE = 256 * 1024;
/** So many are replaced at once, which is one step. */
const PIECE = 16 * 1024;
/** More than the longest secret, so that each lies whole within some slice. */
const OVERLAP = 8 * 1024;
/** Beyond this, a result is no fixture. */
const MOST_DOUBTS = 200;

export interface Occasion {
  /** The root of the calling agent's project. */
  readonly project: string;
  /** In milliseconds since the epoch. Hiding throws when it passes. */
  readonly deadline: number;
  /** The text of files that hold no secret, by the user's word. What looks like one in them is left as it is. */
  readonly publicText?: string;
}

export class Hider {
  readonly vault: Vault;
  readonly #files: SecretFiles;
  /** Kept until it is learnt, so that a failure loses nothing. */
  #unlearnt: Held[];
  /** Doubtful values that turned out to be in the repository for all to read. */
  readonly #committed = new Set<string>();
  #learning: Promise<unknown> = Promise.resolve();

  constructor(vault: Vault, home: string, environment: Readonly<Record<string, string | undefined>>) {
    this.vault = vault;
    this.#files = new SecretFiles(home);
    this.#unlearnt = Object.entries(environment).flatMap(([name, value = ""]) =>
      secretsOfVariable(name, value),
    );
  }

  /** Learns what the environment and the secret files hold now. Callers take turns, so that none goes on too early. */
  refresh(project: string, isPublic: IsPublic = () => false): Promise<void> {
    const learnt = this.#learning.then(async () => {
      const texts = await this.#files.changed(project, isPublic);
      for (const text of texts) {
        for (const step of secretsOfFileInSteps(text)) {
          if (isTurnOver()) await nextTurn();
          for (const held of step) this.#unlearnt.push(held);
        }
      }
      await this.#learn(this.#unlearnt, project, Infinity);
      this.#unlearnt = [];
    });
    this.#learning = learnt.catch(() => undefined);
    return learnt;
  }

  async hide(text: string, { project, deadline, publicText = "" }: Occasion): Promise<string> {
    const shown = new Set<string>();
    for (let start = 0; start < publicText.length; start += SLICE) {
      for (const { value } of await findInSlice(publicText, start, deadline)) shown.add(value);
    }
    // All is learnt first, since a value can turn up bare before the place that gives it away.
    const foundByPiece: Span[][] = [];
    for (let start = 0; start < text.length; start += SLICE) {
      const findings = await findInSlice(text, start, deadline);
      const unshown = await filterInTurns(findings, ({ value }) => !shown.has(value));
      for (const secret of await this.#learn(unshown, project, deadline)) {
        const piece = Math.floor(secret.at / PIECE);
        foundByPiece[piece] ??= [];
        foundByPiece[piece].push(secret);
      }
    }
    return this.#replace(text, foundByPiece, deadline);
  }

  /** Replaces what was found by its place, and every known value. */
  async #replace(text: string, foundByPiece: readonly Span[][], deadline: number): Promise<string> {
    let hidden = "";
    let copied = 0;
    let isChanged = false;
    for (let start = 0; start < text.length; start += PIECE) {
      await makeWayUntil(deadline);
      const search = this.vault.findInSteps(text.slice(start, start + PIECE + OVERLAP));
      const known = await beginningIn(search, { from: start, start, end: start + PIECE }, deadline);
      const spans = [...known, ...(foundByPiece[start / PIECE] ?? [])];
      const end = spans.reduce(
        (last, { at, value }) => Math.max(last, at + value.length),
        Math.max(start + PIECE, copied),
      );
      const rest = spans.map(({ at, value }) => ({
        at: Math.max(at - copied, 0),
        value: value.slice(Math.max(copied - at, 0)),
      }));
      hidden += this.vault.replace(
        text.slice(copied, end),
        rest.filter(({ value }) => value !== ""),
      );
      copied = end;
      isChanged ||= spans.length > 0;
    }
    return isChanged ? hidden : text;
  }

  /** Gives those that count as secrets. */
  async #learn<Found extends Held>(
    found: readonly Found[],
    project: string,
    deadline: number,
  ): Promise<Found[]> {
    const doubts = await collectInTurns(found, ({ value, isDoubtful }) =>
      isDoubtful && !this.vault.has(value) && !this.#committed.has(value) ? value : undefined,
    );
    const asked = doubts.size > MOST_DOUBTS ? [] : [...doubts];
    for (const value of await committedAmong(project, asked, (path) => !isSensitive(path)))
      this.#committed.add(value);
    const secrets = await filterInTurns(
      found,
      ({ value, isDoubtful }) => !isDoubtful || !this.#committed.has(value),
    );
    for (const { value } of secrets) {
      if (isTurnOver()) await makeWayUntil(deadline);
      this.vault.learn(value);
    }
    return secrets;
  }
}

/** The secrets that begin in the slice at `start`. */
function findInSlice(text: string, start: number, deadline: number): Promise<Finding[]> {
  const [from, end] = [Math.max(start - OVERLAP, 0), start + SLICE];
  return beginningIn(findSecretsInSteps(text.slice(from, end + OVERLAP)), { from, start, end }, deadline);
}

/** Runs a search of the text after `from`, and keeps what begins between `start` and `end`. */
async function beginningIn<Found extends Span>(
  search: Iterable<readonly Found[]>,
  { from, start, end }: Readonly<Record<"from" | "start" | "end", number>>,
  deadline: number,
): Promise<Found[]> {
  const kept: Found[] = [];
  for (const step of search) {
    if (isTurnOver()) await makeWayUntil(deadline);
    for (const found of step) {
      const at = from + found.at;
      if (at >= start && at < end) kept.push({ ...found, at });
    }
  }
  return kept;
}

/** Hiding runs on omp's main thread, so it makes way by the clock, however dense the text is. */
async function makeWayUntil(deadline: number): Promise<void> {
  await makeWay();
  if (Date.now() > deadline) throw new Error("it took too long");
}
