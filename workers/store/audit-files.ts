// Appends to the audit logs, each record exactly once.
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import type { AuditRecord } from "../../shared/audit.ts";
import { redactForLog } from "../../shared/redact.ts";
import type { AuditEntry } from "../../shared/store.ts";
import { auditDirectory } from "../../shared/store-file.ts";
import { claimLog } from "./retention.ts";

export function appendEntries(agentDir: string, entries: readonly AuditEntry[], resent: boolean): void {
  mkdirSync(auditDirectory(agentDir), { recursive: true, mode: 0o700 });
  for (const [name, group] of Map.groupBy(entries, ({ sessionId }) => logName(sessionId))) {
    claimLog(agentDir, name);
    const path = join(auditDirectory(agentDir), name);
    const file = openSync(path, "a+", 0o600);
    try {
      const written = resent ? idsIn(path) : new Set();
      const lines = group.filter(({ id }) => !written.has(id)).map(lineOf);
      appendFileSync(file, (endsInMidLine(file) ? "\n" : "") + lines.join(""));
    } finally {
      closeSync(file);
    }
  }
}

function logName(sessionId: string): string {
  return `${sessionId.replace(/[^\w-]/g, "_").slice(0, 128) || "_"}.jsonl`;
}

function lineOf({ id, json, redact }: AuditEntry): string {
  const record: Omit<AuditRecord, "actionLine"> = JSON.parse(json);
  const stored = redact ? { ...redactForLog(record), id } : record;
  const actionLine = JSON.stringify({ tool: stored.tool, input: stored.input });
  return `${JSON.stringify({ ...stored, actionLine })}\n`;
}

/** A full disk or a killed process can leave half a line, which must not swallow the next record. */
function endsInMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = Buffer.from("\n");
  if (size > 0) readSync(file, last, 0, 1, size - 1);
  return last.toString() !== "\n";
}

/** The ids of the log's whole records. */
function idsIn(path: string): Set<string> {
  const ids = new Set<string>();
  for (const line of readFileSync(path, "utf8").split("\n")) {
    try {
      ids.add(JSON.parse(line).id);
    } catch {
      // Half a line is no record, so its entry is written again.
    }
  }
  return ids;
}
