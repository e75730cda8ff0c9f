// Whether a command is another spelling of the words that a rule restricts. No allow rule or grant is read so.
import { normalize, resolve } from "node:path";
import type { Command } from "../effects/effects.ts";
import { type PlainCommand, type PlainOption, plainCommand } from "../programs/spelling/plain-command.ts";
import { TAKES_GOALS } from "../programs/spelling/synonyms.ts";
import { Cache } from "../workspace/cache.ts";
import { type Matcher, wordMatcher } from "./globs.ts";

type Test = (command: PlainCommand) => boolean;

/** An interpreter before a script. A glob must name a kind of file, or `python *` would cover every script. */
const INTERPRETER =
  /^((ba|da|z)?sh|source|\.|python[\d.]*|node|tsx|ts-node|bun|ruby|perl|php) (?=\S*\.\w+( |$)|[\w./-]*\/[\w-]+( |$))(?!-)/;
/** A launcher before a tool and its command. With only a tool, as in `npx tsc`, the rule may be about the launcher. */
const LAUNCHER =
  /^(npx|bunx|pnpx|uvx|(npm|pnpm|yarn|bundle) exec|(pnpm|yarn) dlx|(uv|poetry) run|python[\d.]* -m) (?=\w[\w.-]* \w)/;
/** It cannot be taken apart into letters. */
const GLOB_IN_CLUSTER = /^-[^-=]*[*?[{]/;

const tests = new Cache<readonly Test[]>(Infinity, 50_000);
const readings = new WeakMap<Command, readonly PlainCommand[]>();

export function isSpellingOf(words: string, command: Command): boolean {
  const forms = readings.get(command) ?? formsOf(command);
  readings.set(command, forms);
  return tests.get(words, () => testsFor(words)).some((test) => forms.some(test));
}

/** The command itself, and the script that it runs as a command of its own. */
function formsOf({ argv, cwd, script }: Command): PlainCommand[] {
  const [first = "", ...args] = argv;
  const own = plainCommand([first.includes("/") ? resolve(cwd, first) : first, ...args]);
  const path = first === "source" || first === "." ? args[0] : script;
  if (path === undefined) return [own];
  return [own, plainCommand([resolve(cwd, path), ...args.slice(args.indexOf(path) + 1)])];
}

function testsFor(typed: string): Test[] {
  const whole = typed.trim().split(/\s+/).join(" ");
  const bare = whole.replace(LAUNCHER, "").replace(INTERPRETER, "");
  return [...new Set([whole, bare])]
    .map((text) => text.split(" "))
    .filter((words) => !words.some((word) => GLOB_IN_CLUSTER.test(word)))
    .map((words) => testFor(plainCommand(words)));
}

function testFor(wanted: PlainCommand): Test {
  const isProgram = programMatcher(wanted.program);
  const words = wanted.words.map((word) => wordMatcher(plainPath(word)));
  const options = wanted.options.map(optionMatcher);
  // `python3` and `pip3` are the usual ones, but a rule on `python2` is about that version.
  const isAnyVersion = wanted.version === "" || wanted.version === "3";
  return (command) =>
    isProgram(command.program) &&
    (isAnyVersion || command.version === wanted.version) &&
    hasWords(command, words) &&
    options.every((matches) => command.options.some(matches));
}

/** A relative path in a rule starts anywhere, so it is held against the end of the program's path. */
function programMatcher(program: string): Matcher {
  const segments = normalize(program)
    .replace(/^(\.\.\/)+/, "")
    .split("/")
    .map(wordMatcher);
  return (path) => {
    // The script `./test` is not the program `test`.
    if (program.includes("/") && !path.includes("/")) return false;
    const ending = path.split("/").slice(-segments.length);
    return segments.every((matches, index) => index < ending.length && matches(ending[index] ?? ""));
  };
}

function hasWords({ program, words, mayBeValues }: PlainCommand, wanted: readonly Matcher[]): boolean {
  if (TAKES_GOALS.test(program)) return wanted.every((matches) => words.some(matches));
  let matched = 0;
  for (const word of words) {
    if (wanted[matched]?.(plainPath(word))) matched++;
    else if (!mayBeValues.has(word)) break;
  }
  return matched === wanted.length;
}

function optionMatcher({
  names: [name = ""],
  value,
  isGitsOwn,
}: PlainOption): (given: PlainOption) => boolean {
  const isName = wordMatcher(name);
  const isValue = value === undefined ? undefined : wordMatcher(value);
  return (given) =>
    given.isGitsOwn === isGitsOwn &&
    given.names.some(isName) &&
    (isValue ? isValue(given.value ?? given.next ?? "") : given.value !== "false");
}

function plainPath(word: string): string {
  return word.replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
}
