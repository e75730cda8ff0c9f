// One form for all the spellings of a command. It is a good guess, so it serves only what restricts.
import { basename } from "node:path";
import { findProgram } from "../index.ts";
import { type Arguments, type GivenOption, readArguments } from "../language/arguments.ts";
import type { Role } from "../language/program.ts";
import {
  INSTALLS_BY_DEFAULT,
  optionsMeant,
  PROJECT_TOOL,
  RUNS_SCRIPTS_BY_NAME,
  usualProgram,
  usualWords,
} from "./synonyms.ts";

export interface PlainOption {
  /** The one that it was given by, then its others. Any that is longer than a letter has two dashes. */
  readonly names: readonly string[];
  readonly value?: string;
  /** The word after it, if that may be its value. */
  readonly next?: string;
  readonly role?: Role;
  /** It stands before git's verb, and means something else after it: `git -c NAME=VALUE switch -c topic`. */
  readonly isGitsOwn: boolean;
  /** No table has read it: the program is unknown, or hands it on, as `npx` does. */
  readonly isLeftOver: boolean;
}

export interface PlainCommand {
  /** A known program's usual name, or else the name or the path as it was given. */
  readonly program: string;
  /** `3.12` for `python3.12`. */
  readonly version: string;
  /** The subcommands and the operands. */
  readonly words: readonly string[];
  /** How many of the words the program's table knows for subcommands. */
  readonly depth: number;
  /** The program, then the same with one and with two of its words: `git`, `git stash`, `git stash drop`. */
  readonly phrases: readonly string[];
  readonly options: readonly PlainOption[];
  /** The words that may really be values of options that no table lists. */
  readonly mayBeValues: ReadonlySet<string>;
}

type Option = Pick<GivenOption, "name" | "value" | "next" | "role">;

const VERSIONED = /^([a-z+-]*[a-z+])-?(\d[\d.]*)$/;
/** Where no table says which it is, a longer word is more likely one option, as `-delete` is. */
const SHORT_CLUSTER = /^-[a-zA-Z]{1,3}$/;
const ASKS_ABOUT = /^(-[hv]|--help|--version)$/;

export function plainCommand([first = "", ...rest]: readonly string[]): PlainCommand {
  const { name, version } = withoutVersion(PROJECT_TOOL.test(`/${first}`) ? basename(first) : first);
  const [program = "", ...implied] = usualProgram(name);
  const args = [...implied, ...rest];
  const parsed = read(program, args);
  const left = readLeftOver(parsed);
  const subcommands = parsed.name.slice(program.length).split(" ").slice(1);
  const words = wordsOf(program, subcommands, left.operands, args);
  const phrases = [0, 1, 2]
    .filter((length) => length <= words.length)
    .map((length) => [program, ...words.slice(0, length)].join(" "));

  const given = [...parsed.options.map(asSpelt), ...left.options];
  if (args.includes("--")) given.push({ name: "--" });
  const gitsOwn = program === "git" ? optionsBeforeVerb(args, parsed) : 0;
  const options = given.flatMap(({ name, value, next, role }, index) =>
    optionsMeant(phrases, name.replace(/^-(?=\w.)/, "--")).map((names) => ({
      names,
      // `--force=true` is `--force`.
      value: value?.replace(/(^|=)true$/, "") || undefined,
      next: value === undefined ? next : undefined,
      role,
      isGitsOwn: index < gitsOwn,
      isLeftOver: index >= parsed.options.length,
    })),
  );
  const mayBeValues = new Set(options.flatMap(({ next }) => next ?? []));
  return { program, version, words, depth: subcommands.length, phrases, options, mayBeValues };
}

/** `pip3` is `pip`, but `bzip2` is no `bzip`. */
function withoutVersion(name: string): { name: string; version: string } {
  const [, plain = "", version = ""] = VERSIONED.exec(name) ?? [];
  const entry = plain && findProgram(plain);
  return entry && entry === findProgram(name) ? { name: plain, version } : { name, version: "" };
}

function read(program: string, args: readonly string[]): Arguments {
  return readArguments(program, args, findProgram(program) ?? { syntax: "raw" });
}

/** A table completes `--force` to `--force-with-lease`, if it lists only that. */
function asSpelt(option: GivenOption): Option {
  return option.word.startsWith("--") ? { ...option, name: option.word.replace(/=.*/s, "") } : option;
}

/** Finds the options among the arguments that the table has left as they came. */
function readLeftOver({ operands: args, dashesAt }: Arguments): { operands: string[]; options: Option[] } {
  const end = dashesAt ?? (args.includes("--") ? args.indexOf("--") : args.length);
  const operands: string[] = [];
  const options: Option[] = [];
  for (const [index, word] of args.entries()) {
    if (word === "--") continue;
    if (index >= end || !/^-./.test(word)) {
      operands.push(word);
      continue;
    }
    const [name = "", value] = word.split(/=(.*)/s);
    const names = SHORT_CLUSTER.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : [name];
    const next = args[index + 1]?.startsWith("-") ? undefined : args[index + 1];
    options.push(...names.map((each) => ({ name: each, value, next })));
  }
  return { operands, options };
}

function wordsOf(
  program: string,
  subcommands: readonly string[],
  operands: readonly string[],
  args: readonly string[],
): string[] {
  const words = [...subcommands, ...operands];
  if (words.length === 0)
    return INSTALLS_BY_DEFAULT.test(program) && !args.some((arg) => ASKS_ABOUT.test(arg)) ? ["install"] : [];
  const usual = usualWords(program, words);
  const isScript = RUNS_SCRIPTS_BY_NAME.test(program) && subcommands.length === 0 && usual[0] === words[0];
  return isScript ? ["run", ...usual] : usual;
}

function optionsBeforeVerb(args: readonly string[], { name, options }: Arguments): number {
  const [, verb] = name.split(" ");
  return verb === undefined ? options.length : read("git", args.slice(0, args.indexOf(verb))).options.length;
}
