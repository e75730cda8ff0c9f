import { parse, type Word } from "unbash";
import { TOKEN } from "../effects/markers.ts";

/** A longer run of numbers is taken for one unknown number. */
const MAX_SEQUENCE = 32;
const SEQUENCE = /^(-?\d+|[A-Za-z])\.\.(-?\d+|[A-Za-z])(\.\.-?\d+)?$/;

/** The words that the first `{a,b}` in a word gives. As in the shell, this works on the text, before all else. */
export function expandBraces(word: Word): Word[] | undefined {
  const parts = word.parts ?? [];
  const index = parts.findIndex((part) => part.type === "BraceExpansion");
  if (index === -1) return undefined;
  const texts = parts.map((part) => part.text);
  const [before, after] = [texts.slice(0, index).join(""), texts.slice(index + 1).join("")];
  const inner = texts[index]?.slice(1, -1) ?? "";
  const choices = sequence(inner) ?? splitAtCommas(inner);
  const variants = choices.length > 1 || SEQUENCE.test(inner) ? choices : [`\\{${inner}\\}`];
  const source = variants.map((choice) => `${before}${choice}${after}`.replace(/^#/, "\\#")).join(" ");
  const command = parse(`: ${source}`).commands[0]?.command;
  return command?.type === "Command" ? command.args.filter((argument) => argument.type === "Word") : [];
}

function sequence(inner: string): string[] | undefined {
  const [, first, last] = SEQUENCE.exec(inner) ?? [];
  if (first === undefined || last === undefined) return undefined;
  const isLetter = /[A-Za-z]/.test(first);
  const [from, to] = isLetter ? [first.charCodeAt(0), last.charCodeAt(0)] : [Number(first), Number(last)];
  const length = Math.abs(to - from) + 1;
  if (!isLetter && !(length <= MAX_SEQUENCE && !/^-?0\d/.test(first))) return [TOKEN];
  const values = Array.from({ length }, (_, step) => from + step * Math.sign(to - from));
  return values.map((value) => (isLetter ? `\\${String.fromCharCode(value)}` : String(value)));
}

function splitAtCommas(inner: string): string[] {
  const choices = [""];
  let depth = 0;
  for (const [piece] of inner.matchAll(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|./gs)) {
    if (piece === "{" || piece === "(") depth++;
    else if (piece === "}" || piece === ")") depth--;
    if (piece === "," && depth === 0) choices.push("");
    else choices[choices.length - 1] += piece;
  }
  return choices;
}
