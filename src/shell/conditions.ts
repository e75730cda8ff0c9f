// `[[ … ]]`, and what `test` says of an empty value or an env file.
import { normalize } from "node:path";
import type { TestExpression } from "unbash";
import { isEnvFile } from "../../shared/secrets/paths.ts";
import { UNKNOWN } from "../effects/markers.ts";
import { resolvePath } from "../effects/recorder.ts";
import { evaluate } from "./arithmetic.ts";
import type { Expansion } from "./expand.ts";
import type { Frame } from "./frame.ts";
import { assign, either, type Flow, failure, isSurelyOn, type Scope, setOption } from "./scope.ts";

const COMPARES_NUMBERS = /^-(eq|ne|lt|le|gt|ge)$/;
const LOOKS_AT_FILE = /^-([a-hkprsuwxGLNOS]|nt|ot|ef)$/;

export function walkTest(test: TestExpression, expansion: Expansion): Flow {
  const inner = test.type === "TestNot" ? test.operand : test;
  if (inner.type !== "TestUnary")
    return testFlow(evaluateTest(test, expansion), expansion.scope, expansion.frame);
  const operand = expansion.text(inner.operand);
  applyOperator(inner.operator, operand, expansion);
  return simpleTest(
    [...(inner === test ? [] : ["!"]), inner.operator, operand],
    expansion.scope,
    expansion.frame,
  );
}

/** `[ -f .env ] || cp .env.example .env` leaves an existing file alone, so the branch for a missing one is marked. */
export function simpleTest(words: readonly string[], scope: Scope, frame: Frame): Flow {
  const { removes, workspace } = frame.recorder;
  const isNegated = words[0] === "!";
  const [operator = "", file = "", ...rest] = words.slice(isNegated ? 1 : 0);
  const path = /^-[ef]$/.test(operator) && rest.length === 0 ? resolvePath(file, scope.cwd) : "";
  if (!isEnvFile(path) || removes || workspace.kindOf(path) !== "file")
    return testFlow(holds(words), scope, frame);
  const missing = [setOption(scope, `missing ${normalize(path)}`, true)];
  return isNegated ? { ok: missing, failed: [scope] } : { ok: [scope], failed: missing };
}

/** Whether this is the branch for a missing env file, and the file is there. */
export function isNeverWritten(path: string, scope: Scope): boolean {
  return isEnvFile(path) && isSurelyOn(`missing ${normalize(path)}`, scope);
}

/** A test's result only counts where it may guard against a step that has failed. */
function testFlow(result: boolean | undefined, scope: Scope, frame: Frame): Flow {
  if (result === undefined || frame.failing === undefined) return either([scope]);
  return result ? { ok: [scope], failed: [] } : failure(scope);
}

/** The result of a test of an empty value. Undefined for any other. */
function holds(words: readonly string[]): boolean | undefined {
  if (words[0] === "!") return negated(holds(words.slice(1)));
  if (words.join("") === "") return false;
  if (words.length === 2 && words[1] === "") return words[0] === "-z";
  return words.length === 3 && /^[!=]?=$/.test(words.join("")) ? words[1] !== "!=" : undefined;
}

function evaluateTest(test: TestExpression, expansion: Expansion): boolean | undefined {
  if (test.type === "TestNot") return negated(evaluateTest(test.operand, expansion));
  if (test.type === "TestGroup") return evaluateTest(test.expression, expansion);
  if (test.type === "TestLogical") {
    const decisive = test.operator === "||";
    return test.operands.map((operand) => evaluateTest(operand, expansion)).find((each) => each === decisive);
  }
  const operands = (test.type === "TestUnary" ? [test.operand] : [test.left, test.right]).map((word) =>
    expansion.text(word),
  );
  for (const operand of operands) applyOperator(test.operator, operand, expansion);
  return holds(operands.toSpliced(-1, 0, test.operator));
}

function negated(result: boolean | undefined): boolean | undefined {
  return result === undefined ? undefined : !result;
}

function applyOperator(operator: string, operand: string, expansion: Expansion): void {
  const { scope, frame } = expansion;
  if (LOOKS_AT_FILE.test(operator)) frame.recorder.touch("name", operand, scope.cwd, { literal: true });
  else if (operator === "=~") expansion.scope = assign(scope, "BASH_REMATCH", UNKNOWN);
  else if (COMPARES_NUMBERS.test(operator) || (operator === "-v" && !/^\w+$/.test(operand)))
    expansion.scope = evaluate(operand, scope, frame);
}
