// The lines of the table.
import type { Recorded } from "./site.ts";

export interface Options {
  readonly traffic: readonly Recorded[];
  /** The files of whole runs, and of their projects. */
  readonly replayed?: { readonly runs: string; readonly projects: string };
  /** Multiplies every count. The targets are set for 1. */
  readonly scale: number;
}

export interface Figure {
  readonly name: string;
  readonly measured: string;
  readonly target?: Target;
}

export type Row = (options: Options) => AsyncGenerator<Figure>;

interface Target {
  readonly text: string;
  readonly isMet: boolean;
}

export function atMost(limit: number, value: number, unit: string): Target {
  return { text: `at most ${limit}${unit}`, isMet: value <= limit };
}

export function atLeast(limit: number, value: number, unit: string): Target {
  return { text: `at least ${limit}${unit}`, isMet: value >= limit };
}

export function rounded(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** Two times, and how many times the first is of the second. */
export function comparison(name: string, ms: number, againstMs: number, mostTimes?: number): Figure {
  const ratio = ms / againstMs;
  return {
    name,
    measured: `${rounded(ms)} ms against ${rounded(againstMs)} ms: ${rounded(ratio)}×`,
    target: mostTimes === undefined ? undefined : atMost(mostTimes, ratio, "×"),
  };
}
