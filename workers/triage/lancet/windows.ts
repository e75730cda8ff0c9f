const START_ID = 1;
const END_ID = 2;
const FRAMING_TOKENS = 2;

export interface WindowShape {
  /** The two framing ids included. */
  readonly windowTokens: number;
  readonly overlapTokens: number;
}

export interface Window {
  readonly ids: number[];
  /** The positions in `ids`, end excluded, of the tokens that no earlier window covered. */
  readonly owned: { readonly start: number; readonly end: number };
}

/** Overlapping windows that between them own every token exactly once. */
export function windowsOf(tokens: readonly number[], { windowTokens, overlapTokens }: WindowShape): Window[] {
  const windows: Window[] = [];
  let covered = 0;
  while (covered < tokens.length) {
    const overlap = covered === 0 ? 0 : overlapTokens;
    const start = covered - overlap;
    const content = tokens.slice(start, start + windowTokens - FRAMING_TOKENS);
    windows.push({
      ids: [START_ID, ...content, END_ID],
      owned: { start: 1 + overlap, end: 1 + content.length },
    });
    covered = start + content.length;
  }
  return windows;
}
