// A file as lines that nest by their indentation, which stands in for a parser in every language.
import { piecesOf, type Syntax } from "./scan.ts";

export interface Line {
  readonly index: number;
  /** Without comments. */
  readonly text: string;
  /** Without the text of strings either, apart from what is filled into them. */
  readonly code: string;
  readonly parent: Line | undefined;
  /** The index of the last line that is nested under it, or its own. */
  last: number;
}

/** Stands for the text of a string, so that a line which starts inside one can be told. */
const STRING = "\u0001";
const FILLED_IN = /([$#]?\{[^{}\n]{1,120}\}|[$\\]\([^()\n]{1,120}\)|\$\w+)|[^\n$#{\\]+|[^\n]/g;
/** Comments that a tool obeys. */
const DIRECTIVE = /^\/\/(?:go:generate|go:build| \+build) /;
const CARRIES_ON = /^\s*(?:[.{})\]]|->|(?:end|fi|done)\b)/;
const SECTION = /^\[[\w.[\]:" -]{1,120}\]$|^\[target\..{1,120}\]$/;

export function outline(source: string, syntax: Syntax): Line[] {
  const { text, code } = strip(source, syntax);
  const codes = code.split("\n");
  const open: { line: Line; indent: number }[] = [];
  let previous = 0;
  const close = (indent: number): void => {
    for (let top = open.at(-1); top && top.indent >= indent; top = open.at(-1)) {
      top.line.last = previous;
      open.pop();
    }
  };
  const lines = text.split("\n").map((raw, index) => {
    const text = raw.trimEnd();
    const code = codes[index]?.trimEnd() ?? "";
    if (text !== "") close(indentOf(text, code));
    const line = { index, text, code: code.replaceAll(STRING, ""), parent: open.at(-1)?.line, last: index };
    if (text === "") return line;
    // A brace on a line of its own opens the block of the line before it.
    if (text.trim() !== "{") open.push({ line, indent: indentOf(text, code) });
    previous = index;
    return line;
  });
  close(Number.NEGATIVE_INFINITY);
  return lines;
}

function indentOf(text: string, code: string): number {
  if (code.startsWith(STRING)) return Number.MAX_SAFE_INTEGER;
  if (SECTION.test(text)) return -1;
  return text.search(/\S/) + (CARRIES_ON.test(text) ? 0.5 : 0);
}

function strip(source: string, syntax: Syntax): { text: string; code: string } {
  let text = "";
  let code = "";
  let position = 0;
  for (const { isComment, start, end } of piecesOf(source, syntax)) {
    const between = source.slice(position, start);
    const piece = source.slice(start, end);
    const isDropped = isComment && !DIRECTIVE.test(piece);
    const kept = isDropped ? piece.replace(/[^\n]+/g, "") : piece;
    text += between + kept;
    code +=
      between + (isComment ? kept : `"${kept.replace(FILLED_IN, "$1").replaceAll("\n", `\n${STRING}`)}"`);
    position = end;
  }
  return { text: text + source.slice(position), code: code + source.slice(position) };
}

/** A line and what is nested under it, up to a limit that keeps the work for each line fixed. */
export function blockOf(lines: readonly Line[], line: Line, most = 30): Line[] {
  return lines.slice(line.index, Math.min(line.last + 1, line.index + most));
}

export function ancestorsOf(line: Line, most = 8): Line[] {
  const found: Line[] = [];
  for (let each = line.parent; each && found.length < most; each = each.parent) found.push(each);
  return found;
}
