// Paths and addresses in an argument whose meaning is not known.

import { isSensitive } from "../../shared/secrets/paths.ts";
import { type Recorder, resolvePath } from "../effects/recorder.ts";

const REMOTE = /(^|=)(\w[\w+.-]{0,31}:\/\/|[\w.-]{1,64}@[\w.-]{1,255}:|(\d{1,3}\.){3}\d{1,3}\b)/;
const ROOTED_PATH = /^(\/|~(\/|$)|\.)[^\n]*$/;

export function isRemote(argument: string): boolean {
  return REMOTE.test(argument);
}

/**
 * Records each path in an argument as one that may be read or changed. A bare name counts only in an option's value,
 * since anywhere else it is more likely a subcommand.
 */
export function mention(argument: string, cwd: string, recorder: Recorder, isValue = false): void {
  const { workspace } = recorder;
  const mayBeBare = isValue || argument.includes("=");
  const isPath = (text: string): boolean =>
    ROOTED_PATH.test(text) ||
    (/[/.]/.test(text) && !/\s/.test(text)) ||
    (mayBeBare && (isSensitive(`/${text}`) || workspace.kindOf(resolvePath(text, cwd)) !== undefined));
  for (const text of valuesIn(argument))
    if (isPath(text))
      recorder.touch(
        "mention",
        text.replace(/^~(?=\/|$)/, () => workspace.home),
        cwd,
      );
}

/** Where a path may stand: `--out=PATH`, `-oPATH`, `@PATH`, `xml:PATH`, `-Wl,-Map,PATH`, `file://PATH`. */
function valuesIn(argument: string): string[] {
  const value = argument.replace(/^(-*[\w.-]+=|@)/, "").replace(/^file:\/\//, "");
  if (isRemote(value)) return [];
  const attached = /^-\w.*[/.~]/.test(value) ? [value.slice(2), value.replace(/^-\w+/, "")] : [];
  const parts = /\s/.test(value) ? [] : value.split(/[=,:]@?/);
  return [...new Set([value, ...attached, ...parts])].filter((text) => /^[^-]/.test(text));
}
