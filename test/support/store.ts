// Real stores in throwaway agent directories.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Store } from "../../src/bus/store.ts";

/** Call `cleanUp` after each test. */
export function scratchStores() {
  const stores = [];
  const directories = [];
  const newAgentDir = () => {
    directories.push(mkdtempSync(join(tmpdir(), "verdict store #?%-")));
    return directories.at(-1);
  };
  return {
    newAgentDir,
    open(agentDir = newAgentDir()) {
      const warnings = [];
      const store = new Store({ agentDir, warn: (message) => warnings.push(message) });
      const mirror = { grants: [] };
      store.onGrants((grants) => Object.assign(mirror, { grants }));
      stores.push(store);
      return { store, agentDir, warnings, keys: () => mirror.grants.map(({ key }) => key) };
    },
    async cleanUp() {
      await Promise.all(stores.splice(0).map((store) => store.stop()));
      for (const directory of directories.splice(0)) rmSync(directory, { recursive: true, force: true });
    },
  };
}

export function auditRecords(agentDir: string, session = "session") {
  const path = join(agentDir, "verdicts", `${session}.jsonl`);
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export async function eventually(condition: () => unknown) {
  const deadline = Date.now() + 30_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`never became true: ${condition}`);
    await Bun.sleep(5);
  }
}
