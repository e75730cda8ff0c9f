// Finds any number of known values in one pass, at a cost that does not grow with their number.
import type { Search, Span } from "../../shared/secrets/span.ts";
import { SHORTEST_SECRET } from "../../shared/secrets/values.ts";

/** The search looks at every fourth position. One of them falls among the first four characters of any value. */
const STRIDE = 4;
/** It bounds what one near miss can cost. */
const LONGEST_VALUE = 2048;
const FILTER_BITS = 20;

export class ValueIndex {
  readonly #values = new Set<string>();
  /** The lengths of the values that start alike, the longest first. */
  readonly #lengths = new Map<string, number[]>();
  /** For each four characters, the offsets at which some value has them, one bit each. */
  readonly #offsets = new Uint8Array(2 ** FILTER_BITS);

  add(value: string): void {
    if (value.length < SHORTEST_SECRET || value.length > LONGEST_VALUE) return;
    this.#values.add(value);
    const start = value.slice(0, SHORTEST_SECRET);
    const lengths = this.#lengths.get(start) ?? [];
    if (!lengths.includes(value.length))
      this.#lengths.set(
        start,
        [...lengths, value.length].sort((a, b) => b - a),
      );
    for (let offset = 0; offset < STRIDE; offset++) {
      const slot = slotOf(value, offset);
      this.#offsets[slot] = (this.#offsets[slot] ?? 0) | (1 << offset);
    }
  }

  /** Of the values that start at the same place, only the longest, which covers the others. */
  *find(text: string): Search {
    if (this.#values.size === 0) return;
    for (
      let position = this.#nextHit(text, 0);
      position !== -1;
      position = this.#nextHit(text, position + STRIDE)
    ) {
      const offsets = this.#offsets[slotOf(text, position)] ?? 0;
      for (let offset = 0; offsets >> offset && offset <= position; offset++) {
        if (offsets & (1 << offset)) yield this.#longestAt(text, position - offset);
      }
    }
  }

  #nextHit(text: string, from: number): number {
    for (let position = from; position + STRIDE <= text.length; position += STRIDE) {
      if (this.#offsets[slotOf(text, position)]) return position;
    }
    return -1;
  }

  #longestAt(text: string, at: number): Span[] {
    for (const length of this.#lengths.get(text.slice(at, at + SHORTEST_SECRET)) ?? []) {
      const value = text.slice(at, at + length);
      if (this.#values.has(value)) return [{ at, value }];
    }
    return [];
  }
}

function slotOf(text: string, at: number): number {
  const packed =
    (text.charCodeAt(at) << 24) ^
    (text.charCodeAt(at + 1) << 16) ^
    (text.charCodeAt(at + 2) << 8) ^
    text.charCodeAt(at + 3);
  return Math.imul(packed, 0x9e3779b1) >>> (32 - FILTER_BITS);
}
