// A simple command: its assignments, words and redirects, and then a function, a builtin or a program.
import type { Assignment, Command } from "unbash";
import { obscure, UNKNOWN } from "../effects/markers.ts";
import { findProgram } from "../programs/index.ts";
import { readArguments } from "../programs/language/arguments.ts";
import { evaluate } from "./arithmetic.ts";
import { findBuiltin } from "./builtins.ts";
import { recordCommand } from "./command.ts";
import { simpleTest } from "./conditions.ts";
import { noteAssignment } from "./environment.ts";
import type { Expansion } from "./expand.ts";
import { canFail } from "./failures.ts";
import type { Frame, Typed } from "./frame.ts";
import { callFunction, restore } from "./functions.ts";
import { withRedirects } from "./redirects.ts";
import {
  aliasKey,
  type Definition,
  either,
  type Flow,
  failure,
  isSurelyOn,
  joinFlows,
  type Scope,
  STOPS,
  setVariable,
} from "./scope.ts";
import { markAltered } from "./search-output.ts";

/** In a POSIX shell, an assignment before one of these stays in force. */
const SPECIAL_BUILTIN = /^([:.]|source|eval|exec|export|readonly|set|shift|times|trap|unset)$/;

export function runSimple(node: Command, expansion: Expansion): Flow {
  const { failing, tested, cleanUp } = expansion.frame;
  const flow = runWords(node, expansion);
  const isErrexit = (scope: Scope): boolean => isSurelyOn("errexit", scope);
  const endsShell = expansion.aborts || (flow.ok.length === 0 && !tested && flow.failed.every(isErrexit));
  if (failing === undefined || !endsShell) return flow;
  cleanUp?.exits.push(...flow.failed);
  return STOPS;
}

function runWords(node: Command, expansion: Expansion): Flow {
  const argv = node.name ? expansion.fields(node.name, []) : [];
  if (expansion.substitutes) expansion.frame.recorder.unknown("the program's name is computed", true);
  let text = node.name?.text ?? "";
  for (const argument of node.args) {
    text += ` ${argument.text}`;
    if (argument.type === "Word") expansion.fields(argument, argv);
    else if (argument.value.type === "Word" && !argument.index && !argument.append) {
      argv.push(`${argument.name}=${expansion.text(argument.value)}`);
    } else {
      // An array, as in `local files=(a b)`: the builtin is left to declare the name.
      argv.push(`${argument.name}=${obscure(assignedElements(argument, expansion).join())}`);
    }
  }
  const typed = { text, splits: expansion.splits };

  return withRedirects(node.redirects, expansion, (frame) => {
    const before = expansion.scope;
    const assignments = node.prefix.filter((prefix) => prefix.type === "Assignment");
    for (const assignment of assignments) applyAssignment(assignment, argv.length > 0, expansion);
    const step = `${node.pos} ${text}`;
    if (frame.failing === step || (frame.failing && expansion.aborts)) return failure(before);
    if (argv.length > 0 && canFail(text)) frame.steps?.push(step);
    if (argv.length === 0) return runWithoutName(node, expansion, frame);
    // A bare `exec` redirects all that follows it.
    if (argv[0] === "exec") {
      expansion.frame.stdout.add(UNKNOWN, true);
      const { effects, deferred } = frame.recorder;
      if (node.redirects.length > 0) deferred.set(effects.files, () => markAltered(effects.files, 0));
    }
    const flow = dispatch(argv, expansion.scope, frame, typed);
    if (assignments.length === 0) return flow;
    const names = assignments.map(({ name }) => name);
    const undo = (scope: Scope): Scope =>
      scope === expansion.scope ? before : restore(names, before, scope);
    const undone = { ok: flow.ok.map(undo), failed: flow.failed.map(undo) };
    return SPECIAL_BUILTIN.test(argv[0] ?? "") ? joinFlows(undone, flow) : undone;
  });
}

function runWithoutName({ prefix, redirects }: Command, expansion: Expansion, frame: Frame): Flow {
  const assigns = prefix.some(({ type }) => type === "Assignment");
  if (assigns && redirects.some((redirect) => redirect.type === "Redirect" && redirect.target?.parts))
    frame.recorder.unknown("shells differ on whether an assignment comes before a redirect", true);
  // `$(< file)` prints the file.
  if (!assigns && frame.stdin !== expansion.frame.stdin) frame.stdout.add(obscure(frame.stdin ?? ""), true);
  return expansion.failed ? failure(expansion.scope) : either([expansion.scope]);
}

function dispatch(words: readonly string[], scope: Scope, frame: Frame, typed: Typed): Flow {
  // omp's shell looks for an alias once, after it has expanded the word, so that `\ls` is the alias too.
  const alias = aliasOf(words, scope, frame);
  // It leaves a `~` in an alias alone, but its author means the home, and a later omp may agree.
  const atHome = (word: string): string => word.replace(/^~(?=\/|$)/, frame.recorder.workspace.home);
  const argv = Array.isArray(alias) ? [...alias.map(atHome), ...words.slice(1)] : words;
  const [name = ""] = argv;
  const definition = scope.functions.get(name);
  if (definition && !Array.isArray(definition)) return callFunction(definition, argv.slice(1), scope, frame);
  if (definition === null || alias === null) frame.recorder.unknown(`${name} may be a function`, true);

  const own = withoutBuiltinPrefix(argv);
  const builtin = findBuiltin(own);
  if (!builtin) {
    frame.interpreter.program(argv, scope, frame, typed);
    if (/^(test|\[)$/.test(name))
      return simpleTest(name === "[" ? argv.slice(1, -1) : argv.slice(1), scope, frame);
    const inner = runInSameShell(own);
    const isOwn = findBuiltin(inner) || scope.functions.has(inner[0] ?? "") || aliasOf(inner, scope, frame);
    return isOwn ? joinFlows(either([scope]), dispatch(inner, scope, frame, typed)) : either([scope]);
  }
  frame.recorder.spend(own.length / 2);
  recordCommand(own, scope.cwd, frame, { typed, role: own[0] === "eval" ? "wrapper" : undefined });
  return builtin(own.slice(1), scope, frame);
}

function aliasOf([name = ""]: readonly string[], scope: Scope, frame: Frame): Definition | undefined {
  return frame.expandsAliases ? scope.functions.get(aliasKey(name)) : undefined;
}

/** In omp's shell `timeout` and `nohup` are builtins, so `nohup cd ~` really changes its directory. */
function runInSameShell([name = "", ...args]: readonly string[]): readonly string[] {
  const entry = /^(timeout|nohup)$/.test(name) ? findProgram(name) : undefined;
  if (!entry) return [];
  const command = readArguments(name, args, entry).operands.slice(name === "timeout" ? 1 : 0);
  const own = withoutBuiltinPrefix(command);
  return /^(timeout|nohup)$/.test(own[0] ?? "") ? runInSameShell(own) : own;
}

/** `command cd` and `builtin cd` are `cd`. */
function withoutBuiltinPrefix(argv: readonly string[]): readonly string[] {
  const isPrefix = (word: string, before = ""): boolean =>
    /^(command|builtin)$/.test(word) || /^(command (-p|--)|(builtin|-p) --)$/.test(`${before} ${word}`);
  return argv.slice(argv.findIndex((word, index) => !isPrefix(word, argv[index - 1])));
}

function applyAssignment(assignment: Assignment, exported: boolean, expansion: Expansion): void {
  const elements = assignedElements(assignment, expansion);
  const { scope, frame } = expansion;
  const { name } = assignment;
  noteAssignment(name, elements.join(" "), exported, scope, frame);
  expansion.scope = setVariable(scope, name, exported ? { elements, exported } : { elements });
}

function assignedElements(
  { name, value, index, append }: Assignment,
  expansion: Expansion,
): readonly string[] {
  const isArray = value.type === "ArrayValue";
  const elements = isArray
    ? value.elements.flatMap((word) => expansion.fields(word, []))
    : [expansion.text(value)];
  const subscripts = isArray ? elements.flatMap((element) => /^\[(.*)\]\+?=/s.exec(element)?.[1] ?? []) : [];
  if (index) subscripts.push(expansion.text(index));
  for (const subscript of subscripts) expansion.scope = evaluate(subscript, expansion.scope, expansion.frame);
  const before = expansion.scope.variables.get(name)?.elements ?? [UNKNOWN];
  if (subscripts.length > 0) return [obscure([...before, ...elements].join())];
  expansion.frame.recorder.spendOn(before);
  if (isArray) return append ? [...before, ...elements] : elements;
  return [(append ? (before[0] ?? "") : "") + elements.join(), ...before.slice(1)];
}
