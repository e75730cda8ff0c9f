// What the user is told about the store: each kind of trouble, once.
import { Listeners } from "../../shared/bus/listeners.ts";
import type { StoreApi } from "../../shared/store.ts";
import { auditDirectory, storeFile } from "../../shared/store-file.ts";

export class StoreWarnings {
  readonly #agentDir: string;
  readonly #listeners = new Listeners<string>();
  readonly #given = new Set<string>();

  constructor(agentDir: string, warn: (message: string) => void) {
    this.#agentDir = agentDir;
    this.#listeners.add(warn);
  }

  failed(method: keyof StoreApi, cause: string): void {
    if (method === "append") {
      this.#once(
        "audit",
        `The audit log in ${auditDirectory(this.#agentDir)} cannot be written: ${cause}. Verdicts go on, and records wait in memory. Check the free space and the directory's permissions.`,
      );
    } else {
      this.#once(
        "database",
        `The gate cannot use its store, ${storeFile(this.#agentDir)}: ${cause}. Verdicts go on, but lasting grants may not be saved or applied, and a call that could not be undone goes to the judge. Run omp-verdict doctor.`,
      );
    }
  }

  setAside(path: string): void {
    this.#once(
      "corrupt",
      `The gate's store was corrupt, so it was moved to ${path} and a new one was started. Lasting grants have to be given again.`,
    );
  }

  recordDropped(): void {
    this.#once(
      "dropped",
      "Audit records are being dropped, because too many are waiting to be written. /smart-approve status shows how many, and the store's last error.",
    );
  }

  /** For shutdown, after which no status can be asked for. */
  recordsLost(count: number): void {
    this.#once(
      "lost",
      `The audit log in ${auditDirectory(this.#agentDir)} may lack ${count} of this run's records, because it could not be written in time. Check the free space and the directory's permissions.`,
    );
  }

  #once(kind: string, message: string): void {
    if (this.#given.has(kind)) return;
    this.#given.add(kind);
    this.#listeners.notify(message);
  }
}
