// The main thread's side of the store worker.
import type { InputOf, OutputOf } from "../../shared/bus/link.ts";
import { Listeners } from "../../shared/bus/listeners.ts";
import { waitAtMost } from "../../shared/delay.ts";
import { messageOf } from "../../shared/errors.ts";
import type {
  AcceptedFile,
  AcceptedFiles,
  AuditEntry,
  Grant,
  Lookout,
  StoreApi,
  StoreCallbacks,
} from "../../shared/store.ts";
import type { CopyTotals } from "../../shared/undo.ts";
import { Actor, type Health } from "./actor.ts";
import { AuditBuffer } from "./audit-buffer.ts";
import { StoreWarnings } from "./store-warnings.ts";

const CALL_TIMEOUT_MS = 4000;
/** How soon a grant or a revocation by another omp process is seen. */
const POLL_MS = 500;
const RESEND_MS = 50;
/** A verdict waits for a mark, so a stuck store is soon done without. Any sooner, and under load both threads look. */
const MARK_MS = 100;
/** omp gives its shutdown handlers two seconds. */
const FLUSH_MS = 1500;

export interface StoreOptions {
  readonly agentDir: string;
  /** Called once for each kind of trouble. */
  warn(message: string): void;
}

export interface StoreHealth extends Health {
  /** False while the database cannot be read, and so no lasting grant applies. */
  readonly readable: boolean;
  /** As of the last poll. */
  readonly copies: CopyTotals | undefined;
  readonly waitingRecords: number;
  readonly droppedRecords: number;
}

export class Store implements AcceptedFiles, Lookout {
  /** For `warm`, `restart` and `onChange`. Warming it starts the mirroring of grants. */
  readonly actor: Actor<StoreApi>;
  readonly #warnings: StoreWarnings;
  readonly #buffer: AuditBuffer;
  readonly #grantListeners = new Listeners<readonly Grant[]>();
  #grants: readonly Grant[] = [];
  #version: string | undefined;
  #copies: CopyTotals | undefined;
  #poll: Timer | undefined;

  constructor(options: StoreOptions) {
    this.#warnings = new StoreWarnings(options.agentDir, options.warn);
    const callbacks: StoreCallbacks = {
      setAside: (path) => this.#warnings.setAside(path),
      copiesCounted: (totals) => {
        this.#copies = totals;
      },
    };
    this.actor = new Actor({
      name: "store",
      entry: new URL("../../workers/store/main.ts", import.meta.url),
      argv: [options.agentDir],
      // For git.
      env: { PATH: process.env.PATH ?? "", HOME: process.env.HOME ?? "" },
      callbacks,
    });
    this.actor.onChange((state) => {
      clearTimeout(this.#poll);
      if (state === "up") void this.refresh();
      else this.#mirror([], undefined);
    });
    this.#buffer = new AuditBuffer({
      append: (entries, resent) => this.#call("append", { entries, resent }),
      dropped: () => this.#warnings.recordDropped(),
    });
  }

  /** Reports the lasting grants now, and whenever they change. While the store is down there are none. */
  onGrants(listener: (grants: readonly Grant[]) => void): void {
    this.#grantListeners.add(listener);
    listener(this.#grants);
  }

  /** Reads the grants ahead of the next poll. It never rejects. */
  async refresh(): Promise<void> {
    try {
      const snapshot = await this.#call("grantsSince", this.#version);
      if (snapshot) this.#mirror(snapshot.grants, snapshot.version);
    } catch {
      this.#mirror([], undefined);
    }
    clearTimeout(this.#poll);
    if (this.actor.state === "up") this.#poll = setTimeout(() => this.refresh(), POLL_MS).unref();
  }

  async keep(grant: Grant): Promise<void> {
    await this.write("keep", grant);
    await this.refresh();
  }

  async revoke(keys: readonly string[]): Promise<void> {
    await this.write("revoke", keys);
    await this.refresh();
  }

  accepted(path: string): Promise<AcceptedFile | undefined> {
    return this.#call("accepted", path);
  }

  accept(path: string, text: string | null): Promise<void> {
    return this.write("accept", { path, text });
  }

  markOf(paths: string): Promise<string | undefined> {
    if (this.actor.state !== "up") return Promise.resolve(undefined);
    const mark = this.actor.call("markOf", paths, Date.now() + CALL_TIMEOUT_MS).catch(() => undefined);
    return waitAtMost(MARK_MS, mark);
  }

  /** Returns at once. The record waits in a bounded buffer until it is written. */
  log(entry: AuditEntry): void {
    this.#buffer.add(entry);
  }

  /** Resolves, within the time given, to whether every audit record has been written. */
  flush(withinMs = FLUSH_MS): Promise<boolean> {
    return this.#buffer.flush(withinMs);
  }

  /** For shutdown: flushes, and ends the worker. */
  async stop(): Promise<void> {
    await this.flush();
    const lost = this.#buffer.waiting + this.#buffer.dropped;
    if (lost > 0) this.#warnings.recordsLost(lost);
    this.#buffer.close();
    this.actor.stop();
  }

  health(): StoreHealth {
    return {
      ...this.actor.health(),
      readable: this.#version !== undefined,
      copies: this.#copies,
      waitingRecords: this.#buffer.waiting,
      droppedRecords: this.#buffer.dropped,
    };
  }

  #mirror(grants: readonly Grant[], version: string | undefined): void {
    if (version === this.#version) return;
    this.#grants = grants;
    this.#version = version;
    this.#grantListeners.notify(grants);
  }

  /** If the worker dies, the write is sent again to the next one, should that come soon. */
  async write<Name extends keyof StoreApi>(
    method: Name,
    input: InputOf<StoreApi[Name]>,
    deadline = Date.now() + CALL_TIMEOUT_MS,
  ): Promise<OutputOf<StoreApi[Name]>> {
    const resendUntil = Math.min(deadline, Date.now() + CALL_TIMEOUT_MS);
    for (;;) {
      try {
        return await this.#call(method, input, deadline);
      } catch (error) {
        const isComingBack = this.actor.state === "down" || this.actor.state === "starting";
        if (!isComingBack || Date.now() + RESEND_MS >= resendUntil) throw error;
        await Bun.sleep(RESEND_MS);
      }
    }
  }

  async #call<Name extends keyof StoreApi>(
    method: Name,
    input: InputOf<StoreApi[Name]>,
    deadline = Date.now() + CALL_TIMEOUT_MS,
  ): Promise<OutputOf<StoreApi[Name]>> {
    try {
      return await this.actor.call(method, input, deadline);
    } catch (error) {
      // A worker that is not up shows in the footer.
      if (this.actor.state === "up") this.#warnings.failed(method, messageOf(error));
      throw error;
    }
  }
}
