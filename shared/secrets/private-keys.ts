// The private parts of keys in the PEM, PuTTY and JWK formats.
import { endingSpan, type Search, type Span } from "./span.ts";

const { raw } = String;

const BREAK = raw`(?:\s|\\[nr]){1,40}`;
const HEADERS = raw`(?:${BREAK}(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.:/-]{1,80}){0,4}`;
const BASE64 = "[A-Za-z0-9+/=]";
const BODY = `${BASE64}{16,}(?:${BREAK}${BASE64}{16,}){0,400}(?:(?:${BREAK}${BASE64}{1,15}){1,2}(?=${BREAK}-----END))?`;
/** The source of a pattern that ends with a key's whole body, in the group `secret`. */
export const PEM_KEY = `PRIVATE KEY(?: BLOCK)?-----${HEADERS}${BREAK}(?<secret>${BODY})`;
const PEM_KEYS = new RegExp(PEM_KEY, "g");

const KEY_MARK = /-----(BEGIN|END) [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----/;
/** A line of a key, after whatever a tool puts before it: a line number, a file's name, the sign of a diff. */
const KEY_LINE = /(?:^|[^A-Za-z0-9+/=])\+?([A-Za-z0-9+/=]{4,})(?:\\n)?["']?[ ,+\\]{0,3}\r?$/;
const KEY_HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): |^[\d:|*+ \t-]*\r?$/;
const SHORTEST_KEY_LINE = 32;

const PUTTY_LINES = /Private-Lines: \d+\r?\n((?:(?!.{0,200}Private-).{4,300}\r?(?:\n|$)){1,100})/g;
const JWK_PRIVATE_PART = /\b(?:[dpqk]|d[pq]|qi)\\?["']?: ?\\?["']([\w-]{22,})/g;

export function* privateKeyParts(text: string): Search {
  if (text.includes("PRIVATE KEY")) {
    yield pemLines(text);
    yield pemOnOneLine(text);
  }
  if (text.includes("kty")) yield [...text.matchAll(JWK_PRIVATE_PART)].map(endingSpan);
  yield [...puttyLines(text)];
}

/** As JSON and env files hold it, with its line breaks escaped or turned to spaces. */
function pemOnOneLine(text: string): Span[] {
  return Array.from(text.matchAll(PEM_KEYS))
    .filter(([whole]) => whole.includes("\\n") || !whole.includes("\n"))
    .map(endingSpan)
    .map(({ at, value }) => ({ at, value: value.replace(/[\r\n].*/s, "") }));
}

/** Each line of a key is a secret of its own, so that a file keeps its lines and their numbers. */
function pemLines(text: string): Span[] {
  if (!KEY_MARK.test(text)) return [];
  const spans: Span[] = [];
  let run: Span[] = [];
  let isInKey = false;
  let at = 0;
  // What is shown of a key may lack its first or its last line.
  for (const line of [...text.split("\n"), "-"]) {
    const mark = KEY_MARK.exec(line)?.[1];
    const body = KEY_LINE.exec(line)?.[1];
    if (body && !mark) run.push({ at: at + line.lastIndexOf(body), value: body });
    else if (mark || !isInKey || run.length > 0 || !KEY_HEADER.test(line)) {
      const first = run.findIndex(({ value }) => value.length >= SHORTEST_KEY_LINE);
      if ((isInKey || mark === "END") && first !== -1) spans.push(...run.slice(first));
      run = [];
      isInKey = mark === "BEGIN";
    }
    at += line.length + 1;
  }
  return spans;
}

function* puttyLines(text: string): Generator<Span> {
  if (!text.includes("Private-Lines: ")) return;
  for (const block of [...text.matchAll(PUTTY_LINES)].map(endingSpan)) {
    let { at } = block;
    for (const line of block.value.split("\n")) {
      const value = KEY_LINE.exec(line)?.[1];
      if (!value) break;
      yield { at: at + line.lastIndexOf(value), value };
      at += line.length + 1;
    }
  }
}
