// New code as the command line finds it. It starts no store worker and creates no file.
import { Database } from "bun:sqlite";
import { existsSync } from "node:fs";
import { Finder } from "../../shared/new-code/finder.ts";
import { REVIEW_TABLES, Records } from "../../shared/new-code/records.ts";
import { SCHEMA_VERSION, schemaOf, storeFile } from "../../shared/store-file.ts";
import type { CodeFinder } from "../gate/ports.ts";
import { openToRead } from "../grants/stored.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { findNewCode } from "./find.ts";

export function storedReviews(agentDir: string, workspace: Workspace): CodeFinder {
  const path = storeFile(agentDir);
  const empty = new Database(":memory:");
  empty.run(REVIEW_TABLES);
  const finder = new Finder(
    new Records({
      use(work) {
        if (!existsSync(path)) return work(empty);
        using database = openToRead(path);
        return work(schemaOf(database) === SCHEMA_VERSION ? database : empty);
      },
    }),
  );
  return {
    find: (action, since) =>
      findNewCode(action, {
        workspace,
        since,
        others: [],
        isBeingRun: () => false,
        ask: (question) => finder.find(question),
      }),
  };
}
