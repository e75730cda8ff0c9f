// What `find` matches is stood for by globs, which are printed, deleted or handed to a command.
import { posix } from "node:path";
import { isLiteral, UNKNOWN } from "../../effects/markers.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { fillsIn, printsLines, someUnder } from "./listings.ts";

export const FIND: ProgramTable = {
  "find bfs": { syntax: "raw", does: find },
};

const TAKES_VALUE =
  /^-(i?l?name|i?path|i?wholename|i?regex|regextype|x?type|[acmB](time|min|newer)|newer\w*|size|perm|user|group|[ug]id|links|inum|samefile|fstype|used|flags|m(ax|in)depth|printf|fprintf?|fprint0|fls|files0-from)$/;
const NARROWS = /^-(i?l?name|i?path|i?wholename|i?regex|[acmB](time|min)|newer\w*|size|empty)$/;
const ACTION = /^-(print0?|delete|exec|ok)/;
/** Each action is followed once for each root, so their number is bounded. */
const MOST_ACTIONS = 64;
/** With more alternatives than this, any name is assumed. */
const MOST_NAMES = 16;

/** The `-name` globs of which a file must match one to get this far. Undefined when any file may. */
type Names = readonly string[] | undefined;

/** What holds for the whole expression. */
interface Limits {
  readonly maxDepth: string | undefined;
  readonly skipsRoot: boolean;
  /** It picks files by name, path, age or size, and so does not take a whole tree. */
  readonly narrows: boolean;
}

/** One level of parentheses. */
interface Group {
  readonly outer: Names;
  readonly negated: boolean;
  /** What the finished `-o` branches let through. */
  earlier: Names;
}

function find(run: Invocation): void {
  const start = run.args.findIndex((arg) => !/^-([HLPEXdsxf]+|O\d)$/.test(arg));
  const rest = start < 0 ? [] : run.args.slice(start);
  const end = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const named = end < 0 ? rest : rest.slice(0, end);
  const roots = named.length > 0 ? named : ["."];
  for (const root of roots) run.touches("name", root);

  const words = end < 0 ? [] : rest.slice(end);
  if (words.filter((word) => ACTION.test(word)).length > MOST_ACTIONS) {
    run.raise("too-complex");
    return;
  }
  const limits = limitsIn(words);
  const matches = (names: Names): string[] => roots.flatMap((root) => globsUnder(run, root, names, limits));
  const printed: string[] = [];
  const groups: Group[] = [{ outer: undefined, negated: false, earlier: [] }];
  let names: Names;
  let negated = false;
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    const value = TAKES_VALUE.test(word) ? (words[++index] ?? "") : "";
    const group = groups.at(-1) as Group;
    if (word === "(") groups.push({ outer: names, negated, earlier: [] });
    else if (word === ")" && groups.length > 1) {
      groups.pop();
      names = group.negated ? group.outer : either(group.earlier, names);
    } else if (word === "-o" || word === "-or" || word === ",") {
      group.earlier = either(group.earlier, names);
      names = group.outer;
    } else if (/^-i?name$/.test(word) && !negated) names ??= nameGlob(value, word === "-iname");
    else if (word === "-print" || word === "-print0") printed.push(...matches(names));
    else if (word === "-printf" || word === "-ls") printed.push(UNKNOWN);
    else if (word === "-files0-from") run.unknown("takes its starting points from a file");
    else if (/^-f(print|ls)/.test(word)) run.touches("write", value);
    else if (word === "-delete") deletes(run, limits.narrows ? matches(names) : roots);
    else if (/^-(exec|ok)(dir)?$/.test(word)) {
      const command = commandAt(words, index + 1);
      index += command.length + 1;
      if (word.endsWith("dir")) run.unknown("runs a command in each directory that it finds");
      startsFor(run, command, matches(names), /\{\}/g);
      // One that prints nothing, as `grep -q` and `test` do, is only a filter.
      if (run.startedOutput !== "") printed.push(UNKNOWN);
    }
    negated = (word === "!" || word === "-not") && !negated;
  }
  const followsLinks = run.args.includes("-L") || words.includes("-follow");
  if (!followsLinks)
    printsLines(run, printed.length > 0 ? printed : matches(either(groups[0]?.earlier, names)));
  else if (words.some((word) => /^-(delete|exec|ok)/.test(word))) run.unknown("acts on files behind links");
}

function either(left: Names, right: Names): Names {
  return left && right && left.length + right.length <= MOST_NAMES ? [...left, ...right] : undefined;
}

function nameGlob(pattern: string, ignoresCase: boolean): Names {
  if (!isLiteral(pattern) || /[\s\\/{(]/.test(pattern) || (ignoresCase && pattern.includes("[")))
    return undefined;
  const inAnyCase = (letter: string): string => `[${letter.toLowerCase()}${letter.toUpperCase()}]`;
  return [ignoresCase ? pattern.replace(/[a-z]/gi, inAnyCase) : pattern];
}

function limitsIn(words: readonly string[]): Limits {
  const setting = (option: string): string | undefined =>
    words.includes(option) ? words[words.lastIndexOf(option) + 1] : undefined;
  const onlyFiles = setting("-type") === "f" && !words.some((word) => /^(-o|-or|-not|!|,)$/.test(word));
  return {
    maxDepth: setting("-maxdepth"),
    skipsRoot: onlyFiles || Number(setting("-mindepth") ?? 0) > 0,
    narrows: words.some((word) => NARROWS.test(word)),
  };
}

function globsUnder(run: Invocation, root: string, names: Names, limits: Limits): string[] {
  if (limits.maxDepth === "0" || run.workspace.kindOf(run.resolve(root)) === "file") return [root];
  if (!names && limits.narrows) return [someUnder(run, root)];
  // Only after `**` does a leading wildcard match a dot file, as it does for `find`.
  const isShallow = limits.maxDepth === "1" && !names?.some((name) => /^[*?[]/.test(name));
  const base = `${root.replace(/\/$/, "")}/${isShallow ? "" : "**/"}`;
  const globs = (names ?? (isShallow ? ["*", ".*"] : ["*"])).map((name) => base + name);
  const matchesRoot = names
    ? names.some((name) => new Bun.Glob(name).match(posix.basename(root)))
    : !limits.skipsRoot;
  return matchesRoot || root.includes("*") ? [root, ...globs] : globs;
}

function deletes(run: Invocation, paths: readonly string[]): void {
  for (const path of paths) run.touches("delete", path, { recursive: true });
}

/** The words from `start` up to `;`, or up to the `+` of `{} +`. */
export function commandAt(words: readonly string[], start: number): string[] {
  let end = start;
  while (end < words.length && words[end] !== ";" && !(words[end] === "+" && words[end - 1] === "{}")) end++;
  return words.slice(start, end);
}

export function startsFor(
  run: Invocation,
  command: readonly string[],
  paths: readonly string[],
  slot: RegExp,
): void {
  for (const path of paths) run.starts(fillsIn(run, command, slot, path));
}
