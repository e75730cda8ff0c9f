// Reads a service's command line without knowing its options.
import { asksForHelp, wordSet, wordsOf } from "../language/alarming-words.ts";
import { CHANGES, LOOKS, REPORTS, SECRET_NOUNS } from "./vocabulary.ts";

export interface Word {
  readonly text: string;
  /** It follows an option, so it may be that option's value. It can count against a command, never for it. */
  readonly doubtful: boolean;
}

/** Common options that take no value, so the word after them stands for itself. */
const BARE_FLAGS = wordSet(`
  --recursive --delete --prune --all --force --yes --quiet --json --verbose --remote --local --drop --diff --no-color
  --no-cli-pager -A -y`);

/** What follows one of these may be a command for another machine, with options of its own. */
const RUNS_COMMAND = wordSet("run exec execute ssh shell console sh enter debug");

function mayTakeValue(argument: string | undefined): boolean {
  return argument !== undefined && /^-[^=]+$/.test(argument) && !BARE_FLAGS.has(argument);
}

/** The arguments that are neither options nor the values of `valueOptions`. `apps:info` is two words. */
export function commandWords(args: readonly string[], valueOptions: string): Word[] {
  const takesValue = valueOptions.split(" ");
  return args.flatMap((argument, index) => {
    const previous = args[index - 1];
    if (argument.startsWith("-") || (previous !== undefined && takesValue.includes(previous))) return [];
    const texts = /^[\w-]+(:[\w-]+)+$/.test(argument) ? argument.split(":") : [argument];
    return texts.map((text) => ({ text, doubtful: mayTakeValue(previous) }));
  });
}

/** Whether the words begin with one of the commands in a list. */
export function startsWithAny(words: readonly Word[], list: string | undefined, only?: "firm"): boolean {
  return (list?.split(",") ?? []).some((command) =>
    command
      .trim()
      .split(" ")
      .every((pattern, index) => {
        const word = words[index];
        if (pattern === "$") return words.slice(index).every((rest) => rest.doubtful && !changes(rest));
        return word !== undefined && !(only && word.doubtful) && fits(word.text, pattern);
      }),
  );
}

function fits(text: string, pattern: string): boolean {
  const [start = "", end] = pattern.split("*");
  return end === undefined ? text === start : text.startsWith(start) && text.endsWith(end);
}

function partsOf(word: Word): string[] {
  return /^[\w.-]+$/.test(word.text) ? wordsOf(word.text) : [];
}

function changes(word: Word): boolean {
  return partsOf(word).some((part) => CHANGES.has(part));
}

/** Whether the first verb only looks: `list`, `describe-instances`, `backups-list`, `vm.info`. */
export function isQuery(words: readonly Word[]): boolean {
  const lastChange = words.findLastIndex(changes);
  // A verb that may also name a group counts only when at most one word follows it.
  const ending = words.filter((word) => !word.doubtful).slice(-2);
  for (const [index, word] of words.entries()) {
    if (changes(word)) return false;
    if (word.doubtful) continue;
    const parts = partsOf(word);
    const verb = parts.at(-1) ?? "";
    const endsCommand = ending.includes(word) && index > lastChange;
    if (LOOKS.has(parts[0] ?? "") || ((LOOKS.has(verb) || REPORTS.has(verb)) && endsCommand)) return true;
  }
  return false;
}

export function namesSecret(words: readonly Word[]): boolean {
  return words.some((word) => partsOf(word).some((part) => SECRET_NOUNS.has(part)));
}

/** Whether one of `previews` is plainly in force: given as itself, and not turned off again. */
export function isPreview(args: readonly string[], previews: string | undefined): boolean {
  if (previews === undefined || args.some((word) => word === "--" || RUNS_COMMAND.has(word))) return false;
  const spellings = previews.split(" ");
  const names = spellings.map((spelling) => spelling.replace(/^-+|=.*/g, ""));
  const related = [...args.entries()].filter(
    ([, word]) => word.startsWith("-") && names.includes(word.replace(/^-+(no-?)?|=.*/g, "")),
  );
  return (
    related.length > 0 &&
    related.every(
      ([at, word]) =>
        spellings.includes(word) &&
        !mayTakeValue(args[at - 1]) &&
        !/^(false|no|0)$/i.test(args[at + 1] ?? ""),
    )
  );
}

/** It asks for the program's version, or for help on a command. */
export function onlyInforms(args: readonly string[]): boolean {
  if (args.length === 1 && /^(--?version|-h|-help)$/.test(args[0] ?? "")) return true;
  const command = args.slice(0, -1);
  return asksForHelp(args) && !command.some((word) => word.startsWith("-") || RUNS_COMMAND.has(word));
}
