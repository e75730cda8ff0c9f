import { FETCHED, isUnbounded, TOKEN } from "../effects/markers.ts";
import { lookUp, noteAssignment, noteInherited } from "./environment.ts";
import { type Frame, Output } from "./frame.ts";
import { assign, isNumber, type Scope } from "./scope.ts";

const NAME = /(?<![\w#])[A-Za-z_]\w*/g;
const ASSIGNS = /(?<![=!<>])=(?!=)|<<=|>>=|\+\+|--/;
const SUBSTITUTES = /\$\(|`/;

/**
 * Follows text that the shell evaluates as arithmetic or as a variable's name. An array subscript in it,
 * or in the value of a variable that it names, can run a command.
 */
export function evaluate(text: string, scope: Scope, frame: Frame): Scope {
  const names = [...new Set(text.match(NAME))];
  const held = names.flatMap((name) => scope.variables.get(name)?.elements ?? []);
  frame.recorder.spendOn(held);
  const values = held.filter((value) => !isNumber(value));
  if (values.length > 0 || scope.overflowed || isUnbounded(text) || SUBSTITUTES.test(text)) {
    frame.recorder.unknown("arithmetic evaluates text that could run a command", true);
  }
  for (const code of [text, ...values]) {
    if (code.includes(FETCHED) && code.includes("[")) frame.recorder.raise("runs-download");
    if (SUBSTITUTES.test(code)) expandLater(code, scope, frame);
  }
  // A lower-case name that has no value yet is a counter. The environment's names are in upper case.
  for (const name of names)
    if (/^[A-Z]/.test(name) && !lookUp(name, scope, frame)) noteInherited(name, frame);
  if (!ASSIGNS.test(text)) return scope;
  for (const name of names) noteAssignment(name, TOKEN, false, scope, frame);
  return names.reduce((changed, name) => assign(changed, name, TOKEN), scope);
}

/** Follows the substitutions in text that the shell will expand a second time. */
export function expandLater(text: string, scope: Scope, frame: Frame): void {
  frame.interpreter.source(`<<${TOKEN}\n${text}\n${TOKEN}`.replaceAll(TOKEN, "END_OF_TEXT"), scope, {
    ...frame,
    stdout: new Output(),
  });
}
