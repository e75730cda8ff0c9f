// Where each name of a file is defined and used. A guess from the shape of lines, which errs towards more links.
import type { Language } from "./language.ts";
import type { Line } from "./outline.ts";

const KEYWORDS = new Set(
  `if else elif elsif unless for foreach while switch match case catch try with using lock return await async new throw
  const let var val mut final static pub public private protected export func fn def fun function self this in of as do
  end true false nil null None err error ctx t _ string String int void defer go when`.split(/\s+/),
);
const NAME = /[A-Za-z_]\w*/g;
const FUNCTION = [
  /\b(?:def|fn|fun|func|function\*?)\s(?:\([^()]{1,80}\)\s|self\.)?(\w+)/,
  /^\s*(?:export )?(?:const|let|var) (\w+)[^=]{0,80}= (?:async )?(?:function\b|\([^()]{0,200}\)[^=]{0,80}=>|\w{1,40} =>)/,
  /^\s*(?!\s|return|new|await|else|throw|defer|go )(?:[\w<>[\],.?*&:]{1,80} ){0,6}\*?(\w{1,80}) ?\([^()"]{0,300}\)(?:[\w\s:<>[\],.|]{0,80}\{|$)/,
  /^(\w[\w-]{0,80}):(?!=)/,
];
const TEST_CASE = /^\s*(?:it|test|t\.Run)[.( ]/;
const DECLARES = /\b(?:const|let|var|val|local|for|auto)\b|:=|^\s*[A-Za-z][\w<>]{0,40} \w{1,80} =/;
const ASSIGNS = /^((?:[^=(]|\((?=[\w, ]{1,80}\) ?=)){1,160}?)(?:[:+?.|/]|\|\||\?\?)?=(?![=>~])/;
const BINDS = [
  /\bfor(?:each)?\b[ (]{1,3}([\w$, ()[\]]{1,80}?)(?: in | of | : )/,
  /\bas ([\w$]{1,80})/,
  /(?:do|\{) \|([\w, ]{1,80})\|/,
  /\.(?:forEach|map)\((?:async )?\(?(\w{1,80})/,
  /\b(\w{1,80})(?:\.(?:push|append|add|Add|extend|insert|pop|push_back|push_str|args?|set\w{0,40})\(| << )/,
  /^\s*["']?(\w{1,80})["']?(?::| =>) /,
  /(?:#define |\b(?:sn?printf|strn?cpy|strn?cat)\(|\b(?:add_argument|option)\(["']--|\blet!?\(:|\bdefine\(["']|\bset\(|\b[sS]et_?(?:env|var|Property)\(["'])(\w{1,80})/,
];
const MEMBER = /\.|->|@|\[/;

export const namesIn = (code: string): string[] =>
  (code.match(NAME) ?? []).filter((name) => !KEYWORDS.has(name));

/** The names that a line gives a value to. */
export function definedBy({ code, text }: Line): string[] {
  const target = ASSIGNS.exec(code)?.[1];
  const assigned =
    target === undefined ? [] : targetsIn(text.includes("[") ? (ASSIGNS.exec(text)?.[1] ?? target) : target);
  return [...assigned, ...BINDS.flatMap((shape) => namesIn(shape.exec(text)?.[1] ?? ""))];
}

/** In `static final Path root` and `root: Path`, only `root`. */
function targetsIn(target: string): string[] {
  return target.split(",").flatMap((each) => namesIn(each.replace(/: .*|\[\d*\]/, "")).slice(-1));
}

export class Names {
  /** Each function's heading, with its name. A test case has none. */
  readonly functions = new Map<Line, string>();
  readonly #scopes = new Map<Line, Line>();
  readonly #locals = new Set<string>();
  readonly #definitions = new Map<string, Line[]>();

  constructor(lines: readonly Line[], language: Language) {
    const defined = lines.map((line) => {
      const name = functionAt(line, language);
      if (name !== undefined) this.functions.set(line, name);
      const outer = line.parent && this.#scopes.get(line.parent);
      const scope = outer ?? (name === undefined ? undefined : line);
      if (scope) this.#scopes.set(line, scope);
      if (name) this.#define(name, line);
      const parameters = name ? parametersOf(line.code, name) : [];
      const names = name ? parameters : definedBy(line);
      const isLocal =
        name ||
        DECLARES.test(line.code) ||
        (language.assignsLocally && !MEMBER.test(line.code.split("=", 1).join()));
      if (scope && isLocal) for (const each of names) this.#locals.add(`${scope.index} ${each}`);
      return { line, names };
    });
    for (const { line, names } of defined)
      for (const name of names) this.#define(this.keyOf(name, line), line);
  }

  /** The heading of the outermost function around a line. */
  scopeOf(line: Line): Line | undefined {
    return this.#scopes.get(line);
  }

  /** Tells a function's own variable from others of that name. */
  keyOf(name: string, line: Line): string {
    const local = `${this.scopeOf(line)?.index} ${name}`;
    return this.#locals.has(local) ? local : name;
  }

  definitionsOf(key: string): readonly Line[] {
    return this.#definitions.get(key) ?? [];
  }

  #define(key: string, line: Line): void {
    const lines = this.#definitions.get(key) ?? [];
    lines.push(line);
    this.#definitions.set(key, lines);
  }
}

function functionAt(line: Line, language: Language): string | undefined {
  if (TEST_CASE.test(line.code) && line.last > line.index) return "";
  const isBlock = line.last > line.index || line.code.endsWith("}");
  const shapes = FUNCTION.slice(0, language.shellIn ? 4 : isBlock && !language.assignsLocally ? 3 : 2);
  const name = shapes.map((shape) => shape.exec(line.code)?.[1]).find((each) => each !== undefined);
  return name === undefined || KEYWORDS.has(name) ? undefined : name;
}

function parametersOf(code: string, name: string): string[] {
  const list = /\(([^()]*)/.exec(code.slice(code.indexOf(name)))?.[1] ?? "";
  return list.split(",").flatMap((each) => namesIn(each.replace(/[:=].*/, "")));
}
