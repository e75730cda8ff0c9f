// What the store holds of new code and its reviews. It holds digests and paths, and never the code.
import type { Database } from "bun:sqlite";
import type { Debt, Tips } from "./commits.ts";
import type { Place, Refusal } from "./protocol.ts";

export const REVIEW_TABLES = `
  CREATE TABLE IF NOT EXISTS reviewed (repository TEXT, key TEXT, PRIMARY KEY (repository, key)) STRICT, WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS refusals (
    repository TEXT NOT NULL,
    keys TEXT NOT NULL,
    verdict TEXT NOT NULL,
    by TEXT NOT NULL,
    reason TEXT NOT NULL,
    UNIQUE (repository, keys)
  ) STRICT;
  CREATE TABLE IF NOT EXISTS debts (
    repository TEXT,
    name TEXT,
    key TEXT,
    mark TEXT NOT NULL,
    base TEXT,
    PRIMARY KEY (repository, name, key, base)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS written (path TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS watches (id TEXT PRIMARY KEY, repository TEXT NOT NULL, watch TEXT NOT NULL) STRICT;`;

/** A call that may be committing, or writing outside git, and whose results are not recorded yet. */
export interface Watch {
  readonly id: string;
  readonly owner: string;
  readonly place: Place;
  readonly since: number;
  /** By checkout, from before the call. */
  readonly tips: Readonly<Record<string, Tips | undefined>>;
}

export interface Connection {
  use<Result>(work: (database: Database) => Result): Result;
}

export class Records {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  unreviewed(repository: string, keys: readonly string[]): Set<string> {
    const select = `SELECT value FROM json_each(?2)
      WHERE NOT EXISTS (SELECT 1 FROM reviewed WHERE repository = ?1 AND reviewed.key = value)`;
    const rows = this.#all<{ value: string }>(select, repository, JSON.stringify(keys));
    return new Set(rows.map(({ value }) => value));
  }

  /** A deny comes before an ask. */
  refusals(repository: string): (Refusal & { readonly keys: readonly string[] })[] {
    const select =
      "SELECT keys, verdict, by, reason FROM refusals WHERE repository = ? ORDER BY verdict DESC";
    return this.#all<Refusal & { keys: string }>(select, repository).map((row) => ({
      ...row,
      keys: JSON.parse(row.keys),
    }));
  }

  debts(repository: string): Debt[] {
    const select = `SELECT name, key, mark, base FROM debts
      WHERE repository = ?1 AND key NOT IN (SELECT key FROM reviewed WHERE repository = ?1)`;
    return this.#all<Debt>(select, repository);
  }

  /** The files beneath a directory that agents have written, and that no commit is known to hold. */
  written(directory: string): string[] {
    // "0" is the character after "/".
    const select = "SELECT path FROM written WHERE path > ?1 || '/' AND path < ?1 || '0'";
    return this.#all<{ path: string }>(select, directory).map(({ path }) => path);
  }

  watch(id: string): Watch | undefined {
    const [row] = this.#all<{ watch: string }>("SELECT watch FROM watches WHERE id = ?", id);
    return row && JSON.parse(row.watch);
  }

  /** Of one repository, or of all. */
  watches(repository?: string): Watch[] {
    const select = "SELECT watch FROM watches WHERE ?1 IS NULL OR repository = ?1";
    return this.#all<{ watch: string }>(select, repository ?? null).map(({ watch }) => JSON.parse(watch));
  }

  #all<Row>(select: string, ...values: (string | null)[]): Row[] {
    return this.#connection.use((database) => database.query<Row, (string | null)[]>(select).all(...values));
  }
}
