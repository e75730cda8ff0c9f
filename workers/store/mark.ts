// Stats the gate's files for the guard, which would take the main thread longer than a whole verdict does.
import { anyMoved, Stamp } from "../../shared/stamp.ts";

let watched: { readonly paths: string; readonly stamps: readonly Stamp[] } | undefined;
let mark = "";

/** Marks are random, so a worker that was restarted from changed code cannot repeat an earlier one's. */
export function markOf(paths: string): string {
  if (watched?.paths !== paths) watched = { paths, stamps: paths.split("\0").map((path) => new Stamp(path)) };
  if (anyMoved(watched.stamps)) mark = crypto.randomUUID();
  return mark;
}
