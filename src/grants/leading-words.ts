// Grants for every command that starts with certain words.
import { describe } from "../action/describe.ts";
import { isLauncher } from "../programs/launchers.ts";
import { commandMatches } from "../rules/policy.ts";
import { analyseShell, type ShellContext } from "../shell/analyse.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Scope } from "./scope.ts";

const ANY_PROGRAM = "any-program-at-all";
const PLAIN_WORD = /^[\w@%+=:,./~-]+$/;

export function isPlainWord(word: string): boolean {
  return PLAIN_WORD.test(word);
}

/** Throws, with the reason, for words that would allow too much or could never match. */
export async function leadingWordsScope(text: string, repository: string): Promise<Scope> {
  const words = text.trim().split(/\s+/);
  const objection = objectionTo(words, repository) ?? (await whyUnmatchable(words, repository));
  if (objection) throw new Error(objection);
  return { kind: "command", text: words.join(" ") };
}

/** Whether the words would start any program that is put after them, as `uv run` does. */
export function startsAnything(words: string, context: ShellContext): boolean {
  return analyseShell(`${words} ${ANY_PROGRAM}`, context).commands.some(
    ({ argv }) => argv[0] === ANY_PROGRAM,
  );
}

function objectionTo([program = "", ...rest]: readonly string[], cwd: string): string | undefined {
  const text = [program, ...rest].join(" ");
  if (!isPlainWord(program) || program.includes("=")) {
    return "A grant starts with a program's plain name. Give a command's first words, such as: npm test";
  }
  if (/[;&|<>$`"'\\]/.test(text)) {
    return "A grant covers one command, so it cannot hold quotes or other shell syntax. Give only plain first words.";
  }
  const isNarrowed = rest.some((word) => isPlainWord(word) && !word.startsWith("-"));
  const isOpen = isLauncher(program)
    ? !isNarrowed
    : startsAnything(text, { cwd, workspace: new Workspace() });
  if (isOpen) {
    return `${isLauncher(program) ? program : text} runs whatever it is given, so this would allow anything. Add the script or command that it may run.`;
  }
  return undefined;
}

/** Commands are matched as the gate reads them, without wrappers, so some words would not even match themselves. */
async function whyUnmatchable(words: readonly string[], cwd: string): Promise<string | undefined> {
  const firstGlob = words.findIndex((word) => !isPlainWord(word));
  const command = words.slice(0, firstGlob < 0 ? undefined : firstGlob).join(" ");
  const { commands } = await describe({ tool: "bash", input: { command }, cwd }, new Workspace());
  const direct = commands.filter(({ role }) => role === "direct");
  if (direct.some((one) => commandMatches(command, one))) return undefined;
  const instead = direct[0]?.line ?? "the command that it runs";
  return `These words would never match, because the gate looks through wrappers and system paths. Allow instead: ${instead}`;
}
