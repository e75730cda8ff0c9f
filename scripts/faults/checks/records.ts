// No acknowledged grant or audit record is lost or doubled. What a full buffer drops is counted and shown.
import { Database } from "bun:sqlite";
import { readFileSync } from "node:fs";
import type { AuditRecord } from "../../../shared/audit.ts";
import type { Grant } from "../../../shared/store.ts";
import { auditDirectory, selectGrants, storeFile } from "../../../shared/store-file.ts";
import { Store } from "../../../src/bus/store.ts";
import type { Decision } from "../../../src/gate/ports.ts";
import type { Report } from "../report.ts";
import { wrap } from "../wrap.ts";

export class Records {
  grantsRefused = 0;
  readonly acknowledged: string[] = [];
  readonly #agentDir: string;
  readonly #report: Report;
  /** What the store files held that have since been corrupted on purpose. */
  readonly #formerKeys: string[] = [];

  constructor(agentDir: string, report: Report) {
    this.#agentDir = agentDir;
    this.#report = report;
    wrap(Store, "keep", async (keep, grant) => {
      await keep(grant).catch((error: unknown) => {
        this.grantsRefused++;
        throw error;
      });
      this.acknowledged.push(grant.key);
    });
  }

  /** To be called just before the store file is corrupted. */
  noteStoredGrants(): void {
    this.#formerKeys.push(...storedGrants(this.#agentDir).map(({ key }) => key));
  }

  /** For after shutdown. Records that the status then shows as waiting may or may not have been written. */
  check(decisions: readonly Decision[], status: string): void {
    const report = this.#report;
    const stored = storedGrants(this.#agentDir).map(({ key }) => key);
    const kept = new Set([...this.#formerKeys, ...stored]);
    for (const key of this.acknowledged) report.require("records", kept.has(key), `grant ${key} was lost`);
    report.require("records", new Set(stored).size === stored.length, "a grant was doubled");

    const logged = auditRecords(this.#agentDir).map(({ id }) => id);
    const distinct = new Set(logged);
    const doubled = logged.length - distinct.size;
    const missing = decisions.filter((decision) => isAudited(decision) && !distinct.has(decision.id)).length;
    const [dropped, waiting] = [shown(status, "dropped"), shown(status, "not yet written")];
    report.require("records", doubled === 0, `${doubled} audit records were doubled`);
    report.require(
      "records",
      missing >= dropped && missing <= dropped + waiting,
      `${missing} audit records are missing, and the status shows ${dropped} dropped and ${waiting} waiting`,
    );
    report.count("grants acknowledged", this.acknowledged.length);
    report.count("grants refused", this.grantsRefused);
    report.count("audit records written", logged.length);
    report.count("audit records dropped and shown", dropped);
  }
}

/** How many audit records the status says are in this state. */
export function shown(status: string, state: "dropped" | "not yet written"): number {
  return Number(new RegExp(`([\\d,]+) audit records? ${state}`).exec(status)?.[1]?.replaceAll(",", "") ?? 0);
}

/** Throws if the file is damaged. */
export function storedGrants(agentDir: string): Grant[] {
  using database = new Database(storeFile(agentDir));
  database.run("PRAGMA busy_timeout = 5000");
  const integrity = String(database.query("PRAGMA integrity_check").values());
  if (integrity !== "ok") throw new Error(`the store is damaged: ${integrity}`);
  return selectGrants(database);
}

/** Half a line, from a full disk or a kill, is no record. */
export function auditRecords(agentDir: string): AuditRecord[] {
  return [...new Bun.Glob("*.jsonl").scanSync({ cwd: auditDirectory(agentDir), absolute: true })]
    .flatMap((file) => readFileSync(file, "utf8").split("\n"))
    .flatMap((line) => Bun.JSONL.parseChunk(`${line}\n`).values as AuditRecord[]);
}

function isAudited({ assessment, judgement, asked, final }: Decision): boolean {
  return Boolean(assessment?.triage || judgement || asked || final.verdict === "deny");
}
