// Where the store and the audit logs lie, and how the store is read.
import type { Database } from "bun:sqlite";
import { join } from "node:path";
import type { Grant } from "./store.ts";

export const SCHEMA_VERSION = 2;

export function storeDirectory(agentDir: string): string {
  return join(agentDir, "omp-verdict");
}

export function storeFile(agentDir: string): string {
  return join(storeDirectory(agentDir), "store.db");
}

export function copiesDirectory(agentDir: string): string {
  return join(storeDirectory(agentDir), "copies");
}

export function auditDirectory(agentDir: string): string {
  return join(agentDir, "verdicts");
}

/** Zero for a new file. Throws for a schema that this code does not know, which it must leave alone. */
export function schemaOf(database: Database): number {
  const version = Number(database.query("PRAGMA user_version").values()[0]?.[0]);
  if (version <= SCHEMA_VERSION) return version;
  throw new Error(
    `it was written by a newer omp-verdict (schema ${version}; this one reads ${SCHEMA_VERSION}), so update the plugin`,
  );
}

export function selectGrants(database: Database): Grant[] {
  return database
    .query<Grant, []>("SELECT key, repository, label, leadingWords, createdAt FROM grants ORDER BY createdAt")
    .all();
}
