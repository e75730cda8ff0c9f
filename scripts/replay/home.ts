import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Not in the temp directory, where the gate would take the projects' neighbours for real work. */
export function throwawayHome(): { readonly path: string } & Disposable {
  const cache = join(homedir(), ".cache");
  mkdirSync(cache, { recursive: true });
  const path = realpathSync(mkdtempSync(join(cache, "replay-")));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true }) };
}
