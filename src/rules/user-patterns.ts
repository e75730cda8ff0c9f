// The user's `allow` and `deny` lists.
import { compileLinear, type Pattern } from "../../shared/linear-pattern.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action } from "../action/action.ts";
import { type Steps, some } from "../workspace/turns.ts";

/** The native engine gives up without a word on a hard match, so one that takes this long proves nothing. */
const SLOW_MS = 100;
/** Nor can it be interrupted, so it is not started on more text than this. */
const MAX_NATIVE_TEXT = 16 * 1024;
const OPERATOR = /[;&|\n<>`$(]/g;
const MAX_OPERATORS = 64;
const PROGRAM_DIRECTORY = /^\S*\//;

interface UserPattern extends Pattern {
  readonly source: string;
}

class TooSlow extends Error {}

const compiled = new WeakMap<readonly string[], readonly UserPattern[]>();

export function* denyRuling(action: Action, sources: readonly string[]): Steps<Ruling | undefined> {
  if (sources.length === 0) return undefined;
  const texts = new Set(action.sources);
  for (const { line, written } of action.commands) {
    texts.add(line).add(written).add(line.replace(PROGRAM_DIRECTORY, ""));
    yield;
  }
  for (const { spelled, real } of action.kind === "shell" ? [] : action.targets) {
    texts.add(spelled).add(real);
    yield;
  }

  let slow: Ruling | undefined;
  for (const pattern of patternsOf(sources)) {
    const ruling = yield* guarded(some(texts, (text) => pattern.test(text)));
    if (ruling === true) return userRule("deny", `it matches the user's deny pattern /${pattern.source}/`);
    slow ??= ruling || undefined;
  }
  return slow;
}

export function matchesAny(sources: readonly string[], text: string): boolean {
  return sources.length > 0 && patternsOf(sources).some((pattern) => pattern.test(text));
}

/** Whether a pattern is anchored at both ends and demands each of the shell operators in the text. */
export function spellsOut(sources: readonly string[], text: string): boolean {
  return patternsOf(sources).some((pattern) => {
    if (!/^\^.*\$$/s.test(pattern.source) || !pattern.test(text)) return false;
    const operators = [...text.matchAll(OPERATOR)];
    const whole = compile(`^(?:${pattern.source})$`);
    const isDemanded = ({ index }: { index: number }): boolean =>
      !["x", " "].some((other) => whole.test(text.slice(0, index) + other + text.slice(index + 1)));
    return (
      operators.length > 0 &&
      operators.length <= MAX_OPERATORS &&
      whole.test(text) &&
      operators.every(isDemanded)
    );
  });
}

/** Runs some matching. When a pattern is too slow to trust, the answer is an ask that names it. */
export function* guarded(matching: Steps<boolean>): Steps<boolean | Ruling> {
  try {
    return yield* matching;
  } catch (error) {
    if (!(error instanceof TooSlow)) throw error;
    const advice = "The user can make it fast by removing its lookaround or backreferences.";
    return {
      ...userRule("ask", `the user's pattern /${error.message}/ is too slow to check against this call`),
      advice,
    };
  }
}

export function userRule(verdict: Ruling["verdict"], reason: string): Ruling {
  return { verdict, stage: "user-rule", origin: "rule", reason };
}

function patternsOf(sources: readonly string[]): readonly UserPattern[] {
  const patterns = compiled.get(sources) ?? sources.map(compile);
  compiled.set(sources, patterns);
  return patterns;
}

function compile(source: string): UserPattern {
  const pattern = compileLinear(source) ?? timed(new RegExp(source), source);
  return { source, test: (text) => pattern.test(text) };
}

function timed(native: RegExp, source: string): Pattern {
  return {
    test: (text) => {
      const started = performance.now();
      if (text.length > MAX_NATIVE_TEXT) throw new TooSlow(source);
      const matches = native.test(text);
      if (performance.now() - started > SLOW_MS) throw new TooSlow(source);
      return matches;
    },
  };
}
