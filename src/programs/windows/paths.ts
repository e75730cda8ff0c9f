import { UNKNOWN } from "../../effects/markers.ts";
import type { Invocation } from "../language/program.ts";

/** A Windows path in the form that the rules grade: a drive is the root, and well-known variables are filled in. */
export function fromWindows(run: Invocation, path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(
      /^(~|\$home|\$env:(userprofile|home)|%(userprofile|homepath)%)(?=\/|$)/i,
      () => run.workspace.home,
    )
    .replace(/^(\$env:te?mp|%te?mp%)(?=\/|$)/i, () => run.workspace.temp)
    .replace(/^([a-z]:|\$env:systemdrive|%systemdrive%)\/?/i, "/")
    .replace(/\$[\w:{}]+|%\w+%/g, UNKNOWN);
}
