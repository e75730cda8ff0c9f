// What new code can reach. A filter in front of a judge: it reads shapes, and flags when in doubt.
import { aimOf, keysUsedBy } from "./aim.ts";
import { differenceOf } from "./difference.ts";
import { withExamples } from "./examples.ts";
import { type Kind, kindOf, MAX_LENGTH } from "./files.ts";
import { type Finding, mergeRanges, type Range, type Reading } from "./finding.ts";
import type { Language } from "./language.ts";
import { C, CSHARP, GO, JVM, RUST, SWIFT } from "./languages/compiled.ts";
import { JAVASCRIPT, PHP, PYTHON, RUBY } from "./languages/scripting.ts";
import { CMAKE, DOCKERFILE, RECIPES, SETTINGS, SHELL, SQL } from "./languages/scripts.ts";
import { Names } from "./names.ts";
import { type Line, outline } from "./outline.ts";
import { removalReader } from "./removals.ts";
import { type File, sitesIn } from "./sites.ts";

/** Of code on one line, not counting the text of strings. */
const MAX_LINE_LENGTH = 1000;
const LINES_AROUND = 4;
const MOST_DEFINITIONS_SHOWN = 8;

const LANGUAGES: Readonly<Record<Exclude<Kind, "none" | "unknown">, Language>> = {
  javascript: JAVASCRIPT,
  python: PYTHON,
  go: GO,
  rust: RUST,
  ruby: RUBY,
  php: PHP,
  jvm: JVM,
  csharp: CSHARP,
  swift: SWIFT,
  c: C,
  shell: SHELL,
  recipes: RECIPES,
  dockerfile: DOCKERFILE,
  cmake: CMAKE,
  sql: SQL,
  settings: SETTINGS,
};

export interface Change {
  /** From the top of the project, with `/`. */
  readonly path: string;
  readonly text: string;
  /** The text that is trusted. Without it, every line is new. */
  readonly before?: string | undefined;
}

export function readChange({ path, text, before = "" }: Change): Reading {
  const kind = kindOf(path, text);
  if (kind === "none") return { kind: "not-code" };
  if (text.length > MAX_LENGTH) return { kind: "unreadable", why: "too-large" };
  if (text.includes("\0")) return { kind: "unreadable", why: "binary" };
  if (kind === "unknown") return { kind: "unreadable", why: "language" };
  const language = LANGUAGES[kind];
  const linesOf = (source: string): Line[] =>
    outline(withExamples(path, kind, source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")), language.syntax);
  const lines = linesOf(text);
  if (lines.some((line) => line.code.length > MAX_LINE_LENGTH))
    return { kind: "unreadable", why: "minified" };
  const file = { path, language, lines, names: new Names(lines, language) };
  return { kind: "read", findings: findingsIn(file, linesOf(before.length > MAX_LENGTH ? "" : before)) };
}

function findingsIn(file: File, before: readonly Line[]): Finding[] {
  const { added, removed } = differenceOf(before, file.lines);
  if (added.size + removed.size === 0) return [];
  const sites = sitesIn(file);
  const aim = aimOf(file, sites);
  const showing = (line: Line, site = line): Range[] =>
    context(file, [line, site, sites.get(site)?.origin ?? site]);
  const findings = new Map<Line, Finding>();
  for (const line of added) {
    const site = sites.has(line) ? line : aim.lines.get(line);
    const reach = site && sites.get(site)?.reach;
    if (reach) findings.set(line, { line: line.index + 1, reach, show: showing(line, site) });
  }
  const loosenedBy = removed.size > 0 ? removalReader(file, sites, aim) : undefined;
  for (const [was, index] of removed) {
    const line = file.lines[index];
    const loosened = line && loosenedBy?.(was, line);
    if (!line || !loosened) continue;
    const known = findings.get(line) ?? {
      line: index + 1,
      reach: loosened.reach,
      show: showing(line, loosened.site),
    };
    findings.set(line, { ...known, removed: known.removed ? `${known.removed}\n${was.text}` : was.text });
  }
  return [...findings.values()].sort((a, b) => a.line - b.line);
}

/** The lines around each, the headings of their functions, and the nearest definitions of the names in them. */
function context(file: File, centres: readonly Line[]): Range[] {
  const range = (line: Line, before: number, after: number): Range => ({
    from: Math.max(1, line.index + 1 - before),
    to: Math.min(file.lines.length, line.index + 1 + after),
  });
  const shown = new Set(centres);
  for (const line of shown) {
    for (const key of keysUsedBy(file, line)) {
      for (const definition of file.names.definitionsOf(key).slice(0, 2)) {
        if (shown.size < centres.length + MOST_DEFINITIONS_SHOWN) shown.add(definition);
      }
    }
  }
  return mergeRanges([
    ...centres.map((line) =>
      range(line, LINES_AROUND, Math.max(LINES_AROUND, Math.min(line.last - line.index, 30))),
    ),
    ...centres.map((line) => range(file.names.scopeOf(line) ?? line, 0, 0)),
    ...Array.from(shown, (line) => range(line, 0, Math.min(line.last - line.index, LINES_AROUND))),
  ]);
}
