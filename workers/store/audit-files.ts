// Appends to the audit logs, each record exactly once.
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { AuditRecord } from "../../shared/audit.ts";
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { AuditEntry } from "../../shared/store.ts";
import { auditDirectory } from "../../shared/store-file.ts";
import { claimLog } from "./retention.ts";

/** A line holds the input twice, once with more escapes, and a character can take three bytes. */
const BYTES_PER_CHARACTER = 8;
/** Room for the torn lines of earlier attempts, and for another omp's records in the same session. */
const SEARCH_MARGIN_BYTES = 16_000_000;

export function appendEntries(agentDir: string, entries: readonly AuditEntry[], resent: boolean): void {
  mkdirSync(auditDirectory(agentDir), { recursive: true, mode: 0o700 });
  for (const [name, group] of Map.groupBy(entries, ({ sessionId }) => logName(sessionId))) {
    claimLog(agentDir, name);
    const file = openSync(join(auditDirectory(agentDir), name), "a+", 0o600);
    try {
      const lines = (resent ? unwritten(group, file) : group).map(lineOf);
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
  return /[^\n]/.test(tailOf(file, 1));
}

/** An earlier attempt's lines are near the end. To search a long log whole would outlast the call's deadline. */
function unwritten(entries: readonly AuditEntry[], file: number): AuditEntry[] {
  const characters = entries.reduce((sum, { json }) => sum + json.length, 0);
  const written = idsIn(tailOf(file, characters * BYTES_PER_CHARACTER + SEARCH_MARGIN_BYTES));
  return entries.filter(({ id }) => !written.has(id));
}

function idsIn(text: string): Set<string> {
  const ids = new Set<string>();
  for (const line of text.split("\n")) {
    try {
      ids.add(JSON.parse(line).id);
    } catch {
      // Half a line is no record, so its entry is written again.
    }
  }
  return ids;
}

function tailOf(file: number, mostBytes: number): string {
  const { size } = fstatSync(file);
  const tail = Buffer.alloc(Math.min(size, mostBytes));
  readSync(file, tail, 0, tail.length, size - tail.length);
  return tail.toString();
}
