// The values in a table's column, where its heading is a secret's name: CSV, psql, mysql, Markdown.
import { BARS, type Bar, clears } from "./evidence.ts";
import { asQuoted } from "./literals.ts";
import { kindOfName, type Name } from "./names.ts";
import { matchAt, type Search, type Span } from "./span.ts";

const LONGEST_HEADING = 400;
const AFTER_HEADING = /"?(?:[,;\t]|[ \t]{0,80}(?:[|│]|\r?\n)| {2})/y;
const HEADINGS = /^[\w \t",;|│:()-]+\r?$/;
/** A date or a sentence, which shows that a line is a row of data. */
const DATA = /^\d+-\d|(?: \S+){4}/;
const LINE = /.{0,4000}(?=\r?\n|$)/y;
const RULE = /^(?:\d+[:\t])?[ |+:=─┼├┤-]+$/;
/** What parts the cells, and a cell. The first that fits the headings counts. */
const FORMATS: readonly (readonly [separator: RegExp, cell: RegExp])[] = [
  [/[|│]/, /(?<=^|[|│])[^|│]*/g],
  [/\S\t/, /(?<=^|\t)[^\t]*/g],
  [/\S,\S/, /(?<=^|,)(?:"[^"]*"|[^,]*)/g],
  [/\S;\S/, /(?<=^|;)(?:"[^"]*"|[^;]*)/g],
  [/\S {2,}\S/, /\S+(?: \S+)*/g],
];

/** Of the table whose headings hold this name, if there is one. Returns where it ends. */
export function* columnValues(text: string, name: Name): Search<number> {
  if (!matchAt(AFTER_HEADING, text, name.end)) return name.end;
  const from = Math.max(name.start - LONGEST_HEADING, 0);
  const start = from + text.slice(from, name.start).lastIndexOf("\n") + 1;
  const [line = ""] = text.slice(start, name.end + LONGEST_HEADING).split("\n", 1);
  const cell = HEADINGS.test(line) ? FORMATS.find(([separator]) => separator.test(line))?.[1] : undefined;
  let end = start + line.length + 1;
  const headings = cell ? cellsOf(line, start, cell) : [];
  if (!cell || headings.some(({ value }) => DATA.test(value))) return end;

  const bars = headings.map(({ value }): Bar | undefined => {
    const kind = kindOfName(value);
    return kind && BARS[kind].near;
  });
  if (bars.every((bar) => bar === undefined)) return end;
  for (let row = matchAt(LINE, text, end)?.[0]; row; row = matchAt(LINE, text, end)?.[0]) {
    const cells = RULE.test(row) ? [] : cellsOf(row, end, cell);
    if (cells.length > 0 && cells.length !== bars.length) break;
    yield cells.filter((span, column) => {
      const bar = bars[column];
      const literal = bar && asQuoted(span);
      return literal && clears(literal, bar);
    });
    end += row.length + (text[end + row.length] === "\r" ? 2 : 1);
  }
  return end;
}

/** Without their padding and quotes. */
function cellsOf(line: string, at: number, cell: RegExp): Span[] {
  return Array.from(line.matchAll(cell), ({ 0: padded, index }) => {
    const value = padded.trim().replace(/^"(.*)"$/, "$1");
    return { at: at + index + padded.indexOf(value), value };
  });
}
