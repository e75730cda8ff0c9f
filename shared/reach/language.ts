// What a language's table says, and the notation that it is written in.
import type { Reach } from "./finding.ts";
import type { Line } from "./outline.ts";
import type { Syntax } from "./scan.ts";

export type Signs = Readonly<Partial<Record<Reach, RegExp>>>;

export interface Language {
  readonly syntax: Syntax;
  /** What shows each kind of reach in one line, once imported names are spelled out. */
  readonly signs: readonly Signs[];
  /** Import statements. Group `from` is the module, `whole` a name for all of it, and `names` what is taken from it. */
  readonly imports?: readonly RegExp[];
  /** The shell text in a line. */
  readonly shellIn?: (line: Line) => string | undefined;
  /** Whether `x = 1` in a function makes a variable of that function. */
  readonly assignsLocally?: boolean;
  /** Whether tests run in their own folder, and not at the top of the project. */
  readonly runsInPlace?: boolean;
}

const MOST_REPEATS = 80;

/**
 * Regular expressions with white space between them, of which any may match. One that starts with a letter starts
 * a word, and one that starts with `%` is a free-standing name: no method, variable or part of a word. `\q` is any quote.
 * `*` and `+` are bounded, so the work at each position is too.
 */
function compile(source: string, flags: string): RegExp {
  const all = source
    .replace(/\\.|\[(?:\\.|[^\]\\])*\]|[*+]/g, (token) =>
      token.length > 1 ? token : `{${token === "+" ? 1 : 0},${MOST_REPEATS}}`,
    )
    .replaceAll("\\q", "[\"'`]")
    .trim()
    .split(/\s+/);
  const words = all.filter((each) => /^\w/.test(each));
  const free = all.filter((each) => each.startsWith("%")).map((each) => each.slice(1));
  const rest = all.filter((each) => !/^[\w%]/.test(each));
  if (words.length > 0) rest.push(String.raw`\b(?:${words.join("|")})`);
  if (free.length > 0) rest.push(String.raw`(?:^|[^\w.$>:/-])(?:${free.join("|")})`);
  return new RegExp(rest.join("|"), flags);
}

export const anyOf = (source: TemplateStringsArray): RegExp => compile(source.raw.join(), "");
export const anyCaseOf = (source: TemplateStringsArray): RegExp => compile(source.raw.join(), "i");
