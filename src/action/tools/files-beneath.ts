// Some tools pick their own files from a tree. Those are looked for here, so that each is judged by its name.
import type { Access } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { entriesBeneath, holdsWorkingFiles } from "../../workspace/tree.ts";
import { recordFile } from "./record.ts";

/** The listing holds up omp's main thread, so it is kept short. */
const MAX_ENTRIES = 20_000;
const listings = new WeakMap<Recorder, string[] | undefined>();

/** Leaves out dependencies, caches and `.git`. Undefined when there are too many. */
export function filesBeneath(root: string): string[] | undefined {
  const entries = entriesBeneath(root, holdsWorkingFiles).take(MAX_ENTRIES).toArray();
  return entries.length < MAX_ENTRIES
    ? entries.flatMap(([path, entry]) => (entry.isDirectory() ? [] : path))
    : undefined;
}

/** When a file is missing, omp takes one in the project whose path ends the same way. */
export function recordRetry(access: Access, ending: string, recorder: Recorder): void {
  const suffix = ending.replaceAll("\\", "/").replace(/^\.\/|(?<!\/)\/+$/g, "");
  if (/^(~|\/|\.\.\/|$)/.test(suffix)) return;
  const cwd = recorder.projectCwd;
  if (!listings.has(recorder)) listings.set(recorder, filesBeneath(cwd));
  const files = listings.get(recorder);
  recorder.spend(50);
  if (!files)
    recorder.effects.files.push({ access, keeps: true, path: `${cwd}/**/${suffix.replaceAll("[", "?")}` });
  for (const file of files ?? [])
    if (file.endsWith(`/${suffix}`)) recordFile(access, file, recorder, { keeps: true });
}
