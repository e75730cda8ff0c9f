// From a path as an agent spells it to the files that omp may take it for.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Recorder, TooComplex } from "../effects/recorder.ts";

/** Four times the longest path that a system opens. */
const MAX_SPELLING_LENGTH = 16_384;
const UNICODE_SPACES = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;
const LINES = String.raw`L?\d+(?:(?:[-+]|\.\.)L?\d+|-|\.\.)?`;
const SELECTOR = new RegExp(`^(?:${LINES}(?:,${LINES})*|-\\d+|raw|conflicts|img)$`, "i");
const MAX_CONTAINERS = 16;

/** omp's own expansions. Its `~x` is `x` in the home directory, not the home of a user x. */
export function expand(text: string, home: string): string {
  const unmarked = text.replace(/^:(?=[/\\~]|\.\.?[/\\]|[a-z]:)/i, "").replace(/^@(?=[/\\]|~$|~\/)/, "");
  const path = fromFileUrl(unmarked.replace(UNICODE_SPACES, " "));
  return path.startsWith("~") ? `${home}/${path.slice(1).replace(/^\//, "")}` : path;
}

/** The absolute path. With a `..` there are two, as omp applies it before links in some places and after in others. */
export function locate(text: string, recorder: Recorder, cwd = recorder.projectCwd): string[] {
  checkLength(text);
  const path = expand(text, recorder.workspace.home);
  if (/^\/*$/.test(path)) return [cwd];
  if (/^[a-z]:[\\/]/i.test(path)) recorder.unknown(`${path} is on a Windows drive`);
  const absolute = path.startsWith("/") ? path : `${cwd}/${path}`;
  return /\.\.|\/\.?(\/|$)/.test(absolute) ? [...new Set([resolve(absolute), absolute])] : [absolute];
}

export function checkLength(text: string): void {
  if (text.length > MAX_SPELLING_LENGTH) throw new TooComplex();
}

/** The existing files that omp falls back on, for names that were copied from a shell or typed for macOS. */
export function lookalikes(path: string, recorder: Recorder): string[] {
  if (/^[\w./-]*$/.test(path)) return [];
  const variants = [path, path.replace(/\\([ \t"'(){}[\]])/g, "$1")].flatMap((base) => [
    base.replace(/ (AM|PM)\./g, "\u202F$1."),
    ...[base, base.normalize("NFD")].flatMap((form) => [form, form.replaceAll("'", "\u2019")]),
  ]);
  return [...new Set(variants)].filter((variant) => variant !== path && recorder.workspace.kindOf(variant));
}

/** Without a closing `:10-20`, `:raw` or the like, or a pair of `raw` and a range. */
export function withoutSelector(text: string): string {
  const outer = splitSelector(text);
  if (!outer) return text;
  const inner = splitSelector(outer.path);
  const isPair = /^(raw:[l\d-]|[l\d-].*:raw$)/i.test(`${inner?.selector}:${outer.selector}`);
  return inner && isPair ? inner.path : outer.path;
}

/** The files that the text may address a part of: an archive's member, a table, a page, a question on an image. */
export function containersOf(text: string): string[] {
  const ends = [...text.matchAll(/\.\w+(?=[:?])/g)].map((match) => match.index + match[0].length);
  if (ends.length > MAX_CONTAINERS) throw new TooComplex();
  const containers = ends.map((end) => text.slice(0, end));
  const question = text.indexOf("?");
  return question > 0 ? [...containers, withoutSelector(text.slice(0, question))] : containers;
}

/** The path in a `[path#1A2B]` header that was copied whole. */
export function withoutBrackets(text: string): string {
  return /^\[([^#]+)(#[\da-f]{4})?\]$/i.exec(text.trimEnd())?.[1] ?? text;
}

export function withoutQuotes(text: string): string {
  return /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text;
}

function splitSelector(text: string): { path: string; selector: string } | undefined {
  const colon = text.lastIndexOf(":");
  const selector = text.slice(colon + 1);
  return colon > 0 && SELECTOR.test(selector) ? { path: text.slice(0, colon), selector } : undefined;
}

function fromFileUrl(text: string): string {
  try {
    return /^file:\/\//i.test(text) ? fileURLToPath(text) : text;
  } catch {
    return text;
  }
}
