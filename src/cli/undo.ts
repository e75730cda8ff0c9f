// `omp-verdict undo`. It starts a store worker of its own, so it needs no omp.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { storeFile } from "../../shared/store-file.ts";
import { Store } from "../bus/store.ts";
import { DEFAULT_UNDO } from "../config/defaults.ts";
import { readConfig } from "../config/read-config.ts";
import { configFile } from "../omp/locations.ts";
import { callsText, NOTHING_TO_UNDO, noCopyText, undoneText } from "../ui/undo-text.ts";
import { recentCalls, targetsOf, undo } from "../undo/undo.ts";
import { readVersion } from "../workspace/file-version.ts";

const COMMAND = "omp-verdict undo";

/** Returns the exit code. */
export async function undoCommand(args: string[], agentDir: string): Promise<number> {
  const [word, ...others] = parseArgs({ args, allowPositionals: true }).positionals;
  if (others.length > 0 || word === "") throw new Error("undo takes one path or one id");
  if (!existsSync(storeFile(agentDir))) {
    console.log(NOTHING_TO_UNDO);
    return word ? 1 : 0;
  }
  const cwd = process.cwd();
  // Whatever goes wrong is thrown too.
  const store = new Store({ agentDir, warn() {} });
  try {
    if (!word) {
      console.log(callsText(await recentCalls(store), cwd, COMMAND));
      return 0;
    }
    const retention = readConfig(readVersion(configFile(agentDir))).value.undo ?? DEFAULT_UNDO;
    for (const target of targetsOf(word, cwd)) {
      const undone = await undo(store, target, retention);
      if (!undone) continue;
      console.log(undoneText(undone, cwd, COMMAND));
      return undone.failed.length > 0 ? 1 : 0;
    }
    console.error(noCopyText(word, COMMAND));
    return 1;
  } finally {
    await store.stop();
  }
}
