import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import { storeDirectory } from "../../shared/store-file.ts";
import type { Version } from "../workspace/file-version.ts";
import { replaceFile } from "../workspace/file-version.ts";

export interface Original extends Version {
  /** Of a file of code, as it was installed. */
  readonly stats?: Stats;
}

/**
 * Puts these versions back on disk, and says how that went. What they replace is saved first, under its
 * path from `root`; a file that cannot be saved is left alone.
 */
export function restore(versions: readonly Original[], root: string, agentDir: string): string {
  const standing = versions.filter(({ path }) => existsSync(path));
  let saved = "";
  try {
    if (standing.length > 0) saved = ` What was replaced is saved in ${save(standing, root, agentDir)}.`;
    for (const { path, bytes, stats } of versions) {
      if (bytes) putBack(path, bytes, stats);
      else rmSync(path, { force: true });
    }
    return `The earlier version is restored.${saved}`;
  } catch (error) {
    return `Restoring it failed (${messageOf(error)}), so check it by hand.${saved}`;
  }
}

/** Bun installs a file as a hard link to its cache, where a change made in place must be undone too. */
function putBack(path: string, bytes: Buffer, installed: Stats | undefined): void {
  const current = lstatSync(path, { throwIfNoEntry: false });
  if (installed && current?.isFile() && current.ino === installed.ino) {
    chmodSync(path, installed.mode);
    writeFileSync(path, bytes);
  } else {
    replaceFile(path, bytes, installed?.mode);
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
