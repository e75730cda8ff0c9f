import type { Function as FunctionNode } from "unbash";
import { type Frame, Output } from "./frame.ts";
import { UNKNOWN } from "./markers.ts";
import { defineFunction, either, type Flow, outcomes, type Scope, setVariable, union } from "./scope.ts";

export function declareFunction(definition: FunctionNode, scope: Scope, frame: Frame): Scope {
  const { recorder } = frame;
  const declared = defineFunction(scope, definition);
  if (!declared) recorder.hazard("too-complex");
  if (frame.role === "direct") {
    // It may outlive the call, so its body counts even when nothing here runs it.
    recorder.reach(`the function ${definition.name.value} redefines the shell`, true);
    recorder.deferred.set(definition, () => {
      callFunction(definition, [UNKNOWN], declared ?? scope, { ...frame, stdout: new Output() });
    });
  } else if (definition.name.value === "command_not_found_handle") {
    recorder.unknown("a script handles missing commands itself");
  }
  return declared ?? scope;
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
    if (frame.concurrent) frame.recorder.hazard("fork-bomb");
    frame.recorder.unknown(`the function ${name} calls itself`, true);
    return either([scope]);
  }
  const locals = ["@"];
  const ends = untilReturn({ ...frame, calls: [...frame.calls, name], concurrent: false, locals }, (inner) =>
    frame.interpreter.node(definition.body, setVariable(scope, "@", { elements: args }), inner),
  );
  return either(ends.map((end) => restore(locals, scope, end)));
}

/** The states in which a function or a sourced file can end. */
export function untilReturn(frame: Frame, run: (frame: Frame) => Flow): readonly Scope[] {
  const returns: Scope[] = [];
  const ends = outcomes(run({ ...frame, returns }));
  return returns.reduce((all, scope) => union(all, [scope]), ends);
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
