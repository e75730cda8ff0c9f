// The store worker: the only writer of the SQLite file, the audit logs and the copies for undo.
// Each write is one statement, so that a worker that is killed never leaves a transaction open.
import type { GrantSnapshot, StoreApi, StoreCallbacks } from "../../shared/store.ts";
import { copiesDirectory, selectGrants, storeFile } from "../../shared/store-file.ts";
import { serve } from "../serve.ts";
import { appendEntries } from "./audit-files.ts";
import { StoreDatabase } from "./database.ts";
import { markOf } from "./mark.ts";
import { removeOldLogs } from "./retention.ts";
import { reviewMethods } from "./review.ts";
import { tallyMethods } from "./tallies.ts";
import { Copies } from "./undo/copies.ts";
import { undoMethods } from "./undo/index.ts";

/** Bytes, because SQLite can drop a byte-order mark from text. */
interface AcceptedRow {
  readonly content: Uint8Array | null;
}

const agentDir = process.argv.at(-1) as string;
const store = new StoreDatabase(storeFile(agentDir), (path) => void mainThread.setAside(path));
const copies = new Copies(store, copiesDirectory(agentDir));
let latest: { readonly written: string; readonly snapshot: GrantSnapshot } | undefined;

try {
  removeOldLogs(agentDir);
} catch {
  // The old logs stay until the next start. If the directory is unusable, the first write reports it.
}

const mainThread = serve<StoreApi, StoreCallbacks>({
  grantsSince(known) {
    const written = store.version();
    if (latest?.written !== written) {
      // Most writes are those of undo, and no reason to send the grants again.
      const grants = store.use(selectGrants);
      latest = { written, snapshot: { version: String(Bun.hash(JSON.stringify(grants))), grants } };
      void mainThread.copiesCounted(copies.totals());
    }
    return latest.snapshot.version === known ? undefined : latest.snapshot;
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
  ...tallyMethods(store),
  ...undoMethods(store, copies, agentDir),
  ...reviewMethods(store),
});
