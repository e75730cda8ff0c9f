// The values of a list that stands under a secret's name, in brackets or as YAML writes it.
import { BARS, clears } from "./evidence.ts";
import { anyAt } from "./literals.ts";
import type { Name } from "./names.ts";
import { matchAt, type Search } from "./span.ts";
import { ASSIGN, GAP, NEXT_LINE } from "./syntax.ts";

const { raw } = String;

const ITEM = raw`(?=("[^"\n]{0,2048}"|'[^'\n]{0,2048}'|[\w+/=.~-]{1,2048}(?=\s|$)))`;
const SPACE = `(?:${NEXT_LINE}|${GAP})`;
const FIRST = new RegExp(raw`(?:${ASSIGN}\[${SPACE}(?=["'])|:${NEXT_LINE}- )${ITEM}`, "y");
const NEXT = new RegExp(`(?:,${SPACE}(?=["'])|${NEXT_LINE}- )${ITEM}`, "y");

/** Returns where the list ends. */
export function* listedValues(text: string, { end, kind }: Name): Search<number> {
  let at = end;
  for (let item = matchAt(FIRST, text, at); item; item = matchAt(NEXT, text, at)) {
    const { 0: lead, 1: written = "" } = item;
    const literal = anyAt(text, at + lead.length);
    yield literal && clears(literal, BARS[kind].near) ? [literal] : [];
    at += lead.length + written.length;
  }
  return at;
}
