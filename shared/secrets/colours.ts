// Searches a text as a terminal would show it.
import type { Span } from "./span.ts";

/** Colour codes, and the zero bytes between the letters of UTF-16 that was read as UTF-8. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const INVISIBLE = /(?:\x1b\[[\d;:]{0,32}[mK]|\x1b\(B)+|\0(?=[^\0]\0)/g;

export interface Uncoloured {
  readonly shown: string;
  /** Where a span of what is shown lies in the text. Its value keeps the codes inside it. */
  readonly inText: (span: Span) => Span;
}

export function withoutColours(text: string): Uncoloured {
  if (!text.includes("\x1b") && !text.includes("\0"))
    return { shown: text, inText: ({ at, value }) => ({ at, value }) };
  const shown = text.replace(INVISIBLE, "");
  let places: Uint32Array | undefined;
  const inText = ({ at, value }: Span): Span => {
    places ??= placesOfShown(text, shown.length);
    const [first = 0, last = 0] = [places[at], places[at + value.length - 1]];
    return { at: first, value: text.slice(first, last + 1) };
  };
  return { shown, inText };
}

/** For each character that is shown, its index in the text. */
function placesOfShown(text: string, count: number): Uint32Array {
  const places = new Uint32Array(count);
  let [shown, at] = [0, 0];
  for (const { 0: code, index } of text.matchAll(INVISIBLE)) {
    while (at < index) places[shown++] = at++;
    at += code.length;
  }
  while (at < text.length) places[shown++] = at++;
  return places;
}
