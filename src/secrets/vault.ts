// The secrets that this process knows of, and their placeholders. It is never written anywhere.
import { withoutColours } from "../../shared/secrets/colours.ts";
import type { Search, Span } from "../../shared/secrets/span.ts";
import { isDistinctive } from "../../shared/secrets/values.ts";
import { ValueIndex } from "./value-index.ts";

/** The name in the gate's own placeholders. */
export const LABEL = "HIDDEN";
/** omp's form, which the gate's own share: `$$HIDDEN_7Q2LX0B4MZ9K:L$$`. */
export const PLACEHOLDER = /\$\$(?:[A-Z0-9]{1,32}_)?[A-Z0-9]{12}(?::[ULCM])?\$\$/g;
/** What is left of one of the gate's own after a model has escaped or trimmed it. A digit tells it from a name in code. */
export const DAMAGED_PLACEHOLDER = new RegExp(`${LABEL}\\\\*_(?=[A-Z]*\\d)[A-Z0-9]{12}(?![A-Z0-9])`, "g");

/** Gives the same placeholder for the same value in every process, and nothing from which to guess the value. */
export type Mint = (value: string) => string;

export class Vault {
  readonly #mint: Mint;
  readonly #index = new ValueIndex();
  readonly #placeholders = new Map<string, string>();
  readonly #values = new Map<string, string>();
  readonly #hidden = new Set<string>();

  constructor(mint: Mint) {
    this.#mint = mint;
  }

  /** How many different values have been replaced. */
  get hiddenCount(): number {
    return this.#hidden.size;
  }

  has(value: string): boolean {
    return this.#placeholders.has(value);
  }

  /** From now on it is found wherever it turns up, unless it is too like an ordinary word. */
  learn(value: string): void {
    if (!this.has(value) && isDistinctive(value)) this.#index.add(value);
    this.#placeholderOf(value);
  }

  valueBehind(placeholder: string): string | undefined {
    return this.#values.get(placeholder);
  }

  find(text: string): Span[] {
    return [...this.findInSteps(text)].flat();
  }

  *findInSteps(text: string): Search {
    const { shown, inText } = withoutColours(text);
    for (const spans of this.#index.find(shown)) yield spans.map(inText);
  }

  /** Spans that overlap become one. */
  replace(text: string, spans: readonly Span[]): string {
    let result = "";
    let copied = 0;
    for (const [start, end] of merged(spans)) {
      const value = text.slice(start, end);
      this.#hidden.add(value);
      result += text.slice(copied, start) + this.#placeholderOf(value);
      copied = end;
    }
    return result + text.slice(copied);
  }

  #placeholderOf(value: string): string {
    let placeholder = this.#placeholders.get(value);
    if (placeholder === undefined) {
      // A slice would keep the whole of a large result in memory.
      const copy = structuredClone(value);
      placeholder = this.#mint(copy);
      // With letters only, it would not be known again once damaged.
      while (!/\d/.test(placeholder)) placeholder = this.#mint(placeholder);
      this.#placeholders.set(copy, placeholder);
      this.#values.set(placeholder, copy);
    }
    return placeholder;
  }
}

function merged(spans: readonly Span[]): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  for (const { at, value } of spans.toSorted((a, b) => a.at - b.at)) {
    const last = ranges.at(-1);
    if (last && at < last[1]) last[1] = Math.max(last[1], at + value.length);
    else ranges.push([at, at + value.length]);
  }
  return ranges;
}
