// `[[ … ]]`.
import type { TestExpression } from "unbash";
import { UNKNOWN } from "../effects/markers.ts";
import { evaluate } from "./arithmetic.ts";
import type { Expansion } from "./expand.ts";
import { assign, either, type Flow } from "./scope.ts";

const COMPARES_NUMBERS = /^-(eq|ne|lt|le|gt|ge)$/;
const LOOKS_AT_FILE = /^-([a-hkprsuwxGLNOS]|nt|ot|ef)$/;

export function walkTest(test: TestExpression, expansion: Expansion): Flow {
  if (test.type === "TestLogical") for (const operand of test.operands) walkTest(operand, expansion);
  else if (test.type === "TestNot") walkTest(test.operand, expansion);
  else if (test.type === "TestGroup") walkTest(test.expression, expansion);
  else {
    for (const word of test.type === "TestUnary" ? [test.operand] : [test.left, test.right])
      applyOperator(test.operator, expansion.text(word), expansion);
  }
  return either([expansion.scope]);
}

function applyOperator(operator: string, operand: string, expansion: Expansion): void {
  const { scope, frame } = expansion;
  if (LOOKS_AT_FILE.test(operator)) frame.recorder.touch("name", operand, scope.cwd, { literal: true });
  else if (operator === "=~") expansion.scope = assign(scope, "BASH_REMATCH", UNKNOWN);
  else if (COMPARES_NUMBERS.test(operator) || (operator === "-v" && !/^\w+$/.test(operand)))
    expansion.scope = evaluate(operand, scope, frame);
}
