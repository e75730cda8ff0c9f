// `T=$(mktemp -d); rm -rf "$T"/*` empties the root when mktemp fails. So after the first reading, in which every step
// gives its value, the text is read again for each such step, with that one failing and printing nothing.
import { normalize } from "node:path";
import { type Effects, type FileEffect, removesOrLocks } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { isFloor } from "../effects/objections.ts";
import type { Recorder } from "../effects/recorder.ts";
import { isGlob } from "../workspace/glob.ts";

/** These only work on their arguments, or lead to the script that is running. */
const CANNOT_FAIL =
  /^(echo|printf|pwd|dirname|basename|whoami|nproc|uname|id -u)( |$)|^date( "?'?\+|$)|^(cd|realpath|readlink) .*(\$\{?0|BASH_SOURCE)/;

export function canFail(command: string): boolean {
  return !CANNOT_FAIL.test(command);
}

/** Adds the harm that only a reading with a failed step shows. Its commands are no others than those of the first. */
export function addHarm(failed: Effects, recorder: Recorder): void {
  const { effects, workspace } = recorder;
  const harms = ({ access, path, recursive }: FileEffect): boolean => {
    const mayBeThere = recursive || isGlob(path) || !isLiteral(path);
    if (removesOrLocks(access)) return mayBeThere || workspace.kindOf(path) !== undefined;
    return access === "write" && workspace.kindOf(path) === "file";
  };
  const files = unseen(failed.files, effects.files, ({ access, path }) => [access, normalize(path)]).filter(
    harms,
  );
  if (files.length > 0) recorder.raise("step-may-fail", undefined, true);
  for (const file of files) effects.files.push(file);
  const floor = failed.objections.filter(isFloor);
  effects.objections.push(...unseen(floor, effects.objections, ({ id }) => id));
}

/** What one reading has found and another has not. */
export function unseen<Item>(
  found: readonly Item[],
  known: readonly Item[],
  keyOf: (item: Item) => unknown,
): Item[] {
  const keys = new Set(known.map((item) => JSON.stringify(keyOf(item))));
  return found.filter((item) => !keys.has(JSON.stringify(keyOf(item))));
}
