// What the readers of every tool share.

import { recordCode } from "../../code/inline-code.ts";
import type { Language } from "../../code/literals.ts";
import type { Access, FileDetails } from "../../effects/effects.ts";
import { type Recorder, TooComplex } from "../../effects/recorder.ts";
import { MAX_SOURCE_BYTES, readingsOf, type ShellContext } from "../../shell/analyse.ts";
import { CHARACTERS_PER_EFFORT, exert } from "../../workspace/effort.ts";
import { realPath } from "../../workspace/real-path.ts";
import { atOnce, type Steps } from "../../workspace/turns.ts";
import type { Action } from "../action.ts";

export type Input = Readonly<Record<string, unknown>>;

/** Records what one tool's input would do, and says which kind of call it is. */
export type ToolReader = (input: Input, recorder: Recorder) => Action["kind"];

export type Start = Pick<ShellContext, "startIn" | "env" | "shell">;

/** Of a recorder's budget, so that one call holds at most some 200 shell strings. */
const SHELL_COST = 50;
export const MAX_CODE_LENGTH = 4 * MAX_SOURCE_BYTES;

export function isInput(value: unknown): value is Input {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

export function malformed(field: string, recorder: Recorder): void {
  recorder.unknown(`the call's ${field} is missing or has the wrong type`, true);
}

/** `path` is absolute, and no glob. */
export function recordFile(access: Access, path: string, recorder: Recorder, details?: FileDetails): void {
  recorder.spend(1);
  recorder.effects.files.push({ ...details, access, path, literal: true });
}

export function recordShell(source: string, recorder: Recorder, start?: Start): void {
  atOnce(recordShellInSteps(source, recorder, start));
}

export function recordShellInSteps(source: string, recorder: Recorder, start?: Start): Steps<void> {
  recorder.spend(SHELL_COST);
  return readingsOf(
    source,
    { ...start, cwd: recorder.projectCwd, workspace: recorder.workspace },
    recorder.effects,
  );
}

export function recordProgram(code: unknown, language: Language, recorder: Recorder): void {
  const startShell = (source: string): void => recordShell(source, recorder);
  if (typeof code !== "string") malformed("code", recorder);
  else if (code.length > MAX_CODE_LENGTH) throw new TooComplex();
  else {
    exert(code.length / CHARACTERS_PER_EFFORT);
    recordCode(code, language, { recorder, cwd: recorder.projectCwd, startShell });
  }
}

export function exists(path: string, { workspace }: Recorder): boolean {
  return workspace.kindOf(path) !== undefined;
}

/** Whether it is there, or an allowed call that has not ended may put it there. */
export function mayExist(path: string, recorder: Recorder): boolean {
  const { ledger } = recorder.workspace;
  if (exists(path, recorder)) return true;
  const real = realPath(path);
  return ledger.isPending(real) || real !== realPath(path, ledger.pendingLinks());
}
