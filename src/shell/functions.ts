import type { Function as FunctionNode } from "unbash";
import { UNKNOWN } from "../effects/markers.ts";
import { type Frame, isOutOfOrder, Output } from "./frame.ts";
import { type Definition, either, type Flow, outcomes, type Scope, setVariable, unionAll } from "./scope.ts";

export function define(name: string, definition: Definition, scope: Scope, frame: Frame): Scope {
  // The definitions are copied, at a cost that grows with their number.
  frame.recorder.spend(scope.functions.size / 8);
  return { ...scope, functions: new Map(scope.functions).set(name, definition) };
}

export function declareFunction(definition: FunctionNode, scope: Scope, frame: Frame): Scope {
  const { recorder } = frame;
  const declared = define(definition.name.value, definition, scope, frame);
  if (frame.role === "direct") {
    // It may outlive the call, so its body counts even when nothing here runs it.
    recorder.reach(`the function ${definition.name.value} redefines the shell`, true);
    recorder.deferred.set(definition, () => {
      callFunction(definition, [UNKNOWN], declared, { ...frame, stdout: new Output() });
    });
  } else if (definition.name.value === "command_not_found_handle") {
    recorder.unknown("a script handles missing commands itself");
  }
  return declared;
}

export function callFunction(
  definition: FunctionNode,
  args: readonly string[],
  scope: Scope,
  frame: Frame,
): Flow {
  const name = definition.name.value;
  frame.recorder.deferred.delete(definition);
  if (frame.calls.includes(name)) {
    if (frame.concurrent) frame.recorder.raise("fork-bomb");
    frame.recorder.unknown(`the function ${name} calls itself`, true);
    return either([scope]);
  }
  const called = {
    ...frame,
    calls: [...frame.calls, name],
    concurrent: false,
    hasUnorderedCaller: isOutOfOrder(frame),
    callDepth: frame.depth,
  };
  const ends = untilReturn(called, (inner) =>
    frame.interpreter.node(definition.body, setVariable(scope, "@", { elements: args }), inner),
  );
  return either(ends.map((end) => restore(["@"], scope, withoutLocals(end, frame.depth))));
}

/** Puts a variable's value aside until the function returns. It is kept in the scope, since `local` may be conditional. */
export function makeLocal(name: string, scope: Scope, callDepth: number): Scope {
  const hiddenName = `${callDepth}:${name}`;
  const outer = scope.variables.get(name);
  const emptied = setVariable(scope, name, { elements: [] });
  if (scope.variables.has(hiddenName)) return scope;
  return emptied.variables.has(name)
    ? setVariable(emptied, hiddenName, outer ?? { inherited: true })
    : emptied;
}

function withoutLocals(scope: Scope, callDepth: number): Scope {
  const prefix = `${callDepth}:`;
  const variables = new Map(scope.variables);
  for (const [hiddenName, outer] of scope.variables) {
    if (!hiddenName.startsWith(prefix)) continue;
    variables.delete(hiddenName);
    if (outer.inherited) variables.delete(hiddenName.slice(prefix.length));
    else variables.set(hiddenName.slice(prefix.length), outer);
  }
  return { ...scope, variables };
}

/** The states in which a function or a sourced file can end. */
export function untilReturn(frame: Frame, run: (frame: Frame) => Flow): readonly Scope[] {
  const returns: Scope[] = [];
  return unionAll(outcomes(run({ ...frame, returns })), returns);
}

/** The scope `after`, with the named variables as they were `before`. */
export function restore(names: readonly string[], before: Scope, after: Scope): Scope {
  const variables = new Map(after.variables);
  for (const name of names) {
    const variable = before.variables.get(name);
    if (variable) variables.set(name, variable);
    else variables.delete(name);
  }
  return { ...after, variables };
}
