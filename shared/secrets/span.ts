// A piece of a text, and how a pattern picks one out.

export interface Span {
  readonly at: number;
  readonly value: string;
}

/** It gives what it finds at each place that it looks at, which is often nothing, so that its caller can pause. */
export type Search<Result = void> = Generator<readonly Span[], Result>;

/** The match of a sticky pattern that starts at `at`. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The first group of a match that ends with that group. */
export function endingSpan({ 0: whole, 1: value = "", index }: RegExpExecArray): Span {
  return { at: index + whole.length - value.length, value };
}

/** At most `length` characters, up to `at`. */
export function textBefore(text: string, at: number, length: number): string {
  return text.slice(Math.max(at - length, 0), at);
}
