import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import { storeDirectory } from "../../shared/store-file.ts";
import { replaceFile } from "../config/replace-file.ts";
import type { Version } from "../config/version.ts";

/**
 * Puts these versions back on disk, and says how that went. What they replace is saved first, under its
 * path from `root`; a file that cannot be saved is left alone.
 */
export function restore(versions: readonly Version[], root: string, agentDir: string, mode?: number): string {
  const standing = versions.filter(({ path }) => existsSync(path));
  let saved = "";
  try {
    if (standing.length > 0) saved = ` What was replaced is saved in ${save(standing, root, agentDir)}.`;
    for (const { path, bytes } of versions) {
      if (bytes) replaceFile(path, bytes, mode);
      else rmSync(path, { force: true });
    }
    return `The earlier version is restored.${saved}`;
  } catch (error) {
    return `Restoring it failed (${messageOf(error)}), so check it by hand.${saved}`;
  }
}

function save(versions: readonly Version[], root: string, agentDir: string): string {
  const parent = join(storeDirectory(agentDir), "replaced");
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const directory = mkdtempSync(join(parent, `${new Date().toISOString().slice(0, 10)}-`));
  for (const { path } of versions) {
    const copy = join(directory, relative(root, path));
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(path, copy);
  }
  return directory;
}
