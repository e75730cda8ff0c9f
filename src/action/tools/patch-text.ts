// The files that a patch names. Which format omp expects depends on its settings, so all of them are looked for.
import { withoutQuotes } from "./spellings.ts";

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
const MAY_MATTER = /^[\s\u0085]*[[*<PCMR]/;

export function changesIn(patch: string): FileChange[] {
  const lines = patch
    .split("\n")
    .filter((line) => MAY_MATTER.test(line))
    .map(trim);
  const others = [...envelopeChanges(lines), ...anchoredChanges(lines)];
  return [...others, ...hashlineChanges(lines, others.length === 0)].filter(({ path }) => path !== "");
}

/** The ways in which omp may read a path in an edit. */
export function readingsOf(path: string): string[] {
  const bare = withoutQuotes(trim(path));
  return [...new Set([trim(bare.replace(ENVELOPE_NOISE, "")), bare, path])].filter(
    (reading) => reading !== "",
  );
}

/** apply_patch: `*** Update File: path`, `*** Move to: path`. */
function envelopeChanges(lines: readonly string[]): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of lines) {
    const [, verb, path = ""] = ENVELOPE_HEADER.exec(line) ?? [];
    const operation = verb && OPERATIONS[verb.toLowerCase() as keyof typeof OPERATIONS];
    if (operation) changes.push({ path: path.replace(/^ /, ""), operation, movesTo: [] });
    const destination = ENVELOPE_MOVE.exec(line)?.[1];
    if (destination) changes.at(-1)?.movesTo.push(destination.replace(/^ /, ""));
  }
  return changes;
}

/** sloppy: `<SM:EDIT path="…">`, and in later versions `*** Edit File: path`, perhaps followed by `all`. */
function anchoredChanges(lines: readonly string[]): FileChange[] {
  return lines
    .flatMap((line) => {
      const header = ANCHORED_HEADER.exec(line)?.[1];
      if (header !== undefined) return [header, header.replace(/(^|\s)all$/i, "")].map(trim);
      const tags = /^<\/?SM:/i.test(line) && /<SM:EDIT/i.test(line) ? [...line.matchAll(ANCHORED_PATH)] : [];
      return tags.map(([, double, single, bare]) => double ?? single ?? bare?.replace(/\/$/, "") ?? "");
    })
    .map((path) => ({ path, operation: "update", movesTo: [] }));
}

/** hashline: `[path#TAG]`, then `MV path` or `REM`. In another format, a bare `[name]` is only a file's text. */
function hashlineChanges(lines: readonly string[], isOnlyFormat: boolean): FileChange[] {
  const changes = new Set<FileChange>();
  let section: FileChange | undefined;
  for (const line of lines) {
    if (line.startsWith("[") && line.endsWith("]")) {
      const header = trim(line.slice(1, -1));
      section = { path: trim(header.replace(TAG, "")), operation: "update", movesTo: [], tagged: true };
      if (isOnlyFormat || TAG.test(header)) changes.add(section);
    } else if (section && HASHLINE_OPERATION.test(line)) {
      changes.add(section);
      if (line === "REM") section.operation = "delete";
      if (line.startsWith("MV")) section.movesTo.push(trim(line.slice(2)));
    }
  }
  return [...changes];
}

/** omp's parser is written in Rust, to which U+0085 is white space too. */
function trim(text: string): string {
  if (!text.includes("\u0085")) return text.trim();
  const spaced = text.replaceAll("\u0085", " ");
  return text.slice(spaced.length - spaced.trimStart().length, spaced.trimEnd().length);
}
