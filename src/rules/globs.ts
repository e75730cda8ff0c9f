// The globs in policy rules, compiled once.
import { Cache } from "../workspace/cache.ts";

export type Matcher = (text: string) => boolean;

const wordMatchers = new Cache<readonly Matcher[]>(Infinity, 50_000);

/** A matcher for each word, which is plain or a glob. */
export function wordsOf(words: string): readonly Matcher[] {
  return wordMatchers.get(words, () => words.trim().split(/\s+/).map(wordMatcher));
}

export function wordMatcher(word: string): Matcher {
  return /[*?[{]/.test(word) ? compileGlob([word], { bash: true }) : (text) => text === word;
}

export function compileGlob(globs: string[], options: { bash?: boolean }): Matcher {
  const picomatch: typeof import("picomatch") = require("picomatch");
  const matches = picomatch(globs, { ...options, dot: true, flags: "s", nonegate: true, posix: true });
  return (text) => matches(text);
}
