import { findProgram } from "./index.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { WINDOWS_SHELLS } from "./windows/shells.ts";
import { WRAPPERS } from "./wrappers.ts";

const LAUNCHERS = new Set([INTERPRETERS, WRAPPERS, WINDOWS_SHELLS].flatMap((table) => Object.values(table)));

/** Launchers that the shell engine or another family of tables describes. */
const OTHER_LAUNCHERS = new Set("eval source . trap bun deno npx bunx pnpx uvx ssh".split(" "));

/** Whether this is a shell, an interpreter or a wrapper: allowing it by name alone would allow anything. */
export function isLauncher(name: string): boolean {
  const bare = name.slice(name.lastIndexOf("/") + 1);
  const program = findProgram(bare);
  return OTHER_LAUNCHERS.has(bare) || (program !== undefined && LAUNCHERS.has(program));
}
