// Appends to the audit logs, each record exactly once.
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { AuditRecord } from "../../shared/audit.ts";
import { redactForLog } from "../../shared/redact.ts";
import type { AuditEntry } from "../../shared/store.ts";
import { auditDirectory } from "../../shared/store-file.ts";
import { claimLog } from "./retention.ts";

/** Room for the torn lines of earlier attempts, and for another omp's records in the same session. */
const SEARCH_MARGIN_BYTES = 16_000_000;

export function appendEntries(agentDir: string, entries: readonly AuditEntry[], resent: boolean): void {
  mkdirSync(auditDirectory(agentDir), { recursive: true, mode: 0o700 });
  for (const [name, group] of Map.groupBy(entries, ({ sessionId }) => logName(sessionId))) {
    claimLog(agentDir, name);
    const file = openSync(join(auditDirectory(agentDir), name), "a+", 0o600);
    try {
      const lines = group.map(lineOf);
      const text = (resent ? unwritten(lines, file) : lines).map((line) => `${line}\n`).join("");
      appendFileSync(file, (endsInMidLine(file) ? "\n" : "") + text);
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
  return JSON.stringify({ ...stored, actionLine });
}

/** A full disk or a killed process can leave half a line, which must not swallow the next record. */
function endsInMidLine(file: number): boolean {
  return /[^\n]/.test(tailOf(file, 1));
}

/** An earlier attempt's lines are near the end. To search a long log whole would outlast the call's deadline. */
function unwritten(lines: readonly string[], file: number): string[] {
  const written = new Set(
    tailOf(file, Buffer.byteLength(lines.join("\n")) + SEARCH_MARGIN_BYTES).split("\n"),
  );
  return lines.filter((line) => !written.has(line));
}

function tailOf(file: number, mostBytes: number): string {
  const { size } = fstatSync(file);
  const tail = Buffer.alloc(Math.min(size, mostBytes));
  readSync(file, tail, 0, tail.length, size - tail.length);
  return tail.toString();
}
