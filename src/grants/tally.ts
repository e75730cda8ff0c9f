// Counts which grants would have saved judge calls and asks. The work waits until the verdict has been given.
import { waitAtMost } from "../../shared/delay.ts";
import type { Suggestion, Tally } from "../../shared/store.ts";
import type { Action } from "../action/action.ts";
import type { Store } from "../bus/store.ts";
import type { Decision } from "../gate/ports.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { savingScopes, scopesTouched } from "./offers.ts";
import { grantFor, type Scope } from "./scope.ts";

const DELAY_MS = 500;
const STOP_MS = 400;

type Outcome = Pick<Decision, "assessment" | "judgement" | "asked" | "answer" | "final">;

export class Tallies {
  readonly #store: Store;
  readonly #workspace: Workspace;
  readonly #waiting: Outcome[] = [];
  #timer: Timer | undefined;
  #written: Promise<unknown> = Promise.resolve();

  constructor(store: Store, workspace: Workspace) {
    this.#store = store;
    this.#workspace = workspace;
  }

  note(outcome: Outcome): void {
    if (!outcome.judgement && !outcome.answer) return;
    this.#waiting.push(outcome);
    this.#timer ??= setTimeout(() => this.flush(), DELAY_MS).unref();
  }

  /** It never rejects: the store reports its own trouble. */
  flush(): Promise<unknown> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const outcomes = this.#waiting.splice(0);
    this.#written = this.#written.then(() => this.#write(outcomes)).catch(() => undefined);
    return this.#written;
  }

  /** For shutdown, which omp gives two seconds, most of them for the audit log. */
  stop(): Promise<unknown> {
    return waitAtMost(STOP_MS, this.flush());
  }

  async suggestions(repository: string): Promise<Suggestion[]> {
    await this.flush();
    return this.#store.write("suggestions", repository);
  }

  async #write(outcomes: readonly Outcome[]): Promise<void> {
    const tallies: Tally[] = [];
    for (const outcome of outcomes) {
      tallies.push(...talliesOf(outcome, this.#workspace));
      // A swarm's burst must not hold up the next verdict.
      await new Promise(setImmediate);
    }
    if (tallies.length > 0) await this.#store.write("tally", tallies);
  }
}

function talliesOf({ assessment, judgement, asked, answer, final }: Outcome, workspace: Workspace): Tally[] {
  if (!assessment) return [];
  const { action, uncovered = action, irreversible, code } = assessment;
  if (answer?.kind === "declined" || (judgement?.verdict === "deny" && !judgement.failed))
    return scopesTouched(action).map((scope) => ({
      ...rowFor(scope, action),
      scope: null,
      judged: 0,
      asked: 0,
    }));
  // No grant passes what a rule has asked about, what cannot be undone, or new code.
  const isByRule = asked !== undefined && asked.stage !== "judge" && asked.stage !== "triage";
  if (final.verdict !== "allow" || isByRule || irreversible || code) return [];
  const counts = { judged: judgement ? 1 : 0, asked: answer ? 1 : 0 };
  return savingScopes(uncovered, workspace).map((scope) => ({ ...rowFor(scope, action), ...counts }));
}

function rowFor(scope: Scope, { layout }: Action): Pick<Tally, "key" | "repository" | "scope"> {
  const { key, repository, leadingWords } = grantFor(scope, layout.repository);
  return { key, repository, scope: leadingWords };
}
