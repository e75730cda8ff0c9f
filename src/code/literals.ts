// The string literals of Python or JavaScript, found in one pass and without parsing either.

export type Language = keyof typeof OPENERS;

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
const OPENERS = { python: /#|"""|'''|["']/g, javascript: /\/\/|\/\*|["'`]/g };
const COMMENT_ENDS: Readonly<Record<string, string>> = { "#": "\n", "//": "\n", "/*": "*/" };
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gis;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\n": "" };

export function literalsIn(code: string, language: Language): Literal[] {
  const opener = new RegExp(OPENERS[language]);
  const found: { text: string; before: string }[] = [];
  let position = 0;
  for (let match = opener.exec(code); match; match = opener.exec(code)) {
    const [quote] = match;
    const commentEnd = COMMENT_ENDS[quote];
    const start = opener.lastIndex;
    const end = closingOf(code, start, commentEnd ?? quote, commentEnd === undefined);
    opener.lastIndex = end + (commentEnd ?? quote).length;
    if (commentEnd !== undefined) continue;
    const before = code.slice(position, match.index);
    found.push({ text: textOf(code.slice(start, end), quote, before.slice(-3)), before });
    position = opener.lastIndex;
  }
  return found.map(({ text, before }, index) => ({
    text,
    before: before.slice(-CONTEXT_LENGTH),
    after: (found[index + 1]?.before ?? code.slice(position)).slice(0, CONTEXT_LENGTH),
  }));
}

/** A plain quote ends with its line, so that a stray one, as in a regular expression, hides no more than that. */
function closingOf(code: string, start: number, closer: string, escapes: boolean): number {
  const endsWithLine = closer === '"' || closer === "'";
  for (let index = start; index < code.length; index++) {
    if (escapes && code[index] === "\\") index++;
    else if (code.startsWith(closer, index) || (endsWithLine && code[index] === "\n")) return index;
  }
  return code.length;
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
