// The store worker: the only writer of the SQLite file and of the audit logs.
// Each write is one statement, so that a worker that is killed never leaves a transaction open.
import type { StoreApi, StoreCallbacks } from "../../shared/store.ts";
import { selectGrants, storeFile } from "../../shared/store-file.ts";
import { serve } from "../serve.ts";
import { appendEntries } from "./audit-files.ts";
import { StoreDatabase } from "./database.ts";
import { markOf } from "./mark.ts";
import { removeOldLogs } from "./retention.ts";

/** Bytes, because SQLite can drop a byte-order mark from text. */
interface AcceptedRow {
  readonly content: Uint8Array | null;
}

const agentDir = process.argv.at(-1) as string;
const store = new StoreDatabase(storeFile(agentDir), (path) => void mainThread.setAside(path));

try {
  removeOldLogs(agentDir);
} catch {
  // The old logs stay until the next start. If the directory is unusable, the first write reports it.
}

const mainThread = serve<StoreApi, StoreCallbacks>({
  grantsSince(known) {
    const version = store.version();
    return version === known ? undefined : { version, grants: store.use(selectGrants) };
  },
  keep(grant) {
    const insert = `INSERT INTO grants VALUES ($key, $repository, $label, $leadingWords, $createdAt)
      ON CONFLICT DO NOTHING`;
    store.use((database) => database.query(insert).run({ ...grant }));
  },
  revoke(keys) {
    const remove = "DELETE FROM grants WHERE key IN (SELECT value FROM json_each(?))";
    store.use((database) => database.query(remove).run(JSON.stringify(keys)));
  },
  accepted(path) {
    const select = "SELECT content FROM accepted WHERE path = ?";
    const row = store.use((database) => database.query<AcceptedRow, [string]>(select).get(path));
    return row ? { text: row.content && Buffer.from(row.content).toString() } : undefined;
  },
  accept({ path, text }) {
    const content = text === null ? null : Buffer.from(text);
    store.use((database) => database.query("REPLACE INTO accepted VALUES (?, ?)").run(path, content));
  },
  append: ({ entries, resent }) => appendEntries(agentDir, entries, resent),
  markOf,
});
