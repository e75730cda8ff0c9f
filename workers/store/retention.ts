// Removes old audit logs. An omp claims each log that it writes with an empty file, `<pid>.<log name>`.
// The claims are not in the database, so that logging goes on while that is locked or corrupt.
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { auditDirectory, storeDirectory } from "../../shared/store-file.ts";

const LOGS_KEPT = 20;

export function claimLog(agentDir: string, name: string): void {
  try {
    mkdirSync(claimsDirectory(agentDir), { recursive: true, mode: 0o700 });
    writeFileSync(join(claimsDirectory(agentDir), `${process.pid}.${name}`), "", { mode: 0o600 });
  } catch {
    // A store directory that cannot be written must not stop the log.
  }
}

export function removeOldLogs(agentDir: string): void {
  const directory = auditDirectory(agentDir);
  const newestFirst = filesIn(directory)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => ({
      name,
      modified: statSync(join(directory, name), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    }))
    .sort((a, b) => b.modified - a.modified);
  const claimed = claimedLogs(agentDir);
  for (const { name } of newestFirst.slice(LOGS_KEPT)) {
    if (!claimed.has(name)) rmSync(join(directory, name), { force: true });
  }
}

/** Clears away the claims of processes that have ended. */
function claimedLogs(agentDir: string): Set<string> {
  const claimed = new Set<string>();
  for (const claim of filesIn(claimsDirectory(agentDir))) {
    const [, pid, name] = /^(\d+)\.(.+)$/.exec(claim) ?? [];
    if (!name) continue;
    if (isRunning(Number(pid))) claimed.add(name);
    else rmSync(join(claimsDirectory(agentDir), claim), { force: true });
  }
  return claimed;
}

/** Names this process in the rows of the calls that it runs. */
export const OWNER = `${process.pid}@${hostname()}`;

/** Whether the omp that began a call at that time has ended. One on another machine is given a day. */
export function isGone(owner: string, at: number): boolean {
  const [pid, host] = owner.split("@");
  return host === hostname() ? !isRunning(Number(pid)) : Date.now() - at > 24 * 60 * 60 * 1000;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

function claimsDirectory(agentDir: string): string {
  return join(storeDirectory(agentDir), "open-logs");
}

function filesIn(directory: string): string[] {
  if (!existsSync(directory)) return [];
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => entry.name);
}
