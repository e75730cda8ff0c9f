// Where the store and the audit logs lie, and how the store is read.
import type { Database } from "bun:sqlite";
import { join } from "node:path";
import type { Grant } from "./store.ts";

export const SCHEMA_VERSION = 1;

export function storeDirectory(agentDir: string): string {
  return join(agentDir, "omp-verdict");
}

export function storeFile(agentDir: string): string {
  return join(storeDirectory(agentDir), "store.db");
}

export function auditDirectory(agentDir: string): string {
  return join(agentDir, "verdicts");
}

/** False for a new file. Throws for a schema that this code does not know, which it must leave alone. */
export function hasSchema(database: Database): boolean {
  const version = database.query<{ user_version: number }, []>("PRAGMA user_version").get()?.user_version;
  if (version === 0 || version === SCHEMA_VERSION) return version === SCHEMA_VERSION;
  throw new Error(
    `it was written by a newer omp-verdict (schema ${version}; this one reads ${SCHEMA_VERSION}), so update the plugin`,
  );
}

export function selectGrants(database: Database): Grant[] {
  return database
    .query<Grant, []>("SELECT key, repository, label, leadingWords, createdAt FROM grants ORDER BY createdAt")
    .all();
}
