// Puts paths back into earlier states. It never writes through a link, and removes no file but those it is given.
import { chmod, mkdir, readdir, rename, rm, rmdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "../../../shared/errors.ts";
import { entryAt } from "../../../shared/stat.ts";
import { type FileState, isKept, type Preview, type Trouble, type Undone } from "../../../shared/undo.ts";
import { type Copies, writeNewFile } from "./copies.ts";
import { plainDirectories } from "./states.ts";

const OWNER_ACCESS = 0o700;

/** Among the steps, a directory comes before what is in it. One that fails does not stop the others. */
export async function carryOut(
  steps: readonly Preview[],
  copies: Copies,
): Promise<Omit<Undone, "call" | "id">> {
  const restored: string[] = [];
  const removed: string[] = [];
  const failed: Trouble[] = steps.flatMap(({ path, wanted }) =>
    wanted.kind === "unkept" ? { path, why: wanted.why } : [],
  );
  const fail = (path: string) => (error: unknown) =>
    void failed.push({ path, why: `could not be put back: ${messageOf(error)}` });

  // A file that the call made may hold what it moved, so none is removed unless all the rest can come back.
  const made = failed.length > 0 ? [] : steps.filter(({ wanted }) => wanted.kind === "absent");
  for (const { path } of made.toReversed()) if (await remove(path).catch(fail(path))) removed.push(path);
  for (const { path, wanted } of steps) {
    if (isKept(wanted)) await restore(path, wanted, copies).then(() => restored.push(path), fail(path));
  }
  // A read-only directory is only closed once it is filled.
  for (const { path, wanted } of steps.toReversed()) {
    if (wanted.kind === "directory" && plainDirectories()(path))
      await chmod(path, wanted.mode).catch(fail(path));
  }
  return { restored, removed, failed };
}

/** Resolves to false for a directory that stays, because it holds other files. */
async function remove(path: string): Promise<boolean> {
  if (!plainDirectories()(dirname(path))) return true;
  if (!entryAt(path)?.isDirectory()) return rm(path, { force: true }).then(() => true);
  for (const entry of await readdir(path, { withFileTypes: true })) {
    if (!entry.isDirectory() || !(await remove(join(path, entry.name)))) return false;
  }
  return rmdir(path).then(() => true);
}

async function restore(path: string, state: FileState, copies: Copies): Promise<void> {
  await makeDirectory(dirname(path));
  const isDirectory = entryAt(path)?.isDirectory();
  if (state.kind === "directory") {
    if (!isDirectory) await remove(path);
    await makeDirectory(path);
    return chmod(path, state.mode | OWNER_ACCESS);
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
