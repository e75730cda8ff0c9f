// The lasting grants, for the command line, which starts no store worker and creates no file.
import { constants, Database } from "bun:sqlite";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { schemaOf, selectGrants, storeFile } from "../../shared/store-file.ts";
import { GrantSet } from "./grant-set.ts";

/** Empty when there is no store. Throws, with the cause, when there is one that cannot be read. */
export function readStoredGrants(agentDir: string): GrantSet {
  const path = storeFile(agentDir);
  if (!existsSync(path)) return new GrantSet("always");
  using database = openToRead(path);
  return new GrantSet("always", schemaOf(database) > 0 ? selectGrants(database) : []);
}

export function openToRead(path: string): Database {
  // Even a reader creates the side files, unless it is told that nobody writes. Without them, nobody does.
  const isInUse = existsSync(`${path}-wal`) && existsSync(`${path}-shm`);
  const uri = `${pathToFileURL(path)}${isInUse ? "" : "?immutable=1"}`;
  const database = new Database(uri, constants.SQLITE_OPEN_READONLY | constants.SQLITE_OPEN_URI);
  database.run("PRAGMA busy_timeout = 1000");
  return database;
}
