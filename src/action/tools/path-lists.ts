// One string may be a list of paths. omp decides by what is on disk, so every reading that it could take is kept.
import type { Recorder } from "../../effects/recorder.ts";
import { checkLength, locate, withoutQuotes, withoutSelector } from "../../omp/path-spellings.ts";
import { exists, isTextList } from "./record.ts";

const MAY_BE_LIST = /[\s,;"]/;

/** The text itself, and each path that it may list. */
export function pathsIn(text: string, recorder: Recorder): string[] {
  checkLength(text);
  if (!MAY_BE_LIST.test(text)) return [text];
  const found = new Set<string>();
  const add = (entry: string): void => {
    if (found.has(entry)) return;
    recorder.spend(1);
    found.add(entry);
    for (const part of partsOf(entry, recorder)) add(part);
  };
  for (const entry of [text, ...(fromJson(text) ?? [])]) {
    add(entry);
    add(tidy(entry));
  }
  return [...found];
}

function partsOf(entry: string, recorder: Recorder): string[] {
  if (!MAY_BE_LIST.test(entry)) return [];
  const isThere = (text: string): boolean =>
    [text, withoutSelector(text)].some((form) =>
      locate(form, recorder).some((path) => exists(path, recorder)),
    );
  const bySemicolon = split(entry, /;/);
  const byComma = split(entry, /,/);
  const bySpace = split(entry, /\s/);
  const byAny = split(entry, /[\s,;]/);
  if (!isThere(entry)) return [...bySemicolon, ...byComma, ...bySpace, ...byAny];
  // A file of that very name wins, unless an earlier call of the batch removes it. Then omp needs parts that exist.
  return [
    ...bySemicolon,
    ...(byComma.some(isThere) ? byComma : []),
    ...[bySpace, byAny].filter((parts) => parts.every(isThere)).flat(),
  ];
}

/** A separator does not count inside braces or after a backslash. Empty when there is none. */
function split(entry: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of entry.matchAll(/\\.|[{}\s,;]/gs)) {
    if (token === "{") depth++;
    else if (token === "}") depth = Math.max(0, depth - 1);
    else if (depth === 0 && token.length === 1 && separator.test(token)) {
      parts.push(entry.slice(start, index));
      start = index + 1;
    }
  }
  return start === 0 ? [] : [...parts, entry.slice(start)].map(tidy).filter((part) => part !== "");
}

function tidy(entry: string): string {
  return withoutQuotes(entry.trim());
}

export function fromJson(text: string): string[] | undefined {
  if (!text.includes("[")) return undefined;
  try {
    const parsed: unknown = JSON.parse(text.trim());
    return isTextList(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}
