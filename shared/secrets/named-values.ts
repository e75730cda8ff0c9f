// Finds a secret's name, and then looks for its value.
import { columnValues } from "./columns.ts";
import { BARS, clears, type Tie } from "./evidence.ts";
import { LABEL, LAYOUTS, type Layout, VALUE_FIELD } from "./layouts.ts";
import { asQuoted, type Literal, quotedAt } from "./literals.ts";
import { type Name, secretNames, VARIANT } from "./names.ts";
import { endingSpan, matchAt, type Span } from "./span.ts";
import { looksGenerated } from "./values.ts";

const { raw } = String;

const CONTEXT = 64;
/** What precedes a value in a setting and seldom in code. */
const SETTING = new RegExp(
  `(?:${[
    raw`(?:^|[\s:|+])[A-Z\d_]+(?:=["']?|:[ \t]+)`,
    raw`(?:^|[\n:|+])[ -]*[a-z_.-]*(?:password|passphrase|secret|mnemonic)${VARIANT}(?::[ \t]+["']?|=|[ \t]+= ["']?)`,
    raw`"[\w.-]*(?:[pP]assword|PASSWORD|[pP]assphrase|[sS]ecret|SECRET|mnemonic)": ?"`,
    "--password[= ]",
  ].join("|")})$`,
);
/** A `_KEY` is as often the name of an entry. */
const LOOKUP_KEY = /(?<!api|access|secret|private)_key$/i;
/** With two characters on each side: a test's result, a part of an AWS resource's name, and a type in a namespace. */
const NO_NAME = /(?:^|\W)PASS[: ]|:secret:\S|^::\w+":/;
const VALUE_BEFORE_NAME = new RegExp(`[{,]\\s*"${VALUE_FIELD}(?="[^"]*",[^{}]*$)`, "i");
const LONGEST_RECORD = 300;

export function* namedValues(text: string): Generator<Span> {
  let endOfTable = 0;
  for (const name of secretNames(text)) {
    if (NO_NAME.test(text.slice(Math.max(name.start - 2, 0), name.end + 2))) continue;
    for (const [literal, tie] of candidates(text, name)) {
      if (isSecret(text, name, literal, tie)) yield literal;
    }
    if (name.start < endOfTable) continue;
    const table = columnValues(text, name);
    endOfTable = table.end;
    yield* table.secrets;
  }
}

function candidates(text: string, name: Name): [Literal, Tie][] {
  const found: [Literal, Tie][] = [];
  const before = textBefore(text, name.start);
  for (const layout of LAYOUTS) {
    const literal = valueAfter(text, name, layout);
    if (literal && layout.before?.test(before) !== false) found.push([literal, layout.tie]);
  }
  const earlier = text[name.end] === '"' && LABEL.test(before) && valueBefore(text, name);
  return earlier ? [...found, [earlier, "near"]] : found;
}

function valueAfter(text: string, { end }: Name, { joint, read, after }: Layout): Literal | undefined {
  const match = matchAt(joint, text, end);
  if (!match) return undefined;
  const literal = match[1] ? asQuoted(endingSpan(match)) : read(text, end + match[0].length);
  return literal && after && !matchAt(after, text, literal.at + literal.value.length) ? undefined : literal;
}

/** `{"value": "…", "name": "password"}` */
function valueBefore(text: string, { start }: Name): Literal | undefined {
  const record = textBefore(text, start, LONGEST_RECORD);
  const field = VALUE_BEFORE_NAME.exec(record);
  return field ? quotedAt(text, start - record.length + field.index + field[0].length) : undefined;
}

function isSecret(text: string, { start, end, kind }: Name, literal: Literal, tie: Tie): boolean {
  const { at, value } = literal;
  if (LOOKUP_KEY.test(text.slice(start, end)) && /[_.-]/.test(value) && !looksGenerated(value)) return false;
  if (clears(literal, BARS[kind][tie])) return true;
  if (tie !== "assigned") return false;
  const before = textBefore(text, at);
  const isInList =
    /^["']?[,;]/.test(text.slice(at + value.length, at + value.length + 2)) && !/": ?"$/.test(before);
  return !isInList && SETTING.test(before) && clears(literal, BARS[kind].setting);
}

function textBefore(text: string, at: number, length = CONTEXT): string {
  return text.slice(Math.max(at - length, 0), at);
}
