// Audit records wait here until the store worker has acknowledged them.

import { waitAtMost } from "../../shared/delay.ts";
import type { AuditEntry } from "../../shared/store.ts";

const MOST_ENTRIES = 10_000;
const MOST_CHARACTERS = 16_000_000;
const BATCH_CHARACTERS = 1_000_000;
const RETRY_MS = 250;

export interface AuditBufferOptions {
  append(entries: readonly AuditEntry[], resent: boolean): Promise<void>;
  dropped(): void;
}

export class AuditBuffer {
  readonly #options: AuditBufferOptions;
  readonly #entries: AuditEntry[] = [];
  #characters = 0;
  #dropped = 0;
  #sending: Promise<void> | undefined;
  #closed = false;

  constructor(options: AuditBufferOptions) {
    this.#options = options;
  }

  get waiting(): number {
    return this.#entries.length;
  }

  get dropped(): number {
    return this.#dropped;
  }

  add(entry: AuditEntry): void {
    if (this.#entries.length >= MOST_ENTRIES || this.#characters >= MOST_CHARACTERS) {
      this.#dropped++;
      this.#options.dropped();
      return;
    }
    this.#entries.push(entry);
    this.#characters += entry.json.length;
    if (!this.#closed) this.#sending ??= this.#sendAll();
  }

  /** Resolves, within the time given, to whether every record has been written. */
  async flush(withinMs: number): Promise<boolean> {
    await waitAtMost(withinMs, Promise.allSettled([this.#sending]));
    return this.#entries.length === 0;
  }

  close(): void {
    this.#closed = true;
  }

  /** One batch at a time, so that records keep their order. */
  async #sendAll(): Promise<void> {
    let resent = false;
    while (this.#entries.length > 0 && !this.#closed) {
      const batch = this.#nextBatch();
      try {
        await this.#options.append(batch, resent);
        for (const { json } of this.#entries.splice(0, batch.length)) this.#characters -= json.length;
        resent = false;
      } catch {
        resent = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS).unref());
      }
    }
    this.#sending = undefined;
  }

  #nextBatch(): AuditEntry[] {
    const batch: AuditEntry[] = [];
    let characters = 0;
    for (const entry of this.#entries) {
      if (characters >= BATCH_CHARACTERS) break;
      batch.push(entry);
      characters += entry.json.length;
    }
    return batch;
  }
}
