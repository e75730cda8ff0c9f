// Paths and addresses in text whose meaning is not known: an unknown program's arguments, or inline code.
import type { Recorder } from "../effects/recorder.ts";

const OPTION_PREFIX = /^([\w-]+=|-\w(?=[/~])|@)/;
const REMOTE = /^\w[\w+.-]*:\/\/|^[\w.-]+@[\w.-]+:|^(\d{1,3}\.){3}\d{1,3}\b/;
const ROOTED_PATH = /^(\/|~\/|\.)[^\n]*$/;
const QUOTED = /"([^"\n]*)"|'([^'\n]*)'/g;

export function isRemote(argument: string): boolean {
  return REMOTE.test(argument.replace(OPTION_PREFIX, ""));
}

/** Records an argument as a path that may be read or changed, if it looks like one. */
export function mention(argument: string, cwd: string, recorder: Recorder): void {
  const text = argument.replace(OPTION_PREFIX, "");
  const isPath = ROOTED_PATH.test(text) || (/[/.]/.test(text) && !/^-|\s/.test(text) && !REMOTE.test(text));
  if (isPath) recorder.touch("mention", text.replace(/^~(?=\/)/, recorder.workspace.home), cwd);
}

/** The string literals of code in any language, roughly. */
export function quotedIn(code: string): string[] {
  return Array.from(code.matchAll(QUOTED), ([, double, single]) => double ?? single ?? "");
}
