// Searches a text as a terminal would show it.
import type { Span } from "./span.ts";

/** Colour codes, and the zero bytes between the letters of UTF-16 that was read as UTF-8. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const INVISIBLE = /(?:\x1b\[[\d;]{0,32}[mK])+|\0(?=[^\0]\0)/g;

/** What `find` finds without the colour codes, at its place in the text. A value keeps the codes inside it. */
export function findThroughColours<Found extends Span>(
  text: string,
  find: (text: string) => Found[],
): Found[] {
  if (!text.includes("\x1b") && !text.includes("\0")) return find(text);
  const shown = text.replace(INVISIBLE, "");
  const found = find(shown);
  if (found.length === 0) return found;

  const places = placesOfShown(text, shown.length);
  return found.map((each) => {
    const [first = 0, last = 0] = [places[each.at], places[each.at + each.value.length - 1]];
    return { ...each, at: first, value: text.slice(first, last + 1) };
  });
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
