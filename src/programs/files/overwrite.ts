// A write replaces what the file holds, unless its entry says otherwise with one of these roles.
import type { Invocation } from "../language/program.ts";

/** It changes the file in place, adds to it or leaves its content alone. */
export function edits(run: Invocation, path: string): void {
  run.touches("write", path, { keeps: true });
}

/** It reads all of its input first, so writing to that same file is an edit: `sort -o f f`. */
export function writesLast(run: Invocation, path: string): void {
  run.touches("write", path, { waitsForInput: true });
}
