// What is lost when a file is replaced. Like a deletion, it only matters if git cannot bring the file back.
import { posix } from "node:path";
import { isGlob } from "../../workspace/glob.ts";
import type { Invocation } from "../language/program.ts";

/** Records that what the file holds now is thrown away, if there is such a file. */
export function discardsContent(run: Invocation, path: string): void {
  if (isGlob(path) || run.workspace.kindOf(run.resolve(path)) === "file") run.touches("delete", path);
}

/** Records what is in the way when `source` is put at `target`. */
export function displaces(run: Invocation, source: string, target: string): void {
  if (isGlob(target)) displacesNamesakes(run, [source], posix.dirname(target));
  else if (run.workspace.kindOf(run.resolve(target)) !== "directory") discardsContent(run, target);
  else displacesNamesakes(run, [`${source}/*`, `${source}/.*`], target);
}

/** Of two directories with one name, any file may be replaced, so the whole directory counts. */
function displacesNamesakes(run: Invocation, globs: readonly string[], directory: string): void {
  if (run.workspace.kindOf(run.resolve(directory)) === undefined) return;
  for (const glob of globs) {
    const sources = run.workspace.matching(run.resolve(glob));
    if (sources === undefined) run.unknown("may overwrite more files than can be checked");
    for (const source of sources ?? []) {
      const path = `${directory}/${posix.basename(source)}`;
      if (run.workspace.kindOf(run.resolve(path))) run.touches("delete", path, { literal: true });
    }
  }
}
