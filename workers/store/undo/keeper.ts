// Keeps copies before a call runs, and records afterwards what it changed.
import { messageOf } from "../../../shared/errors.ts";
import type { CallFacts, Retention, Scope, Trouble } from "../../../shared/undo.ts";
import { COPY_GONE } from "../schema.ts";
import { changesOf } from "./changes.ts";
import type { Copies } from "./copies.ts";
import type { Journal, OpenCall } from "./journal.ts";
import type { Snapshots } from "./snapshot.ts";

export class Keeper {
  readonly #journal: Journal;
  readonly #snapshots: Snapshots;
  readonly #copies: Copies;

  constructor(journal: Journal, snapshots: Snapshots, copies: Copies) {
    this.#journal = journal;
    this.#snapshots = snapshots;
    this.#copies = copies;
  }

  begin({
    since,
    ...call
  }: CallFacts & { scope: Scope; retention: Retention; since?: number }): Promise<Trouble | undefined> {
    return againIfRaced(async () => {
      const at = Date.now();
      const { states, heads, complete, trouble } = await this.#snapshots.take(
        call.scope,
        call.retention,
        since,
      );
      await this.#journal.put({ ...call, at, before: { states, heads, complete } });
      return trouble;
    });
  }

  end(id: string, waiting: readonly string[] = []): Promise<boolean> {
    return againIfRaced(async () => {
      const [call] = this.#open([id]);
      if (!call) return false;
      // A call that does not name its writes may have changed an ignored file that the next one names.
      const others = call.scope.sweep
        ? this.#open(waiting)
            .filter(({ at }) => at >= call.at)
            .map(({ before }) => before.states)
        : [];
      const before = { ...call.before, states: Object.assign({}, ...others, call.before.states) };
      const changes = await changesOf({ ...call, before }, this.#snapshots, this.#journal);
      if (changes.length === 0) this.#journal.forget(id);
      else await this.#journal.put({ id, label: call.label, cwd: call.cwd, at: Date.now(), changes });
      // What cannot be removed now is tried again after a later call.
      this.#copies.tidy(call.retention).catch(() => {});
      return changes.length > 0;
    });
  }

  async endAbandoned(): Promise<void> {
    for (const id of this.#journal.abandoned()) await this.end(id);
  }

  #open(ids: readonly string[]): OpenCall[] {
    return ids.map((id) => this.#journal.get(id)).filter((call) => call !== undefined && "before" in call);
  }
}

/** Another omp may remove an old copy between this one's finding it and relying on it. It is then made anew. */
function againIfRaced<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => (messageOf(error) === COPY_GONE ? work() : Promise.reject(error)));
}
