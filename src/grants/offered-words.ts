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
  init create new generate tool script config set alias extension plugin auth login debug attach`);
/** What these destroy or release cannot be had back, so each call is worth a look. */
const FINAL = wordSet(`
  delete destroy drop rm remove prune purge wipe reset clean clear kill terminate uninstall merge publish revoke`);
/** `gh pr create` makes a record, where `npm create` runs a package. */
const MAKES_RECORD = /^(gh|glab) (pr|mr|issue|label) (create|new)$/;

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
  const runsTask = isFollowed || (findProgram(program) !== undefined && part.objections.length === 0);
  const isTooWide = (word: string): boolean =>
    (word === "run" ? !runsTask : OPEN_ENDED.has(word)) || soundsFinal(word) || namesProgram(word);
  return MAKES_RECORD.test(words.join(" ")) || !subcommands.some(isTooWide) ? words : undefined;
}

function subcommandsOf(program: string, args: readonly string[], isFollowed: boolean): string[] | undefined {
  const first = args.slice(0, MAX_SUBCOMMANDS);
  const end = first.findIndex((word) => !mayBeSubcommand(word));
  const plain = end === -1 ? first : first.slice(0, end);
  const entry = findProgram(program);
  // The table does not say which words are subcommands, so all count. A single one is more likely an operand.
  if (entry && !entry.subcommands && !isFollowed) return plain.length > 1 ? plain : undefined;
  const needsMore = (words: readonly string[]): boolean =>
    words.at(-1) === "run" ||
    (entry !== undefined && readArguments(program, words, entry).program?.subcommands !== undefined);
  return plain.map((_, index) => plain.slice(0, index + 1)).find((words) => !needsMore(words));
}

/** As in `wrapper bash` or `uv run git`. */
function namesProgram(word: string): boolean {
  return isLauncher(word) || findProgram(word)?.subcommands !== undefined;
}
