// Replaces the secrets in a text with placeholders.
import { setImmediate } from "node:timers/promises";
import { type Finding, findSecrets } from "../../shared/secrets/find.ts";
import { type Held, secretsOfFile, secretsOfVariable } from "../../shared/secrets/held.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import type { Span } from "../../shared/secrets/span.ts";
import { committedAmong } from "../workspace/git-additions.ts";
import { type IsPublic, SecretFiles } from "./secret-files.ts";
import type { Vault } from "./vault.ts";

/** It runs on omp's main thread, so it makes way after this many characters. */
const SLICE = 256 * 1024;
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
      this.#unlearnt = [...this.#unlearnt, ...texts.flatMap(secretsOfFile)];
      await this.#learn(this.#unlearnt, project);
      this.#unlearnt = [];
    });
    this.#learning = learnt.catch(() => undefined);
    return learnt;
  }

  async hide(text: string, { project, deadline, publicText = "" }: Occasion): Promise<string> {
    const shown = new Set(findSecrets(publicText).map(({ value }) => value));
    // All is learnt first, since a value can turn up bare before the place that gives it away.
    const found: Finding[][] = [];
    for await (const start of slices(text, deadline)) {
      const findings = around(text, start, findSecrets).filter(({ value }) => !shown.has(value));
      found.push(await this.#learn(findings, project));
    }
    let hidden = "";
    let copied = 0;
    let isChanged = false;
    for await (const start of slices(text, deadline)) {
      const known = around(text, start, (slice) => this.vault.find(slice));
      const spans = [...known, ...(found[start / SLICE] ?? [])];
      const end = spans.reduce(
        (last, { at, value }) => Math.max(last, at + value.length),
        Math.max(start + SLICE, copied),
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
  async #learn<Found extends Held>(found: readonly Found[], project: string): Promise<Found[]> {
    const doubts = found
      .filter(({ value, isDoubtful }) => isDoubtful && !this.vault.has(value) && !this.#committed.has(value))
      .map(({ value }) => value);
    const distinct = [...new Set(doubts)];
    const asked = distinct.length > MOST_DOUBTS ? [] : distinct;
    for (const value of await committedAmong(project, asked, (path) => !isSensitive(path)))
      this.#committed.add(value);
    const secrets = found.filter(({ value, isDoubtful }) => !isDoubtful || !this.#committed.has(value));
    for (const { value } of secrets) this.vault.learn(value);
    return secrets;
  }
}

async function* slices(text: string, deadline: number): AsyncGenerator<number> {
  for (let start = 0; start < text.length; start += SLICE) {
    if (start > 0) await setImmediate();
    if (Date.now() > deadline) throw new Error("it took too long");
    yield start;
  }
}

/** What `find` finds that begins in the slice at `start`. */
function around<Found extends Span>(text: string, start: number, find: (text: string) => Found[]): Found[] {
  const from = Math.max(start - OVERLAP, 0);
  return find(text.slice(from, start + SLICE + OVERLAP))
    .map((found) => ({ ...found, at: from + found.at }))
    .filter(({ at }) => at >= start && at < start + SLICE);
}
