// Puts one path back into an earlier state. It never writes through a link, and never removes a file unasked.
import { chmod, mkdir, readdir, rename, rm, rmdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { entryAt } from "../../../shared/stat.ts";
import type { FileState } from "../../../shared/undo.ts";
import { type Copies, writeNewFile } from "./copies.ts";
import { plainDirectories } from "./states.ts";

/** Resolves to false for a directory that stays, because it holds other files. */
export async function remove(path: string): Promise<boolean> {
  if (!plainDirectories()(dirname(path))) return true;
  if (!entryAt(path)?.isDirectory()) return rm(path, { force: true }).then(() => true);
  for (const entry of await readdir(path, { withFileTypes: true })) {
    if (!entry.isDirectory() || !(await remove(join(path, entry.name)))) return false;
  }
  return rmdir(path).then(() => true);
}

export async function restore(path: string, state: FileState, copies: Copies): Promise<void> {
  await makeDirectory(dirname(path));
  const isDirectory = entryAt(path)?.isDirectory();
  if (state.kind === "directory") {
    if (!isDirectory) await remove(path);
    await makeDirectory(path);
    return chmod(path, state.mode);
  }
  // It is made beside the path and renamed over it, so a failure or a crash leaves the path as it was.
  const beside = join(dirname(path), `.omp-verdict-${crypto.randomUUID()}`);
  try {
    if (state.kind === "link") await symlink(state.to, beside);
    else if (state.kind === "file") await writeNewFile(beside, await copies.read(state.hash), state.mode);
    if (isDirectory && !(await remove(path))) throw new Error("a directory with other files is in its place");
    await rename(beside, path);
  } finally {
    await rm(beside, { force: true });
  }
}

async function makeDirectory(path: string): Promise<void> {
  if (dirname(path) === path) return;
  await makeDirectory(dirname(path));
  const entry = entryAt(path);
  if (!entry) await mkdir(path);
  else if (!entry.isDirectory())
    throw new Error(`${path} is now a ${entry.isSymbolicLink() ? "link" : "file"}`);
}
