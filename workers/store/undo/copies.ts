// The kept contents: one file for each, found by its hash.
// A copy is on disk before its row exists, and its row is gone before it is removed. No name is used twice, so an
// omp that removes a content cannot harm another that keeps it at the same moment.
import { existsSync, mkdirSync } from "node:fs";
import { open, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { CopyTotals, Retention } from "../../../shared/undo.ts";
import type { StoreDatabase } from "../database.ts";

export const MEGABYTE = 1024 * 1024;
const HOUR_MS = 3_600_000;
/** A file takes whole blocks of the disk. */
const BLOCK_BYTES = 4096;
/** Room is made this far below the limit, so that it need not be made after every call. */
const HEADROOM = 0.05;

interface Row {
  readonly hash: string;
  readonly name: string;
  readonly size: number;
}

export class Copies {
  readonly #store: StoreDatabase;
  readonly #directory: string;
  /** On disk, and not yet in the table. */
  readonly #written = new Map<string, Row>();
  readonly #writing = new Map<string, Promise<void>>();
  #bytesSinceTidy = 0;
  #tidiedAt = 0;

  constructor(store: StoreDatabase, directory: string) {
    this.#store = store;
    this.#directory = directory;
  }

  /** Those of the hashes whose copy is there. */
  present(hashes: readonly string[]): Set<string> {
    const rows = hashes.length === 0 ? [] : this.#rows(hashes);
    return new Set(rows.flatMap(({ hash, name }) => (existsSync(this.#pathOf(name)) ? hash : [])));
  }

  /** Resolves to the content's hash. The copy only counts after `record`. */
  async add(content: Uint8Array): Promise<string> {
    const hash = await hashOf(content);
    if (!this.#writing.has(hash) && !this.#written.has(hash) && this.present([hash]).size === 0) {
      const write = this.#write(hash, content).finally(() => this.#writing.delete(hash));
      this.#writing.set(hash, write);
    }
    await this.#writing.get(hash);
    return hash;
  }

  record(): void {
    if (this.#written.size === 0) return;
    const upsert = `INSERT INTO copies SELECT value ->> 'hash', value ->> 'name', value ->> 'size', ?
      FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET name = excluded.name`;
    const rows = JSON.stringify([...this.#written.values()]);
    this.#store.use((database) => database.query(upsert).run(Date.now(), rows));
    this.#written.clear();
  }

  /** Rejects when the copy is gone or damaged. */
  async read(hash: string): Promise<Buffer> {
    const [row] = this.#rows([hash]);
    const content = row && (await readFile(this.#pathOf(row.name)).catch(() => undefined));
    if (!content) throw new Error("the copy is gone");
    if ((await hashOf(content)) !== hash) throw new Error("the copy is damaged");
    return content;
  }

  totals(): CopyTotals {
    const select = "SELECT count(*), total(size) FROM copies";
    const [count, bytes] = this.#store.use((database) => database.query(select).values()).flat();
    return { count: Number(count), bytes: Number(bytes) };
  }

  /** Removes the oldest copies, and with them their calls, if it is time to. */
  async tidy({ days, megabytes }: Retention): Promise<void> {
    const now = Date.now();
    const isDue = now - this.#tidiedAt > HOUR_MS;
    if (!isDue && this.#bytesSinceTidy < megabytes * MEGABYTE * HEADROOM) return;
    if (isDue) this.#tidiedAt = now;
    this.#bytesSinceTidy = 0;

    const expired = now - days * 24 * HOUR_MS;
    const room = megabytes * MEGABYTE * (1 - HEADROOM);
    const overflow = `SELECT max(usedAt) FROM (SELECT usedAt, sum(size) OVER (ORDER BY usedAt DESC) AS bytes FROM copies)
      WHERE bytes > ?`;
    // What a running call relies on stays, whatever room it takes.
    const remove = `DELETE FROM copies WHERE usedAt <= $cutoff
      AND usedAt < (SELECT coalesce(min(at), $now) FROM calls WHERE owner IS NOT NULL AND at > $now - ${HOUR_MS})
      RETURNING name`;
    const isFull = this.totals().bytes > room;
    const removed = this.#store.use((database) => {
      database.query("DELETE FROM calls WHERE at <= ?").run(expired);
      const cutoff = Math.max(expired, isFull ? Number(database.query(overflow).values(room)[0]?.[0]) : 0);
      return database.query(remove).values({ cutoff, now }).flat().map(String);
    });
    for (const name of removed) await rm(this.#pathOf(name), { force: true });
    if (isDue) await this.#removeStrays(expired);
  }

  /** A crash leaves files that no row names. So does a store that was set aside, which is why they get their days. */
  async #removeStrays(expired: number): Promise<void> {
    const names = await readdir(this.#directory).catch(() => []);
    const known = this.#store.use((database) => database.query("SELECT name FROM copies").values());
    for (const name of new Set(names).difference(new Set(known.flat()))) {
      const path = this.#pathOf(name);
      if ((await stat(path)).mtimeMs < expired) await rm(path, { force: true });
    }
  }

  async #write(hash: string, content: Uint8Array): Promise<void> {
    mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
    const name = `${hash}.${crypto.randomUUID().slice(0, 8)}`;
    await writeNewFile(this.#pathOf(name), content, 0o600);
    const size = Math.ceil(content.length / BLOCK_BYTES) * BLOCK_BYTES;
    this.#written.set(hash, { hash, name, size });
    this.#bytesSinceTidy += size;
  }

  #rows(hashes: readonly string[]): Row[] {
    const select = "SELECT hash, name, size FROM copies WHERE hash IN (SELECT value FROM json_each(?))";
    return this.#store.use((database) => database.query<Row, [string]>(select).all(JSON.stringify(hashes)));
  }

  #pathOf(name: string): string {
    return join(this.#directory, name);
  }
}

/** When it resolves the bytes are on disk. When it rejects, no part of the file is left. */
export async function writeNewFile(path: string, content: Uint8Array, mode: number): Promise<void> {
  const file = await open(path, "wx", 0o600);
  try {
    await file.writeFile(content);
    if (mode !== 0o600) await file.chmod(mode);
    await file.sync();
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}

/** Hashed on another thread, so that a large file does not hold up the worker. */
async function hashOf(content: Uint8Array): Promise<string> {
  return Buffer.from(await crypto.subtle.digest("SHA-256", content as Uint8Array<ArrayBuffer>)).toString(
    "hex",
  );
}
