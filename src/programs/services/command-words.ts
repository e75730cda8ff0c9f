// Reads a service's command line without knowing all of its options.
import { asksForHelp, wordSet } from "../language/alarming-words.ts";

/** Common options that take no value, so the word after them stands for itself. */
const BARE_FLAGS = "--recursive --delete --all --force --quiet --json --verbose --no-color --no-cli-pager -A";

/** What follows one of these may be a command for another machine, with options of its own. */
const RUNS_COMMAND = /\b(run|exec|execute|ssh|shell|console|sh|enter|debug)\b/;

/** The arguments without the options that are known, and their values. An unknown option stays in its place. */
export function commandWords(args: readonly string[], options: string, switches = ""): string[] {
  const takesValue = wordSet(options);
  const bare = wordSet(`${BARE_FLAGS} ${switches}`);
  const words: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? "";
    const name = word.replace(/=.*/s, "");
    if (takesValue.has(word)) index++;
    else if (!takesValue.has(name) && !bare.has(word)) words.push(word);
  }
  return words;
}

/**
 * Whether the words begin with one of a list of commands, which commas separate. `(a|b)` is a choice, `?` makes it
 * optional, and `*` is any plain name. Names and options may follow a command, unless it ends in `$`: that is for
 * one that is also a group of commands, or that others can be chained to.
 */
export function startsWithAny(words: readonly string[], commands: string): boolean {
  const pattern = commands
    .replace(/,\s+|\|\s+/g, "|")
    .replaceAll(" $", "$")
    .replaceAll(".", "\\.")
    .replaceAll("*", "\\w[\\w./-]*");
  const line = words.map((word) => word.replace(/\s/g, "?")).join(" ");
  return commands !== "" && new RegExp(`^(${pattern})( |$)`).test(line);
}

/** Whether one of `previews` is plainly in force: given as itself, and not turned off again. */
export function isPreview(args: readonly string[], previews: string): boolean {
  const spellings = previews.split(" ");
  const names = spellings.map((spelling) => spelling.replace(/^-+|=.*/g, ""));
  // An option may be cut short: `--no-dry`.
  const related = [...args.entries()].filter(
    ([, word]) =>
      word.startsWith("-") && names.some((name) => name.startsWith(word.replace(/^-+(no-?)?|=.*/g, ""))),
  );
  const isInForce = ([at, word]: [number, string]): boolean =>
    spellings.includes(word) && !mayTakeValue(args[at - 1]) && !/^(false|no|0)$/i.test(args[at + 1] ?? "");
  return related.length > 0 && related.every(isInForce);
}

function mayTakeValue(argument = ""): boolean {
  return /^-[^=]+$/.test(argument) && !wordSet(BARE_FLAGS).has(argument);
}

/** It asks for the program's version, or for help on a command. */
export function onlyInforms(args: readonly string[]): boolean {
  if (args.length === 1 && /^(--?version|-h|-help)$/.test(args[0] ?? "")) return true;
  const command = args.at(-1) === "--help" ? args.slice(0, -1) : args;
  return (
    asksForHelp(args) && command.every((word) => /^[a-z][\w:-]*$/.test(word) && !RUNS_COMMAND.test(word))
  );
}
