// Paths in code, or in the input of a tool, whose doings the gate cannot follow.
import type { Access } from "../effects/effects.ts";
import type { Recorder } from "../effects/recorder.ts";
import { expand, locate } from "../omp/path-spellings.ts";
import { MAX_PATH_LENGTH } from "../workspace/paths.ts";

/** `given`: it is handed over, and may be read or changed. `named`: it is only a word, unless it is protected. */
export type Use = "read" | "write" | "delete" | "given" | "named";

const ACCESSES: Readonly<Record<Use, readonly Access[]>> = {
  read: ["read", "mention"],
  write: ["write"],
  delete: ["delete"],
  given: ["mention"],
  named: ["name"],
};
const HOME_VARIABLE = /^\$(HOME|\{HOME\})(?=\/|$)/;
/** Where secrets and system files lie, on this machine or on one like it. */
const WELL_KNOWN_ROOT = /^\/(home|Users|root|etc|usr|var|proc|System|private)$/;

/** Whether a text could be the path of a file here, unlike a paragraph, a web address or a route such as `/api/users`. */
export function mayBePath(text: string, recorder: Recorder): boolean {
  if (text.length > MAX_PATH_LENGTH || /^\/*$|[\n\0]|^(?!file:)[a-z][\w+.-]*:\/\//i.test(text)) return false;
  const top = /^\/[^/.][^/]*/.exec(text)?.[0];
  return (
    top === undefined ||
    WELL_KNOWN_ROOT.test(top) ||
    text.includes("/../") ||
    recorder.workspace.kindOf(top) !== undefined
  );
}

/** Whether a text is written as only paths are, or names something that is there. */
export function looksLikePath(text: string, recorder: Recorder, cwd?: string): boolean {
  if (!mayBePath(text, recorder)) return false;
  const isRooted = /^(\.\.?\/|\/)\S*$/.test(expand(withHome(text), recorder.workspace.home));
  return (
    isRooted || locateLoose(text, recorder, cwd).some((path) => recorder.workspace.kindOf(path) !== undefined)
  );
}

export function recordLoosePath(use: Use, text: string, recorder: Recorder, cwd?: string): void {
  for (const path of locateLoose(text, recorder, cwd)) {
    const recursive = use === "delete" && recorder.workspace.kindOf(path) === "directory";
    for (const access of ACCESSES[use]) recorder.touch(access, path, "/", { literal: true, recursive });
    recorder.spend(1);
  }
}

function locateLoose(text: string, recorder: Recorder, cwd?: string): string[] {
  return text === "/" ? [text] : locate(withHome(text), recorder, cwd);
}

function withHome(text: string): string {
  return text.replace(HOME_VARIABLE, "~");
}
