// The SQLite file, which several omp processes share.
import { Database, SQLiteError } from "bun:sqlite";
import { chmodSync, existsSync, mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { SCHEMA_VERSION, schemaOf } from "../../shared/store-file.ts";
import { SCHEMA } from "./schema.ts";

const BUSY_TIMEOUT_MS = 400;
/** `busy_timeout` does not cover the switch to WAL, on which processes that create the file together collide. */
const ATTEMPTS = 4;

export class StoreDatabase {
  readonly #path: string;
  readonly #onSetAside: (path: string) => void;
  #open: { readonly database: Database; readonly inode: bigint | undefined } | undefined;
  /** Tells this connection from every other. */
  #connectionId = "";
  #lastSync: Promise<unknown> = Promise.resolve();
  /** It has not begun yet. */
  #nextSync: Promise<void> | undefined;

  constructor(path: string, onSetAside: (path: string) => void) {
    this.#path = path;
    this.#onSetAside = onSetAside;
  }

  /** Runs `work`, which must be safe to repeat. After any failure, the file is opened afresh. */
  use<Result>(work: (database: Database) => Result): Result {
    for (let attempt = 1; ; attempt++) {
      try {
        return work(this.#ready());
      } catch (error) {
        const code = (error instanceof SQLiteError && error.code) || "";
        const corrupt = /^SQLITE_(CORRUPT|NOTADB)/.test(code);
        try {
          // Before closing, which would fold the write-ahead log into the damaged file and delete it.
          if (corrupt) this.#setAside();
        } finally {
          this.#close();
        }
        if (attempt === ATTEMPTS || !(corrupt || code.startsWith("SQLITE_BUSY"))) throw error;
        Bun.sleepSync(10 * attempt);
      }
    }
  }

  /** Does not wait for the disk. What it writes outlasts a crash of omp, and after `synced` a power cut too. */
  useUnsynced<Result>(work: (database: Database) => Result): Result {
    return this.use((database) => {
      // If `work` fails, the next connection starts at FULL.
      database.run("PRAGMA synchronous = NORMAL");
      const result = work(database);
      database.run("PRAGMA synchronous = FULL");
      return result;
    });
  }

  /** Resolves when all earlier writes are on disk. Callers share one wait, and the worker goes on meanwhile. */
  synced(): Promise<void> {
    this.#nextSync ??= this.#lastSync.then(() => {
      this.#nextSync = undefined;
      return this.#syncLog();
    });
    this.#lastSync = this.#nextSync.catch(() => {});
    return this.#nextSync;
  }

  /** Changes whenever any process has written. */
  version(): string {
    return this.use((database) => {
      const counters = database
        .query("SELECT data_version, total_changes() FROM pragma_data_version")
        .values();
      return `${this.#connectionId}:${counters}`;
    });
  }

  /** SQLite holds no lock on the log, so closing it here releases none. With no log, SQLite has synced by itself. */
  async #syncLog(): Promise<void> {
    const log = `${this.#path}-wal`;
    if (!existsSync(log)) return;
    const file = await open(log, "r+");
    await file.datasync().finally(() => file.close());
  }

  #ready(): Database {
    // Another process may have set the file aside, or the user may have removed it.
    if (this.#open?.inode !== this.#inode()) this.#close();
    const database = this.#open?.database ?? this.#connect();
    if (schemaOf(database) < SCHEMA_VERSION) {
      database.run("PRAGMA journal_mode = WAL");
      database.run(SCHEMA);
    }
    return database;
  }

  #connect(): Database {
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    // SQLite would create it readable by all. Its side files take the mode of this one.
    if (!existsSync(this.#path)) writeFileSync(this.#path, "", { flag: "a", mode: 0o600 });
    const { mode } = statSync(this.#path);
    if (mode & 0o077) chmodSync(this.#path, mode & 0o700);

    const inode = this.#inode();
    const database = new Database(this.#path, { strict: true });
    this.#open = { database, inode };
    this.#connectionId = crypto.randomUUID();
    database.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    database.run("PRAGMA synchronous = FULL");
    return database;
  }

  #setAside(): void {
    if (!this.#open || this.#open.inode !== this.#inode()) return;
    const aside = `${this.#path}.corrupt-${Date.now()}-${process.pid}`;
    // The main file goes last, so that a new store never meets the old side files.
    for (const suffix of ["-wal", "-shm", ""]) {
      if (existsSync(this.#path + suffix)) renameSync(this.#path + suffix, aside + suffix);
    }
    this.#onSetAside(aside);
  }

  #close(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }

  #inode(): bigint | undefined {
    return statSync(this.#path, { bigint: true, throwIfNoEntry: false })?.ino;
  }
}
