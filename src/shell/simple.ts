// A simple command: its assignments, words and redirects, and then a function, a builtin or a program.
import type { Assignment, Command } from "unbash";
import { evaluate } from "./arithmetic.ts";
import { findBuiltin } from "./builtins.ts";
import { recordCommand } from "./command.ts";
import { noteAssignment } from "./environment.ts";
import type { Expansion } from "./expand.ts";
import type { Frame, Typed } from "./frame.ts";
import { callFunction, restore } from "./functions.ts";
import { obscure, UNKNOWN } from "./markers.ts";
import { withRedirects } from "./redirects.ts";
import { either, type Flow, type Scope, setVariable } from "./scope.ts";

export function runSimple(node: Command, expansion: Expansion): Flow {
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
    const names: string[] = [];
    for (const prefix of node.prefix) {
      if (prefix.type !== "Assignment") continue;
      names.push(prefix.name);
      applyAssignment(prefix, argv.length > 0, expansion);
    }
    if (argv.length === 0) {
      // `$(< file)` prints the file.
      if (names.length === 0 && frame.stdin !== expansion.frame.stdin)
        frame.stdout.add(obscure(frame.stdin ?? ""), true);
      return either([expansion.scope]);
    }
    const flow = dispatch(argv, expansion.scope, frame, typed);
    if (names.length === 0) return flow;
    const undo = (scope: Scope): Scope =>
      scope === expansion.scope ? before : restore(names, before, scope);
    return { ok: flow.ok.map(undo), failed: flow.failed.map(undo) };
  });
}

function dispatch(argv: readonly string[], scope: Scope, frame: Frame, typed: Typed): Flow {
  const definition = scope.functions.get(argv[0] ?? "");
  if (definition) return callFunction(definition, argv.slice(1), scope, frame);

  const start = argv.findIndex((word) => !/^(command|builtin|-p|--)$/.test(word));
  const own = start > 0 ? argv.slice(start) : argv;
  const builtin = findBuiltin(own);
  if (!builtin) {
    frame.interpreter.program(argv, scope, frame, typed);
    return either([scope]);
  }
  recordCommand(own, scope.cwd, frame, { typed, role: own[0] === "eval" ? "wrapper" : undefined });
  return builtin(own.slice(1), scope, frame);
}

function applyAssignment(assignment: Assignment, exported: boolean, expansion: Expansion): void {
  const elements = assignedElements(assignment, expansion);
  const { scope, frame } = expansion;
  const { name } = assignment;
  noteAssignment(
    name,
    elements.join(" "),
    exported || scope.variables.get(name)?.exported === true,
    scope,
    frame,
  );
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
  if (!append) return elements;
  expansion.frame.recorder.spend(before.length / 100);
  return isArray ? [...before, ...elements] : [(before[0] ?? "") + elements.join(), ...before.slice(1)];
}
