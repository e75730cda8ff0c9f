// The store worker's methods for undo.
import { realpathSync } from "node:fs";
import { statOf } from "../../../shared/stat.ts";
import { auditDirectory, storeDirectory } from "../../../shared/store-file.ts";
import { type EndedCall, isKept, type UndoApi } from "../../../shared/undo.ts";
import type { StoreDatabase } from "../database.ts";
import type { Copies } from "./copies.ts";
import { Journal } from "./journal.ts";
import { Keeper } from "./keeper.ts";
import { Losses } from "./losses.ts";
import { Snapshots } from "./snapshot.ts";
import { StateReader } from "./states.ts";
import { Undoer } from "./undoer.ts";

export function undoMethods(store: StoreDatabase, copies: Copies, agentDir: string): UndoApi {
  const journal = new Journal(store);
  const realAgentDir = statOf(agentDir) ? realpathSync(agentDir) : agentDir;
  const snapshots = new Snapshots(new StateReader(copies), [
    storeDirectory(realAgentDir),
    auditDirectory(realAgentDir),
  ]);
  const keeper = new Keeper(journal, snapshots, copies);
  const undoer = new Undoer({ journal, snapshots, copies, keeper });
  const losses = new Losses(copies);
  let caughtUp: Promise<void> | undefined;

  return {
    async keepCopies(call) {
      // Before this omp changes anything, so that its work is not put down to a call of one that was killed.
      caughtUp ??= keeper.endAbandoned().catch(() => {});
      await caughtUp;
      return keeper.begin(call);
    },
    forgetCall: (id) => journal.forget(id),
    endCall: ({ id, waiting }) => keeper.end(id, waiting),
    async lossesOf(id) {
      const call = journal.get(id);
      return call && "changes" in call ? losses.of(call) : [];
    },
    async recentCalls(most) {
      await keeper.endAbandoned();
      const calls: EndedCall[] = [];
      for await (const call of journal.newestFirst()) {
        if (
          "changes" in call &&
          call.changes.some(({ before }) => isKept(before)) &&
          calls.push(call) === most
        )
          break;
      }
      return calls;
    },
    previewUndo: ({ target, retention }) => undoer.preview(target, retention),
    undo: ({ target, retention }) => undoer.undo(target, retention),
  };
}
