// Reads the plain part of a Makefile: variables, rules and includes. Both arms of a conditional are taken.
import { TooComplex } from "../../effects/recorder.ts";

export interface Rule {
  readonly targets: string;
  readonly prerequisites: string;
  readonly recipe: string[];
  readonly path: string;
}

export interface Makefile {
  /** Null for a variable that is assigned more than once, since the order and conditions are not followed. */
  readonly variables: Map<string, string | null>;
  readonly rules: Rule[];
  /** Text with a `$(shell …)` that runs while the file is read, whatever the goal. */
  readonly commands: { readonly text: string; readonly path: string }[];
  /** It holds something that this reader does not follow. */
  unfollowed: boolean;
}

const ASSIGNMENT = /^(?:(?:export|override|private)\s+)*([\w.-]+)\s*(:{1,3}=|[?+!]?=)\s*(.*)$/;
const RULE = /^([^:=]+)::?([^;]*)(?:;(.*))?$/;
const CALLS_SHELL = /\$[({]shell\s/;

/** Variables that change how every recipe is run. */
const CHANGES_MAKE = /^(\.RECIPEPREFIX|\.SHELLFLAGS|VPATH|MAKEFILES|PATH|LD_\w+|BASH_ENV|NODE_OPTIONS)$/;

export function readMakefile(
  makefile: Makefile,
  text: string,
  path: string,
  include: (name: string) => void,
): void {
  const lines = text
    .replace(/^\uFEFF|\r/g, "")
    .replace(/\\\n\t?/g, " ")
    .split("\n");
  let rule: Rule | undefined;
  let inDefine = false;
  for (const written of lines) {
    const line = written.replace(/(?<!\\)#.*/, "").trim();
    const [keyword = "", ...rest] = line.split(/\s+/);
    if (inDefine) inDefine = keyword !== "endef";
    else if (rule && written.startsWith("\t")) rule.recipe.push(written.slice(1));
    else if (keyword === "define") {
      inDefine = true;
      makefile.variables.set(rest[0] ?? "", null);
    } else if (/^[-s]?include$/.test(keyword)) rest.forEach(include);
    else if (ASSIGNMENT.test(line)) {
      rule = undefined;
      assign(makefile, line, path);
    } else if (
      /^(if(n?eq|n?def)\b|else$|endif$|(un)?export$|\$\((shell|info|warning|error)$|$)/.test(keyword)
    ) {
      if (CALLS_SHELL.test(line)) makefile.commands.push({ text: line, path });
    } else rule = addRule(makefile, line, path);
  }
}

function addRule(makefile: Makefile, line: string, path: string): Rule | undefined {
  const [, targets, prerequisites = "", inline] = RULE.exec(line) ?? [];
  if (CALLS_SHELL.test(line)) makefile.commands.push({ text: line, path });
  if (targets === undefined) makefile.unfollowed = true;
  // `target: NAME = value` holds for that target alone.
  else if (ASSIGNMENT.test(prerequisites.trim())) assign(makefile, prerequisites.trim(), path);
  else {
    makefile.rules.push({ targets, prerequisites, recipe: inline ? [inline] : [], path });
    return makefile.rules.at(-1);
  }
  return undefined;
}

function assign(makefile: Makefile, line: string, path: string): void {
  const [, name = "", operator = "", written = ""] = ASSIGNMENT.exec(line) ?? [];
  const value = operator === "!=" ? `$(shell ${written})` : written;
  const before = makefile.variables.get(name);
  if (CALLS_SHELL.test(value) && !/^\??=$/.test(operator)) makefile.commands.push({ text: value, path });
  if (CHANGES_MAKE.test(name) || (name === "SHELL" && !/\b(ba|z|da)?sh\b/.test(value)))
    makefile.unfollowed = true;

  if (before === undefined) makefile.variables.set(name, value);
  else if (operator === "+=" && before !== null) makefile.variables.set(name, `${before} ${value}`);
  else if (before !== value) makefile.variables.set(name, null);
}

/** Stands for text that only make can work out. To the shell analysis it is a variable of unknown value. */
export const COMPUTED = "${COMPUTED_BY_MAKE}";

const LONGEST_EXPANSION = 16_384;
const MOST_REFERENCES = 2000;

/** Turns make's text into shell text. `$(shell …)` becomes a substitution, so that what it runs is still seen. */
export function expand(text: string, lookUp: (name: string) => string | null | undefined): string {
  let references = 0;
  const resolve = (reference: string): string => {
    references += 1;
    if (references > MOST_REFERENCES) throw new TooComplex();
    if (/^shell\s/.test(reference)) return `$(${walk(reference.slice("shell".length))} )`;
    if (!/^([\w.-]+|[@<^*])$/.test(reference)) return `${COMPUTED}${shellCallsIn(walk(reference))}`;
    const value = lookUp(reference);
    // Make falls back on the environment, whose text it pastes into the recipe.
    if (value === undefined && /^(HOME|PWD|USER)$/.test(reference)) return `\${${reference}}`;
    return typeof value === "string" ? walk(value) : COMPUTED;
  };
  const walk = (source: string): string => {
    let result = "";
    for (let at = 0; at < source.length; at += 1) {
      if (source[at] !== "$") result += source[at];
      else {
        const end = endOfReference(source, at + 1);
        const name = end > at + 1 ? source.slice(at + 2, end) : source.charAt(end);
        result += name === "$" || name === "" ? "$" : resolve(name);
        at = end;
      }
      if (result.length > LONGEST_EXPANSION) return COMPUTED;
    }
    return result;
  };
  return walk(text);
}

/** The substitutions in expanded text, without the text around them. */
export function shellCallsIn(expanded: string): string {
  let calls = "";
  for (let at = expanded.indexOf("$( "); at >= 0; ) {
    const end = endOfReference(expanded, at + 1);
    calls += expanded.slice(at, end + 1);
    at = expanded.indexOf("$( ", end);
  }
  return calls;
}

function endOfReference(text: string, start: number): number {
  const open = text[start];
  const close = open === "(" ? ")" : open === "{" ? "}" : undefined;
  if (close === undefined) return start;
  let depth = 0;
  for (let at = start; at < text.length; at += 1) {
    if (text[at] === open) depth += 1;
    else if (text[at] === close && --depth === 0) return at;
  }
  return text.length;
}
