// The store worker's methods for the review of new code.
import { relative } from "node:path";
import { gitFields } from "../../shared/git.ts";
import { Finder } from "../../shared/new-code/finder.ts";
import { passagesOf } from "../../shared/new-code/passages.ts";
import type { ReviewApi, Work } from "../../shared/new-code/protocol.ts";
import { Records, type Watch } from "../../shared/new-code/records.ts";
import { isCheckout, resultsOf, tipsIn } from "../../shared/new-code/survey.ts";
import { GIT_MS, versionAt } from "../../shared/new-code/versions.ts";
import { isCode } from "../../shared/reach/files.ts";
import { CLOCK_LAG_MS } from "../../shared/stamp.ts";
import { entryAt } from "../../shared/stat.ts";
import type { StoreDatabase } from "./database.ts";
import { isGone, OWNER } from "./retention.ts";

const KEYS = "SELECT value FROM json_each(?2)";

export function reviewMethods(store: StoreDatabase): ReviewApi {
  const run = (sql: string, ...values: string[]): number =>
    store.use((database) => database.query(sql).run(...values).changes);
  const runUnsynced = (sql: string, ...values: string[]): unknown =>
    store.useUnsynced((database) => database.query(sql).run(...values));
  const records = new Records(store);
  const finder = new Finder(records, (paths) =>
    run("DELETE FROM written WHERE path IN (SELECT value FROM json_each(?))", JSON.stringify(paths)),
  );
  let caughtUp: Promise<unknown> | undefined;

  const allow = (repository: string, keys: readonly string[]): void => {
    run(`INSERT OR IGNORE INTO reviewed SELECT ?1, value FROM (${KEYS})`, repository, JSON.stringify(keys));
  };

  /** The paths that were not on record yet. */
  const addWritten = (paths: readonly string[]): string[] => {
    const insert = "INSERT OR IGNORE INTO written SELECT value FROM json_each(?) RETURNING path";
    return store.use((database) => database.query(insert).values(JSON.stringify(paths)).flat().map(String));
  };

  /** Git has no earlier version of such a file, so what it holds before an agent's first write stands in for one. */
  const trustAsItIs = async (paths: readonly string[], { place, since }: Work): Promise<void> => {
    const { root, repository } = place;
    const untouchedSince = Math.min(since, ...records.watches(repository).map((watch) => watch.since));
    const old = paths.filter((path) => (entryAt(path)?.ctimeMs ?? since) < untouchedSince - CLOCK_LAG_MS);
    if (old.length === 0) return;
    const options = { cwd: root, timeoutMs: GIT_MS, input: old.join("\0") };
    const outsideGit = isCheckout(root)
      ? await gitFields(["check-ignore", "-z", "--stdin"], options)
      : old.filter(
          (path) => !place.checkouts.some((each) => isCheckout(each) && path.startsWith(`${each}/`)),
        );
    for (const path of outsideGit ?? []) {
      const version = await versionAt(path);
      const keys = version ? passagesOf(relative(root, path), version).map(({ key }) => key) : [];
      if (keys.length > 0) allow(repository, keys);
    }
  };

  const end = async (watch: Watch): Promise<void> => {
    const { debts, written } = await resultsOf(watch, Date.now());
    const insert = `INSERT OR IGNORE INTO debts
      SELECT ?1, value ->> 'name', value ->> 'key', value ->> 'mark', value ->> 'base' FROM (${KEYS})`;
    if (debts.length > 0) run(insert, watch.place.repository, JSON.stringify(debts));
    if (written.length > 0) addWritten(written);
    // A watch that a power cut brings back is ended by the next omp.
    runUnsynced("DELETE FROM watches WHERE id = ?", watch.id);
  };

  return {
    findNewCode: (question) => finder.find(question),
    async beginWork(work) {
      const { id, place, since } = work;
      // A watch that cannot be ended stays, and counts as a call that still runs.
      caughtUp ??= Promise.allSettled(
        records.watches().map((each) => isGone(each.owner, each.since) && end(each)),
      );
      await caughtUp;
      const written = work.written.filter((path) => isCode(relative(place.root, path)));
      if (written.length > 0) await trustAsItIs(addWritten(written), work);
      const carried = work.copies.flatMap(({ from, path }) =>
        records.written(from).map((file) => path + file.slice(from.length)),
      );
      if (carried.length > 0) addWritten(carried);
      if (!work.isOpenEnded) return;
      const watch: Watch = {
        id,
        owner: OWNER,
        place,
        since,
        tips: work.isLate ? {} : await tipsIn(place, since),
      };
      runUnsynced(
        "INSERT OR IGNORE INTO watches VALUES (?, ?, ?)",
        id,
        place.repository,
        JSON.stringify(watch),
      );
      await store.synced();
    },
    async endWork(id) {
      const watch = records.watch(id);
      if (watch) await end(watch);
    },
    settleCode({ repository, keys, refusal }) {
      const sorted = JSON.stringify(keys.toSorted());
      if (refusal) {
        const { verdict, by, reason } = refusal;
        run("REPLACE INTO refusals VALUES (?, ?, ?, ?, ?)", repository, sorted, verdict, by, reason);
        return;
      }
      allow(repository, keys);
      const overruled = `DELETE FROM refusals WHERE repository = ?1
        AND NOT EXISTS (SELECT 1 FROM json_each(keys) WHERE value NOT IN (${KEYS}))`;
      run(overruled, repository, sorted);
    },
    reconsider: (repository) =>
      run("UPDATE refusals SET verdict = 'ask' WHERE repository = ? AND verdict = 'deny'", repository),
  };
}
