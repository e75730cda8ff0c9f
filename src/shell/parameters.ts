// `$name` and `${name…}`.
import type { ParameterDefaultOperation, ParameterExpansionPart, Word } from "unbash";
import { isLiteral, isUnbounded, obscure, TOKEN, UNKNOWN } from "../effects/markers.ts";
import { evaluate, expandLater } from "./arithmetic.ts";
import { lookUp, noteAssignment, noteInherited } from "./environment.ts";
import type { Frame } from "./frame.ts";
import { assign, type Scope } from "./scope.ts";

/** The expansion in progress, whose scope `${name:=value}` and arithmetic can change. */
export interface Expanding {
  scope: Scope;
  readonly frame: Frame;
  aborts: boolean;
  text(word: Word): string;
}

/** The values of `$name`: several only for `$@`. */
export function variableValues(name: string, { scope, frame }: Expanding): readonly string[] {
  const elements = lookUp(name, scope, frame);
  if (elements)
    return name === "@" ? elements : [name === "*" ? joined(elements, scope) : (elements[0] ?? "")];
  noteInherited(name, frame);
  return [UNKNOWN];
}

export function parameterValues(part: ParameterExpansionPart, expanding: Expanding): readonly string[] {
  const { operation } = part;
  if (part.prefix === "!" || operation?.type === "Unknown" || operation?.type === "Transform") {
    return unfollowed(part, expanding);
  }
  const elements = selectElements(part, expanding);
  if (part.prefix === "#") return [TOKEN];
  if (operation?.type === "Default") return withDefault(part.parameter, elements, operation, expanding);
  if (!elements) noteInherited(part.parameter, expanding.frame);
  const values = elements ?? [UNKNOWN];
  if (!operation) return values;

  switch (operation.type) {
    case "Remove": {
      const pattern = expanding.text(operation.operand);
      const isPlain = !/["'\\$]/.test(operation.operand.text);
      return values.map((value) => (isPlain ? trim(value, operation.operator, pattern) : obscure(value)));
    }
    case "Slice":
      for (const bound of [operation.offset, operation.length]) {
        if (bound) expanding.scope = evaluate(expanding.text(bound), expanding.scope, expanding.frame);
      }
      break;
    case "Replace":
      expanding.text(operation.pattern);
      return [obscure(values.join() + expanding.text(operation.replacement))];
    case "CaseModification":
      if (operation.operand) expanding.text(operation.operand);
      break;
  }
  return [obscure(values.join())];
}

function selectElements(part: ParameterExpansionPart, expanding: Expanding): readonly string[] | undefined {
  const elements = lookUp(part.parameter, expanding.scope, expanding.frame);
  expanding.frame.recorder.spendOn(elements ?? []);
  const impliedIndex = /^[@*]$/.test(part.parameter) ? part.parameter : "0";
  const index = part.index ? expanding.text(part.index) : impliedIndex;
  if (index === "@") return elements;
  if (index === "*") return elements && [joined(elements, expanding.scope)];
  if (index === "0") return elements?.slice(0, 1);
  expanding.scope = evaluate(index, expanding.scope, expanding.frame);
  return elements && [elements.join() === TOKEN ? TOKEN : obscure(elements.join())];
}

/** `"$*"` puts the first character of IFS between the elements. */
function joined(elements: readonly string[], scope: Scope): string {
  const text = elements.join(" ");
  return elements.length > 1 && scope.variables.has("IFS") ? obscure(text) : text;
}

function withDefault(
  name: string,
  elements: readonly string[] | undefined,
  { operator, operand }: ParameterDefaultOperation,
  expanding: Expanding,
): readonly string[] {
  const other = expanding.text(operand);
  const value = elements?.join(" ") ?? UNKNOWN;
  // Unquoted, the operand is split into words by rules of its own.
  const replacement = /\s/.test(other) && operand.parts ? obscure(other) : other;
  const isMissing = elements?.length === 0 || (operator.startsWith(":") && value === "");
  expanding.aborts ||= isMissing && operator.endsWith("?");
  const isInDoubt = !isMissing && isUnbounded(value.charAt(0));
  if (operator.endsWith("+")) return [isMissing ? "" : isInDoubt ? obscure(other) : replacement];

  if (!elements && name === "TMPDIR" && /^\/tmp\/?$/.test(other))
    return [expanding.frame.recorder.workspace.temp];
  if (!elements) noteInherited(name, expanding.frame);
  const result = isMissing ? [replacement] : isInDoubt ? [obscure(value + other)] : (elements ?? []);
  if (operator.endsWith("=") && (isMissing || isInDoubt)) {
    noteAssignment(name, other, false, expanding.scope, expanding.frame);
    expanding.scope = assign(expanding.scope, name, result.join(" "));
  }
  return result;
}

/** `${name%pattern}` and its kin, for a pattern of plain text with at most one `*` at its inner end. */
function trim(value: string, operator: string, pattern: string): string {
  const fromEnd = operator.startsWith("%");
  const plain = fromEnd ? pattern.replace(/\*$/, "") : pattern.replace(/^\*/, "");
  if (!isLiteral(value + pattern) || plain === "" || /[*?[(]/.test(value + plain)) return obscure(value);
  if (plain === pattern) {
    if (fromEnd) return value.endsWith(plain) ? value.slice(0, -plain.length) : value;
    return value.startsWith(plain) ? value.slice(plain.length) : value;
  }
  const at = (operator.length === 2) === fromEnd ? value.indexOf(plain) : value.lastIndexOf(plain);
  if (at === -1) return value;
  return fromEnd ? value.slice(0, at) : value.slice(at + plain.length);
}

/** `${!name}`, `${name@P}` and forms that are not bash's, any of which can evaluate the value. */
function unfollowed(part: ParameterExpansionPart, { scope, frame }: Expanding): readonly string[] {
  frame.recorder.unknown(`${part.text} is an expansion that cannot be followed`, true);
  const value = lookUp(part.parameter, scope, frame)?.join(" ") ?? "";
  for (const text of [value, part.text.slice(2, -1)]) {
    if (/\$\(|`/.test(text)) expandLater(text, scope, frame);
  }
  return [obscure(value)];
}
