// Commands whose first words do not say what they do. A grant for the everyday spelling covers them too.
import type { Command } from "../effects/effects.ts";
import type { Push } from "../programs/git/pushes.ts";
import { findProgram } from "../programs/index.ts";
import { wordSet } from "../programs/language/alarming-words.ts";
import { ArgumentView } from "../programs/language/argument-view.ts";
import { readArguments } from "../programs/language/arguments.ts";

export const COMMENT_WORDS = "gh pr comment";

const COMMENTS =
  /^\/?repos(\/(\w[\w.-]*|\{\w+\})){2}\/(issues\/\d+\/comments|pulls\/\d+\/comments(\/\d+\/replies)?)$/;
/** Any other option might change the server or the method. */
const PLAIN_OPTIONS = wordSet("-X --method -f --raw-field -F --field -q --jq --silent");

/** The command itself, if it has no plainer spelling. `pushes` are its own. */
export function plainlySpelt(command: Command, pushes: readonly Push[], repository: string): Command {
  if (commentsThroughApi(command)) return { ...command, argv: COMMENT_WORDS.split(" ") };
  const [program, option, , ...rest] = command.argv;
  const pushesHere = pushes.length > 0 && pushes.every((push) => push.repository === repository);
  return program === "git" && option === "-C" && pushesHere
    ? { ...command, argv: [program, ...rest] }
    : command;
}

/** `gh` has no other way to answer a review thread. */
export function commentsThroughApi({ argv: [program = "", ...args] }: Command): boolean {
  if (program !== "gh" || args[0] !== "api") return false;
  const entry = findProgram(program);
  if (!entry) return false;
  const parsed = readArguments(program, args, entry);
  const run = new ArgumentView(parsed);
  return (
    run.operands.length === 1 &&
    COMMENTS.test(run.operands[0] ?? "") &&
    run.has("-f --raw-field -F --field") &&
    run.values("-X --method").every((method) => method.toUpperCase() === "POST") &&
    parsed.options.every(({ name }) => PLAIN_OPTIONS.has(name))
  );
}
