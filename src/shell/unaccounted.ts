// The words that no table accounts for: all those of an unknown program, and those that a known one's entry leaves out.

import { noEffects, replaces } from "../effects/effects.ts";
import { isUnbounded } from "../effects/markers.ts";
import { findProgram } from "../programs/index.ts";
import { alarmingName, alarmingWord, wordSet, wordsOf } from "../programs/language/alarming-words.ts";
import { type Arguments, byName, type GivenOption } from "../programs/language/arguments.ts";
import type { Program } from "../programs/language/program.ts";
import { isLoopback } from "../programs/network/address.ts";
import { isDiscard } from "../workspace/git-losses.ts";
import { type Frame, Output } from "./frame.ts";
import type { ProgramRun } from "./invocation.ts";
import { isRemote, mention } from "./mentions.ts";
import type { Scope } from "./scope.ts";
import { isSettled } from "./scripts.ts";

/** In any program, these only choose what is shown, and how. */
const PRESENTS = wordSet(`
  help version verbose quiet silent json all long short full color colour format sort filter limit depth since until
  tail tree graph stat summary plain name-only human-readable ignore-case installed outdated offline no-color no-colour
  no-pager no-header no-headers no-headings no-legend no-trunc no-progress no-graph no-dev`);
/** Even where options are open-ended, one with such a word serves, starts a program, or changes or prints settings. */
const DOES_MORE = wordSet(`
  serve servedir server listen daemon open stop kill record exec executable command cmd shell program wrapper launcher
  compiler plugin xplugin plugins pager editor docker gdb global system set licenses`);
/** As the only argument, these ask for the version or for help. */
const ASKS_ABOUT = /^-([hvV]|version|help)$/;
const NAMES_HOST =
  /^--?([\w-]{1,32}[-._])?(host(name|s)?|server|remote([-_]\w+)?|machine|endpoint|url|uri|addr(ess)?|proxy|registry|cluster|context|connect|dsn)(=|$)/i;
const DOMAIN = /^([a-z\d-]{1,63}\.){1,8}(com|org|net|io|dev|app|cloud|internal|local|lan)(:\d+)?$/;
const NAMES_OUTPUT = /^(-o|--out[\w-]*|--log-[\w-]+)(=|$)/;

/** For a program that no table knows, or a task whose body cannot be read. */
export function vetUnfamiliar(run: ProgramRun, scope: Scope, frame: Frame): void {
  const changed = run.definitions?.find((path) => !isSettled(path, frame.recorder));
  if (changed) run.unknown(`depends on ${changed}, which has been changed in this session`);
  // What it is fed is hidden from the model, and may be a script or a query.
  if (run.stdin && !isUnbounded(run.stdin))
    run.unknown("is not known, and is fed text that may tell it what to do");
  if (run.cwd !== frame.recorder.projectCwd && !run.inProject("."))
    run.reaches("is not known, and works outside the project");
  if (alarmingName(run.name, run.args))
    run.raise("alarming-word", "has a name that suggests it does more than look");
  if (run.args.some((word) => isDomain(word, run)))
    run.raise("other-host", "is given the address of another machine");
  run.notes("runs-project-code");
  run.notes("uses-network");
  vetWords(run.args, run, scope, frame);
  vetCommands(trailingCommands(run.args), run, scope, frame);
}

/** For a known program, once its entry has run. */
export function vetUnlisted(parsed: Arguments, run: ProgramRun, scope: Scope, frame: Frame): void {
  const { options, operands } = run.unaccounted();
  const { program, args } = parsed;
  if (program?.inert) {
    for (const { value } of options) if (value) mention(value, run.cwd, frame.recorder);
    return;
  }
  const stray = options.find(({ name }) =>
    parsed.openEnded ? saysItDoesMore(name) : !onlyPresents(name, args),
  );
  if (stray && !run.hasObjected && !run.definitions)
    run.raise("unlisted-option", `has the option ${stray.name}, which the gate does not know`);
  // The letters of a cluster share one word, which is vetted once.
  const distinct = options.filter(
    ({ word, next }, index) => next !== undefined || word !== options[index + 1]?.word,
  );
  const unread = program && !run.startsOthers ? rawOptions(unparsed(parsed, run), program) : [];
  for (const { word, next } of [...distinct, ...unread])
    vetWords(next === undefined ? [word] : [word, next], run, scope, frame, [word]);
  if (!run.definitions) vetWords(operands, run, scope, frame);
}

function onlyPresents(name: string, args: readonly string[]): boolean {
  return /^-\d$/.test(name) || PRESENTS.has(name.slice(2)) || (args.length === 1 && ASKS_ABOUT.test(name));
}

function saysItDoesMore(name: string): boolean {
  return !name.startsWith("--no-") && wordsOf(name).some((word) => DOES_MORE.has(word));
}

/** Where more options may stand: in what an entry reads for itself, and in what a tool passes on after `--`. */
function unparsed(
  { program, args, operands, dashesAt, openEnded }: Arguments,
  run: ProgramRun,
): readonly string[] {
  if (program?.syntax === "raw") return args;
  return openEnded ? operands.slice(dashesAt ?? operands.length).filter((word) => !run.prose?.has(word)) : [];
}

function rawOptions(args: readonly string[], { options }: Program): Pick<GivenOption, "word" | "next">[] {
  const listed = new Map(byName(options));
  return args.flatMap((word, index) => {
    if (!/^-(-\w|.*[=/~])/.test(word) || listed.has(word.split("=", 1).join())) return [];
    return [{ word, next: word.includes("=") ? undefined : args[index + 1] }];
  });
}

/** `verbs` are those of the words that may say what the program is to do. */
function vetWords(
  words: readonly string[],
  run: ProgramRun,
  scope: Scope,
  frame: Frame,
  verbs = words,
): void {
  const alarming = alarmingWord(verbs);
  if (alarming)
    run.raise("alarming-word", `is given "${alarming}", which suggests that it does more than look`);
  if (words.some((word, index) => isRemote(word) || namesHost(word, words[index + 1])))
    run.raise("other-host", "is given the address of another machine");
  for (const [index, word] of words.entries()) {
    mention(word, run.cwd, frame.recorder, /^-[^=]*$/.test(words[index - 1] ?? ""));
    const output = optionValue(NAMES_OUTPUT, word, words[index + 1]);
    if (output && run.workspace.kindOf(run.resolve(output)) === "file") run.touches("write", output);
  }
  const quoted = words.filter((word) => word.includes(" ")).map((word) => [word.replace(/^-[\w.-]+=/, "")]);
  vetCommands(quoted, run, scope, frame);
}

/** `shop.app` may be a file or a Python module instead. */
function isDomain(word: string, run: ProgramRun): boolean {
  if (!DOMAIN.test(word)) return false;
  const module = word.replaceAll(".", "/");
  return ![word, `${module}.py`, `${module}/__init__.py`].some((path) =>
    run.workspace.kindOf(run.resolve(path)),
  );
}

function namesHost(word: string, next: string | undefined): boolean {
  const host = optionValue(NAMES_HOST, word, next);
  return host !== undefined && !/^(-|\d*$)/.test(host) && !isLoopback(host);
}

/** The value that the word is given, if it is such an option. */
function optionValue(options: RegExp, word: string, next: string | undefined): string | undefined {
  const option = options.exec(word)?.[0];
  return option?.endsWith("=") ? word.slice(option.length) : option && next;
}

/** What it would run if it were a wrapper: `tool git push`, or `tool run -- git push`. */
function trailingCommands(args: readonly string[]): (readonly string[])[] {
  const starts = [args.findIndex((word) => !/^(-|\d|(run|exec|proxy)$)/.test(word)), args.indexOf("--") + 1];
  return [...new Set(starts)].map((start) => args.slice(start)).filter((argv) => argv.length > 1);
}

/** It is only a guess that these run, so their effects can send the call to the judge but never stop it. */
function vetCommands(
  guesses: readonly (readonly string[])[],
  run: ProgramRun,
  scope: Scope,
  frame: Frame,
): void {
  for (const argv of guesses) {
    const [name = ""] = argv[0]?.split(/[ ;]/, 1) ?? [];
    if (name !== name.toLowerCase() || !(name === "cd" || findProgram(name))) continue;
    const effects = noEffects();
    const aside = { ...frame, recorder: frame.recorder.aside(effects), stdout: new Output() };
    if (argv.length === 1) frame.interpreter.source(argv.join(), scope, aside);
    else frame.interpreter.program(argv, scope, aside);
    const removes = effects.files.some(
      (file) =>
        /^(delete|move)$/.test(file.access) ||
        isDiscard(file.git) ||
        (replaces(file) && run.workspace.kindOf(file.path) !== undefined),
    );
    if (removes || effects.objections.length > 0)
      run.raise("may-run-command", `is given a command that it may run, ${name}`);
  }
}
