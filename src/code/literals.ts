// The string literals of Python or JavaScript, with their values and the code around them.

import { piecesOf, SYNTAX } from "../../shared/reach/scan.ts";

export type Language = "python" | "javascript";

export interface Literal {
  /** Its value, with `HOLE` for each part that is filled in at run time. */
  readonly text: string;
  /** The code between it and its neighbours, cut short. */
  readonly before: string;
  readonly after: string;
}

/** A shell variable that is never set, so that the analysis takes it for any text. */
export const HOLE = "$__value__";

const CONTEXT_LENGTH = 80;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gis;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\n": "" };

export function literalsIn(code: string, language: Language): Literal[] {
  const found: { text: string; before: string }[] = [];
  let position = 0;
  for (const { isComment, quote, start, bodyEnd, end } of piecesOf(code, SYNTAX[language])) {
    if (isComment) continue;
    const before = code.slice(position, start);
    found.push({ text: textOf(code.slice(start + quote.length, bodyEnd), quote, before.slice(-3)), before });
    position = end;
  }
  return found.map(({ text, before }, index) => ({
    text,
    before: before.slice(-CONTEXT_LENGTH),
    after: (found[index + 1]?.before ?? code.slice(position)).slice(0, CONTEXT_LENGTH),
  }));
}

function textOf(body: string, quote: string, lead: string): string {
  const prefix = /\b[bfr]{1,2}$/i.exec(lead)?.[0].toLowerCase() ?? "";
  const holes = quote === "`" ? /\$\{[^{}]*\}/g : prefix.includes("f") ? /\{[^{}]+\}/g : undefined;
  const filled = holes ? body.replace(holes, () => HOLE) : body;
  return prefix.includes("r") ? filled : filled.replace(ESCAPE, decodeEscape);
}

function decodeEscape(_whole: string, byte?: string, unit?: string, character = ""): string {
  const code = byte ?? unit;
  return code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[character] ?? character);
}
