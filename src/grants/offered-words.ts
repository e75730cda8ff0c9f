// Which of a command's words the gate proposes for a grant. It is stricter here than with what the user types:
// the words, and not what follows them, must say what happens.
import type { Command } from "../effects/effects.ts";
import { findProgram } from "../programs/index.ts";
import { wordSet, wordsOf } from "../programs/language/alarming-words.ts";
import { readArguments } from "../programs/language/arguments.ts";
import { isLauncher } from "../programs/launchers.ts";
import type { Part } from "../rules/parts.ts";
import { isPlainWord } from "./leading-words.ts";

const MAX_SUBCOMMANDS = 3;
const SUBCOMMAND = /^[a-z][a-z\d]{0,15}([-_:][a-z\d]{1,16}){0,3}$/;
/** These take code, a package, a request or a setting of the caller's choice. */
const OPEN_ENDED = wordSet(`
  exec eval x dlx shell ssh console repl call invoke api sql query install i add get download clone checkout co pull
  init create new generate tool script config set alias extension plugin auth login debug attach proxy wrap`);
/** What these destroy or release cannot be had back, so each call is worth a look. */
const FINAL = wordSet(`
  delete destroy drop rm remove prune purge wipe reset clean clear kill terminate uninstall merge publish revoke`);
/** Of the commands that go beyond the project, only those with such a verb are proposed: any other may do anything. */
const EVERYDAY = wordSet(
  "push upload tag up down start stop restart deploy apply upgrade migrate tidy vendor lock sync",
);
const EVERYDAY_ON_FORGE =
  /^(gh|glab) (pr|mr|issue|label|run) (create|new|edit|comment|note|review|ready|close|reopen|rerun)$/;

export function mayBeSubcommand(word: string): boolean {
  return SUBCOMMAND.test(word);
}

export function soundsFinal(name: string): boolean {
  return wordsOf(name).some((word) => FINAL.has(word));
}

/** The program with its subcommands, or with the name of its task. Never the program alone. */
export function leadingWordsOf({ argv: [program = "", ...args] }: Command, part: Part): string[] | undefined {
  if (!isPlainWord(program) || isLauncher(program)) return undefined;
  const isFollowed = part.commands.some(({ role }) => role === "indirect");
  const subcommands = subcommandsOf(program, args, isFollowed);
  if (!subcommands) return undefined;

  const words = [program, ...subcommands];
  if (EVERYDAY_ON_FORGE.test(words.join(" "))) return words;
  const isContained = part.objections.length === 0;
  const runsTask = isFollowed || (isContained && findProgram(program) !== undefined);
  const isTooWide = (word: string): boolean =>
    (word === "run" ? !runsTask : OPEN_ENDED.has(word)) || soundsFinal(word) || namesProgram(word);
  const isOrdinary = isFollowed || isContained || EVERYDAY.has(subcommands.at(-1) ?? "");
  return isOrdinary && !subcommands.some(isTooWide) ? words : undefined;
}

function subcommandsOf(program: string, args: readonly string[], isFollowed: boolean): string[] | undefined {
  const first = args.slice(0, MAX_SUBCOMMANDS);
  const end = first.findIndex((word) => !mayBeSubcommand(word));
  const plain = end === -1 ? first : first.slice(0, end);
  const entry = findProgram(program);
  const entryAt = (words: readonly string[]) => entry && readArguments(program, words, entry).program;
  const taken = plain
    .map((_, index) => plain.slice(0, index + 1))
    .find((words) => words.at(-1) !== "run" && !entryAt(words)?.subcommands);
  if (!taken || isFollowed || (entry?.subcommands && entryAt(taken))) return taken;
  // An unknown program may run what it is given next, as `wrapper proxy ./tool` does.
  if (!entry && args.slice(plain.length).some((word) => word === "--" || !word.startsWith("-")))
    return undefined;
  // No table says which words are subcommands, so all count. After a known program, a single one is an operand.
  return plain.length > 1 || !entry || entry.subcommands ? plain : undefined;
}

/** As in `wrapper bash` or `uv run git`. */
function namesProgram(word: string): boolean {
  return isLauncher(word) || findProgram(word)?.subcommands !== undefined;
}
