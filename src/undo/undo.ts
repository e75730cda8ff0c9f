// What the command line and the slash command ask of the store.
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { EndedCall, Preview, Retention, Undone, UndoTarget } from "../../shared/undo.ts";
import type { Store } from "../bus/store.ts";
import { expandHome } from "../omp/locations.ts";
import { realLocation, realPath } from "../workspace/real-path.ts";

const CALLS_LISTED = 15;
/** An undo may write thousands of files. */
const PATIENCE_MS = 600_000;

/** What a word may mean, in the order to try: a call, the entry at a path, and what that entry leads to. */
export function targetsOf(word: string, cwd: string): UndoTarget[] {
  const path = resolve(cwd, expandHome(word, homedir()));
  return [{ id: word }, ...[...new Set([realLocation(path), realPath(path)])].map((path) => ({ path }))];
}

export function recentCalls({ actor }: Store): Promise<EndedCall[]> {
  return actor.call("recentCalls", CALLS_LISTED, Date.now() + PATIENCE_MS);
}

export function preview({ actor }: Store, target: UndoTarget, retention: Retention): Promise<Preview[]> {
  return actor.call("previewUndo", { target, retention }, Date.now() + PATIENCE_MS);
}

/** It is not sent again if the worker dies, since a second undo of a path would take back the first. */
export function undo(
  { actor }: Store,
  target: UndoTarget,
  retention: Retention,
): Promise<Undone | undefined> {
  return actor.call("undo", { target, retention }, Date.now() + PATIENCE_MS);
}
