// The calls. While one runs, its row holds all that it may change; once it has ended, what it did change.
import type { CallFacts, Change, EndedCall, FileState, Retention, Scope } from "../../../shared/undo.ts";
import type { StoreDatabase } from "../database.ts";
import { isGone, OWNER } from "../retention.ts";
import type { Snapshot } from "./snapshot.ts";

const PAGE_ROWS = 50;

export interface OpenCall extends CallFacts {
  readonly at: number;
  readonly scope: Scope;
  readonly retention: Retention;
  readonly before: Snapshot;
}

export type Call = OpenCall | EndedCall;

interface Row extends CallFacts {
  readonly owner: string | null;
  readonly at: number;
  readonly files: string;
}

export class Journal {
  readonly #store: StoreDatabase;

  constructor(store: StoreDatabase) {
    this.#store = store;
  }

  /** Replaces the call's row. Rejects when one of its copies has just been removed. */
  async put(call: Call): Promise<void> {
    const { id, label, cwd, at, ...rest } = call;
    const states = "changes" in call ? call.changes.flatMap(statesOf) : Object.values(call.before.states);
    const copies = [...new Set(states.flatMap((state) => (state.kind === "file" ? state.hash : [])))];
    const owner = "changes" in call ? null : OWNER;
    const row = { id, label, cwd, at, owner, files: JSON.stringify({ copies, ...rest }) };
    const replace = "REPLACE INTO calls VALUES ($id, $label, $cwd, $owner, $at, $files)";
    this.#store.useUnsynced((database) => database.query(replace).run(row));
    await this.#store.synced();
  }

  /** A call that has ended stays. A row that a power cut brings back is ended by the next omp. */
  forget(id: string): void {
    const remove = "DELETE FROM calls WHERE id = ? AND owner IS NOT NULL";
    this.#store.useUnsynced((database) => database.query(remove).run(id));
  }

  get(id: string): Call | undefined {
    return this.#select("id = ?", id).map(callOf)[0];
  }

  /** The changes of the calls that have ended since then, in order. */
  changesSince(at: number): Change[] {
    const calls = this.#select("at >= ? AND owner IS NULL ORDER BY at, rowid", at).map(callOf);
    return calls.flatMap((call) => ("changes" in call ? call.changes : []));
  }

  /** The calls whose omp has gone without ending them. */
  abandoned(): string[] {
    const select = "SELECT id, owner, at FROM calls WHERE owner IS NOT NULL";
    const rows = this.#store.use((database) => database.query<Row, []>(select).all());
    return rows.flatMap(({ id, owner, at }) => (isGone(String(owner), at) ? id : []));
  }

  /** The calls that may have to do with a path, the newest first. */
  async *newestFirst(path = "/"): AsyncGenerator<Call> {
    const text = JSON.stringify(path).slice(0, -1);
    for (let offset = 0; ; offset += PAGE_ROWS) {
      const rows = this.#select(
        "instr(files, ?) ORDER BY at DESC, rowid DESC LIMIT ? OFFSET ?",
        text,
        PAGE_ROWS,
        offset,
      );
      if (rows.length === 0) return;
      yield* rows.map(callOf);
      await new Promise(setImmediate);
    }
  }

  #select(where: string, ...values: (string | number)[]): Row[] {
    const select = `SELECT * FROM calls WHERE ${where}`;
    return this.#store.use((database) => database.query<Row, (string | number)[]>(select).all(...values));
  }
}

function callOf({ id, label, cwd, at, files }: Row): Call {
  const { copies: _, ...rest } = JSON.parse(files);
  return { id, label, cwd, at, ...rest };
}

function statesOf({ before, after }: Change): FileState[] {
  return [before, after];
}
