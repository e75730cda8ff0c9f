// Takes the lines of secret files out of what a search has printed. It leaves no mark, which would confirm a guess.
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { isEnvFile, isKeptCopy } from "../../shared/secrets/paths.ts";
import { statOf } from "../../shared/stat.ts";
import type { Action } from "../action/action.ts";
import { isGit } from "../effects/effects.ts";
import { readText } from "../workspace/text-file.ts";
import { type IsPublic, isSecretFile, secretFilesBeneath } from "./secret-files.ts";

export interface SearchScope {
  /** The directories that were searched. */
  readonly roots: readonly string[];
  /** The directories from which a file's name may be given. */
  readonly bases: readonly string[];
  /** It may print only a part of a line, as `grep -o` does. */
  readonly printsParts: boolean;
}

/** Whose a line is. */
type Source = "secret" | "other" | "unknown";
type IsSecret = (path: string) => boolean;

/** omp's tools head each directory and file with its name, one `#` for each level. */
const HEADING = /^(#+) (.+?)(?:#[0-9A-F]{4})?(?: \([^()]*\))?$/;
const NUMBERED = /^[ *]?\d+[:|]|^\.\.\.$|^ +meta: /;
/** What `read` or a search puts before a line. */
const NUMBERS = /^[ *]?(?:\d+[:|-]){1,3}/;
const SEPARATOR = /[:\0]|[-=]\d+[-=]|-/g;
const ONLY_MATCHING = /^(-[a-zA-Z]*o[a-zA-Z]*|--only-matching)$/;
const LONGEST_NAME = 400;
/** A shorter piece of a secret file may well be ordinary output. */
const SHORTEST_PIECE = 12;

/** Undefined for a call that shows only files that it names. */
export function searchScopeOf({ call, layout, commands, targets }: Action): SearchScope | undefined {
  const trees = targets.flatMap(({ access, real, recursive, pattern, uncertain }) => {
    if (access !== "read" || !(recursive || pattern || uncertain)) return [];
    const entry = statOf(real);
    return entry ? (entry.isDirectory() ? [real] : []) : layout.project.slice(0, 1);
  });
  const ofGit = commands
    .filter((command) => isGit(command) && command.argv.includes("grep"))
    .map(({ cwd }) => cwd);
  const roots = [...new Set([...trees, ...ofGit])];
  if (roots.length === 0) return undefined;
  return {
    roots,
    bases: [...new Set([call.cwd, ...commands.map(({ cwd }) => cwd)])],
    printsParts: commands.some(
      ({ argv }) =>
        /grep|^(rg|ag|ack|git)$/.test(argv[0] ?? "") && argv.some((word) => ONLY_MATCHING.test(word)),
    ),
  };
}

export async function withoutSecretLines(
  output: string,
  scope: SearchScope,
  isPublic: IsPublic = () => false,
): Promise<string> {
  const lines = output.split("\n");
  const plain = lines.map(withoutColours);
  const isSecret = (path: string): boolean => isSecretFile(path) && !isPublic(path);
  const sources = sourcesOf(plain, scope, isSecret);
  const isNameless = plain.some((line, index) => sources[index] === "unknown" && /\w/.test(line));
  const isSecretText = isNameless ? await secretTextMatcher(scope, isSecret) : () => false;
  const kept = lines.filter((_, index) =>
    sources[index] === "unknown" ? !isSecretText(plain[index] ?? "") : sources[index] === "other",
  );
  return kept.length === lines.length ? output : kept.join("\n").replace(/^\n+|(?<=\n\n)\n+/g, "");
}

export function withoutColours(line: string): string {
  return line.includes("\x1b") ? stripVTControlCharacters(line) : line;
}

function sourcesOf(lines: readonly string[], { bases }: SearchScope, isSecret: IsSecret): Source[] {
  const seen = new Map<string, Source>();
  const sourceOf = (name: string): Source => {
    const source = seen.get(name) ?? sourceByName(name, bases, isSecret);
    seen.set(name, source);
    return source;
  };
  const sources: Source[] = [];
  let headings: { name: string; index: number }[] = [];
  let section: Source = "unknown";
  for (const [index, line] of lines.entries()) {
    const [, level, name = ""] = HEADING.exec(line) ?? [];
    if (level !== undefined) {
      headings = [...headings.slice(0, level.length - 1), { name, index }];
      section = sourceOf(headings.map((heading) => heading.name).join(""));
      // A directory's heading goes too, if all its files do.
      for (const above of headings.slice(0, -1)) {
        if (section !== "unknown" && sources[above.index] !== "other") sources[above.index] = section;
      }
    } else if (!NUMBERED.test(line)) section = "unknown";
    const isNamed = section !== "unknown" || level !== undefined;
    const named = isNamed ? undefined : namesAtStart(line).find((each) => sourceOf(each) !== "unknown");
    sources.push(named === undefined ? section : sourceOf(named));
  }
  return sources;
}

/** What could be a file's name in `name:12:text`, `name-12-text` or `HEAD:name:text`. */
function namesAtStart(line: string): string[] {
  const head = line.replace(NUMBERS, "").slice(0, LONGEST_NAME).trimStart();
  const ends = Array.from(head.matchAll(SEPARATOR), ({ index }) => index);
  const colons = ends.filter((end) => head[end] === ":" || head[end] === "\0");
  const afterRevision = (colons[0] ?? Infinity) + 1;
  return [
    ...ends
      .filter((end) => end < afterRevision)
      .map((end) => head.slice(0, end))
      .reverse(),
    ...ends
      .filter((end) => end > afterRevision && end <= (colons[1] ?? Infinity))
      .map((end) => head.slice(afterRevision, end)),
  ].slice(0, 16);
}

function sourceByName(name: string, bases: readonly string[], isSecret: IsSecret): Source {
  if (isKeptCopy(`/${name}`)) return "secret";
  const files = bases.map((base) => resolve(base, name)).filter((path) => statOf(path)?.isFile());
  // git also prints files that are gone.
  if (files.length === 0) return /^[\w./-]+$/.test(name) && isEnvFile(`/${name}`) ? "secret" : "unknown";
  return files.some(isSecret) ? "secret" : "other";
}

/** Tells a line that one of the secret files beneath the roots holds. */
export async function secretTextMatcher(
  { roots, printsParts }: Pick<SearchScope, "roots" | "printsParts">,
  isSecret: IsSecret,
): Promise<(line: string) => boolean> {
  const files = (await Promise.all(roots.map(secretFilesBeneath))).flat().filter(isSecret);
  const text = files.map((path) => readText(path) ?? "").join("\n");
  const lines = new Set(text.split("\n").map((line) => line.trim()));
  return (line) =>
    [line, line.replace(NUMBERS, "")].some((form) => {
      const piece = form.replace(/….*$/, "").trim();
      if (printsParts || piece.length >= SHORTEST_PIECE) return piece !== "" && text.includes(piece);
      return /\w/.test(piece) && lines.has(piece);
    });
}
