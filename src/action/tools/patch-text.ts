// The files that a patch names. Which format omp expects depends on its settings, so all of them are looked for.
import { withoutQuotes } from "../../omp/path-spellings.ts";

export interface FileChange {
  readonly path: string;
  operation: "create" | "update" | "delete";
  readonly movesTo: string[];
  /** A hashline section: omp may find a missing file by its bare name and its tag. */
  readonly tagged?: boolean;
}

const OPERATIONS = { add: "create", update: "update", delete: "delete" } as const;
const ENVELOPE_HEADER = /^\*{3}\s*(add|update|delete)\s+file\s*:(.*)/is;
const ENVELOPE_MOVE = /^\*{3}\s*move\s+to\s*:(.*)/is;
const ANCHORED_HEADER = /^\*{3}\s*(?:edit\s+file\s*:|SM:EDIT\b:?)(.*)/is;
const ANCHORED_PATH = /(?:path|file)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi;
const HASHLINE_OPERATION = /^(PUT|CUT|MV|REM)\b/;
const TAG = /#[\da-f]{4}$/i;
/** What omp drops from a hashline path when a model mixes in the envelope format. */
const ENVELOPE_NOISE =
  /^\*{0,3}\s*(?:(?:update|add|delete|move)[^a-z\d:]*(?:(?:file|to)[^a-z\d:]*)?:\s*)?\*{0,3}/i;
/** A line that can name a file or act on one. Most lines of a patch do neither. */
const MAY_MATTER = /^[\s\u0085]*(\[|\*{3}|<\/?SM:|(PUT|CUT|MV|REM)\b)/i;
/** Some of omp's parsers take these for white space, and some for part of a name. */
const AMBIGUOUS_SPACE = /[\u0085\uFEFF]/;

/** Empty when it cannot be told. */
export function changesIn(patch: string): FileChange[] {
  const lines = patch
    .replace(/^\uFEFF/, "")
    .split("\n")
    .filter((line) => MAY_MATTER.test(line));
  if (lines.some((line) => AMBIGUOUS_SPACE.test(line))) return [];
  const others = [...envelopeChanges(lines), ...anchoredChanges(lines.map((line) => line.trim()))];
  return [...others, ...hashlineChanges(lines, others.length === 0)].filter(({ path }) => path !== "");
}

/** The ways in which omp may read a path in an edit. */
export function readingsOf(path: string): string[] {
  const bare = withoutQuotes(path.trim());
  return [...new Set([bare.replace(ENVELOPE_NOISE, "").trim(), bare, path])].filter(
    (reading) => reading !== "",
  );
}

/** apply_patch: `*** Update File: path`, `*** Move to: path`. omp keeps the spaces around a destination. */
function envelopeChanges(lines: readonly string[]): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of lines) {
    const [, verb, path = ""] = ENVELOPE_HEADER.exec(line.trim()) ?? [];
    const operation = verb && OPERATIONS[verb.toLowerCase() as keyof typeof OPERATIONS];
    if (operation) changes.push({ path: path.replace(/^ /, ""), operation, movesTo: [] });
    const destination = ENVELOPE_MOVE.exec(line.trimStart())?.[1];
    if (destination) changes.at(-1)?.movesTo.push(destination.replace(/^ /, ""));
  }
  return changes;
}

/** sloppy: `<SM:EDIT path="…">`, and in later versions `*** Edit File: path`, perhaps followed by `all`. */
function anchoredChanges(lines: readonly string[]): FileChange[] {
  return lines
    .flatMap((line) => {
      const header = ANCHORED_HEADER.exec(line)?.[1];
      if (header !== undefined) return [header, header.replace(/(^|\s)all$/i, "")].map((path) => path.trim());
      const tags = /^<\/?SM:/i.test(line) && /<SM:EDIT/i.test(line) ? [...line.matchAll(ANCHORED_PATH)] : [];
      return tags.map(([, double, single, bare]) => double ?? single ?? bare?.replace(/\/$/, "") ?? "");
    })
    .map((path) => ({ path, operation: "update", movesTo: [] }));
}

/** hashline: `[path#TAG]`, then `MV path` or `REM`. In another format, a bare `[name]` is only a file's text. */
function hashlineChanges(lines: readonly string[], isOnlyFormat: boolean): FileChange[] {
  const changes = new Set<FileChange>();
  // omp does not always take an indented header for one, and then what follows acts on the section before it.
  let sections: FileChange[] = [];
  for (const written of lines) {
    const line = written.trim();
    if (line.startsWith("[") && line.endsWith("]")) {
      const header = line.slice(1, -1).trim();
      const section: FileChange = {
        path: header.replace(TAG, "").trim(),
        operation: "update",
        movesTo: [],
        tagged: true,
      };
      sections = written.startsWith("[") ? [section] : [...sections.slice(0, 1), section];
      if (isOnlyFormat || TAG.test(header)) changes.add(section);
    } else if (HASHLINE_OPERATION.test(line)) {
      for (const section of sections) {
        changes.add(section);
        if (line === "REM") section.operation = "delete";
        if (line.startsWith("MV")) section.movesTo.push(line.slice(2).trim());
      }
    }
  }
  return [...changes];
}
