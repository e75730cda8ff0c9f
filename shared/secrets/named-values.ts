// Finds a secret's name, and then looks for its value.
import { columnValues } from "./columns.ts";
import { BARS, clears, type Tie } from "./evidence.ts";
import { LAYOUTS, type Layout } from "./layouts.ts";
import { listedValues } from "./lists.ts";
import { asQuoted, asText, type Literal, quotedAt } from "./literals.ts";
import { type Name, secretNames } from "./names.ts";
import { isLabel } from "./ordinary.ts";
import { SETTINGS } from "./settings.ts";
import { endingSpan, matchAt, type Search, textBefore } from "./span.ts";
import { LABEL, VALUE_FIELD } from "./syntax.ts";
import { looksGenerated } from "./values.ts";

const CONTEXT = 64;
const EVERY_LAYOUT = [...SETTINGS, ...LAYOUTS];
/** A `_KEY` is as often the name of an entry. */
const LOOKUP_KEY = /(?<!api|access|secret|private)_key$/i;
/** With two characters on each side: a test's result, a part of an AWS resource's name, and a type in a namespace. */
const NO_NAME = /(?:^|\W)PASS[: ]|:secret:\S|^::\w+":/;
const VALUE_BEFORE_NAME = new RegExp(`[{,]\\s*"${VALUE_FIELD}(?="[^"]*",[^{}]*$)`, "i");
const LONGEST_RECORD = 300;

export function* namedValues(text: string): Search {
  // No row or item is read twice, which keeps the search linear.
  let [endOfTable, endOfList] = [0, 0];
  for (const name of secretNames(text)) {
    if (NO_NAME.test(text.slice(Math.max(name.start - 2, 0), name.end + 2))) continue;
    yield* secretsBeside(text, name);
    if (name.start >= endOfList) endOfList = yield* listedValues(text, name);
    if (name.start >= endOfTable) endOfTable = yield* columnValues(text, name);
  }
}

function* secretsBeside(text: string, name: Name): Search {
  const before = textBefore(text, name.start, CONTEXT);
  for (const layout of EVERY_LAYOUT) {
    const literal = valueAfter(text, name, before, layout);
    if (literal) yield isSecret(name, literal, layout.tie, layout.conditions.kind) ? [literal] : [];
  }
  const earlier = text[name.end] === '"' && LABEL.test(before) && valueBefore(text, name);
  yield earlier && isSecret(name, earlier, "near") ? [earlier] : [];
}

function valueAfter(text: string, name: Name, before: string, layout: Layout): Literal | undefined {
  const { tie, joint, read, conditions } = layout;
  const match = matchAt(joint, text, name.end);
  if (!match || conditions.name?.test(name.text) === false || conditions.before?.test(before) === false)
    return undefined;
  const readEnclosed = tie === "setting" ? asText : asQuoted;
  const literal = match[1] ? readEnclosed(endingSpan(match)) : read(text, name.end + match[0].length);
  if (!literal || conditions.unless?.test(literal.value)) return undefined;
  const end = literal.at + literal.value.length;
  return conditions.after && !matchAt(conditions.after, text, end) ? undefined : literal;
}

/** `{"value": "…", "name": "password"}` */
function valueBefore(text: string, { start }: Name): Literal | undefined {
  const record = textBefore(text, start, LONGEST_RECORD);
  const field = VALUE_BEFORE_NAME.exec(record);
  return field ? quotedAt(text, start - record.length + field.index + field[0].length) : undefined;
}

function isSecret(name: Name, literal: Literal, tie: Tie, kind = name.kind): boolean {
  const { value } = literal;
  if (LOOKUP_KEY.test(name.text) && /[_.-]/.test(value) && !looksGenerated(value)) return false;
  return clears(literal, BARS[kind][tie]) && !isLabel(value, name.text);
}
