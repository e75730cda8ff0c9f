// What follows from the order of a command's effects. Each function amends those that have been recorded.
import { normalize } from "node:path";
import { statOf } from "../../shared/stat.ts";
import type { GitStep } from "../workspace/git-losses.ts";
import { realPath } from "../workspace/real-path.ts";
import { type Command, type FileEffect, onlyOpens, type PushOrder, replaces } from "./effects.ts";
import { isUnbounded } from "./markers.ts";

/** The places in the list from `first` on. */
export function since(first: number, files: readonly FileEffect[]): number[] {
  return Array.from({ length: files.length - first }, (_, offset) => first + offset);
}

/** Marks the writes at these places that replace a file while one of `inputs` still needs it: `sort f > f`. */
export function markOwnInputs(
  files: FileEffect[],
  places: readonly number[],
  inputs: () => readonly FileEffect[],
): void {
  let needed: Set<string> | undefined;
  for (const index of places) {
    const file = files[index];
    if (!file || !replaces(file) || file.copyOf !== undefined || isUnbounded(file.path)) continue;
    needed ??= new Set(inputs().flatMap((input) => (isInput(input) ? realPath(normalize(input.path)) : [])));
    if (needed.size > 0 && needed.has(realPath(file.path)))
      files[index] = file.waitsForInput
        ? { ...file, keeps: file.keeps ?? true }
        : { ...file, destroysInput: true };
  }
}

function isInput({ access, path, fromHistory }: FileEffect): boolean {
  return access === "mention" ? statOf(path) !== undefined : onlyOpens(access) && !fromHistory;
}

/** Notes that the git commands from `from` on only run once these steps have succeeded. */
export function markFollowing(files: FileEffect[], from: number, steps: readonly GitStep[]): void {
  for (let index = from; steps.length > 0 && index < files.length; index++) {
    const file = files[index];
    if (file?.git) files[index] = { ...file, follows: [...(file.follows ?? []), ...steps] };
  }
}

/** Notes that the pushes from `from` on only run once these commands have succeeded. */
export function markPushesFollowing(pushes: PushOrder[], from: number, commands: readonly Command[]): void {
  for (const push of commands.length > 0 ? pushes.splice(from) : [])
    pushes.push({ ...push, follows: [...commands, ...(push.follows ?? [])] });
}
