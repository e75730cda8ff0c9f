// The passages of one file that need a review: its new lines with reach, each with what a judge must see of it.
import { type Range, REACH_TEXT } from "../reach/finding.ts";
import type { Excerpt } from "./protocol.ts";

const LINES_AROUND = 3;
/** A part of a private key, which redaction would not know without its first and last line. */
const KEY_LINE = /[A-Za-z\d+/]{60,}={0,2}/g;
const UNREADABLE = {
  "too-large": "is too large to read",
  minified: "is minified, so it cannot be read",
  binary: "is binary, so it cannot be read",
};

export interface Passage {
  /** Changes when anything that is shown does. */
  readonly key: string;
  /** Changes only with the words of the line itself, so it finds that line again in a later version. */
  readonly mark: string;
  readonly note: Excerpt["notes"][number];
  readonly shown: readonly (readonly [line: number, text: string])[];
}

export interface Version {
  readonly text: string;
  /** Of all the bytes, of which the text may only be the start. */
  readonly digest: string;
}

interface Spot {
  readonly line: number;
  readonly what: string;
  readonly show: readonly Range[];
  readonly removed?: string;
}

/** `name` is the path from the project's root. Without `before`, every line is new. */
export function passagesOf(name: string, { text, digest }: Version, before?: Version): Passage[] {
  if (digest === before?.digest) return [];
  // The tables of the languages are large, and many runs write no code.
  const { readChange }: typeof import("../reach/reach.ts") = require("../reach/reach.ts");
  const reading = readChange({ path: name, text, before: before?.text });
  if (reading.kind === "not-code") return [];
  if (reading.kind === "unreadable" && reading.why !== "language") {
    const key = digestOf(name, digest);
    return [{ key, mark: key, note: { what: UNREADABLE[reading.why] }, shown: [] }];
  }
  const spots: readonly Spot[] =
    reading.kind === "read"
      ? reading.findings.map((finding) => ({ ...finding, what: REACH_TEXT[finding.reach] }))
      : changedLines(text, before?.text);
  if (spots.length === 0) return [];

  const lines = text.split("\n");
  const safe = text.includes("PRIVATE KEY-----")
    ? text.replace(KEY_LINE, "<redacted:key>").split("\n")
    : lines;
  return spots.map(({ line, what, show, removed }) => {
    const numbers = show.flatMap(({ from, to }) =>
      Array.from({ length: to - from + 1 }, (_, at) => from + at),
    );
    const own = removed ?? lines[line - 1] ?? "";
    return {
      key: digestOf(
        name,
        own.trim(),
        ...numbers.map((number) => lines[number - 1]?.trim() ?? "").filter(Boolean),
      ),
      mark: digestOf(own.replace(/\W/g, "")),
      note: { line, what, ...(removed !== undefined && { removed }) },
      shown: numbers.map((number) => [number, safe[number - 1]?.trimEnd() ?? ""] as const),
    };
  });
}

/** The runs of lines that these passages of one file show. */
export function blocksOf(passages: readonly Passage[]): Excerpt["blocks"] {
  const shown = [...new Map(passages.flatMap((passage) => passage.shown))].sort(([a], [b]) => a - b);
  const blocks: { firstLine: number; text: string }[] = [];
  for (const [index, [line, text]] of shown.entries()) {
    const last = shown[index - 1]?.[0] === line - 1 ? blocks.at(-1) : undefined;
    if (last) last.text += `\n${text}`;
    else blocks.push({ firstLine: line, text });
  }
  return blocks;
}

/** In a language that has no tables any change may have reach. Lines are compared in pairs, so a removal shows too. */
function changedLines(text: string, before: string | undefined): Spot[] {
  const pairsOf = (all: string): string[] =>
    all.split("\n").map((line, index, lines) => `${lines[index - 1]?.trim() ?? ""}\n${line.trim()}`);
  const old = new Set(["\n", ...pairsOf(before ?? "")]);
  const pairs = pairsOf(text);
  return pairs.flatMap((pair, index) => {
    const line = index + 1;
    const around = {
      from: Math.max(1, line - LINES_AROUND),
      to: Math.min(pairs.length, line + LINES_AROUND),
    };
    return old.has(pair) ? [] : { line, what: "is in a language that the gate cannot read", show: [around] };
  });
}

function digestOf(...texts: string[]): string {
  return Bun.SHA256.hash(texts.join("\n"), "base64url").slice(0, 22);
}
