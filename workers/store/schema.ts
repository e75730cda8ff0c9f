// The store's tables. Every statement can be repeated, so the one script makes a new store and upgrades an older
// one, however many processes run it at once. Version 1 had `grants` and `accepted` alone.
import { REVIEW_TABLES } from "../../shared/new-code/records.ts";
import { SCHEMA_VERSION } from "../../shared/store-file.ts";

export const COPY_GONE = "a copy was removed while it was being kept";

export const MAX_TALLIES = 10_000;

export const SCHEMA = `
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS grants (
    key TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    label TEXT NOT NULL,
    leadingWords TEXT,
    createdAt INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE IF NOT EXISTS accepted (path TEXT PRIMARY KEY, content BLOB) STRICT;

  CREATE TABLE IF NOT EXISTS tallies (
    key TEXT PRIMARY KEY, -- That of the grant which it is about.
    repository TEXT NOT NULL,
    scope TEXT, -- Null once it has been refused.
    judged INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    seenAt INTEGER NOT NULL
  ) STRICT;
  -- The rows that were seen longest ago make room, and refusals only after all others.
  CREATE TRIGGER IF NOT EXISTS talliesStayFew AFTER INSERT ON tallies
    WHEN (SELECT count(*) FROM tallies) > ${MAX_TALLIES} BEGIN
    DELETE FROM tallies WHERE key = (SELECT key FROM tallies ORDER BY scope IS NULL, seenAt LIMIT 1);
  END;
  CREATE TRIGGER IF NOT EXISTS revokingRefuses AFTER DELETE ON grants WHEN OLD.leadingWords IS NOT NULL BEGIN
    REPLACE INTO tallies VALUES (OLD.key, OLD.repository, NULL, 0, 0, unixepoch() * 1000);
  END;

  CREATE TABLE IF NOT EXISTS copies (
    hash TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    usedAt INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS calls (
    id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    cwd TEXT NOT NULL,
    owner TEXT, -- The process in which it runs. Null once it has ended.
    at INTEGER NOT NULL,
    files TEXT NOT NULL
  ) STRICT;
  CREATE INDEX IF NOT EXISTS callsByTime ON calls (at);
  CREATE INDEX IF NOT EXISTS openCalls ON calls (at) WHERE owner IS NOT NULL;

  -- Between them, these two see to it that no call names a copy that is gone, whichever process writes.
  CREATE TRIGGER IF NOT EXISTS callUsesCopies AFTER INSERT ON calls BEGIN
    UPDATE copies SET usedAt = max(usedAt, NEW.at)
      WHERE hash IN (SELECT value FROM json_each(NEW.files, '$.copies'));
    SELECT RAISE(ABORT, '${COPY_GONE}') WHERE changes() < json_array_length(NEW.files, '$.copies');
  END;
  CREATE TRIGGER IF NOT EXISTS copyTakesCalls AFTER DELETE ON copies BEGIN
    DELETE FROM calls WHERE at <= OLD.usedAt;
  END;
  ${REVIEW_TABLES}
  PRAGMA user_version = ${SCHEMA_VERSION};
  COMMIT;`;
