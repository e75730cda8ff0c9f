// Clocks, memory and statistics.
import { dlopen } from "bun:ffi";
import { readdirSync, readFileSync } from "node:fs";

const CLOCK_THREAD_CPUTIME_ID = 3;
const libc = dlopen("libc.so.6", { clock_gettime: { args: ["i32", "ptr"], returns: "i32" } });
const timespec = new BigInt64Array(2);

/** In milliseconds. */
export type Clock = () => number;

export const wallClock: Clock = () => performance.now();

/** Runs only while the calling thread does. */
export const threadClock: Clock = () => {
  libc.symbols.clock_gettime(CLOCK_THREAD_CPUTIME_ID, timespec);
  return Number(timespec[0]) * 1000 + Number(timespec[1]) / 1e6;
};

export async function timed(clock: Clock, work: () => unknown): Promise<number> {
  const started = clock();
  await work();
  return clock() - started;
}

/** Measures both sides on each input. They take turns to go first, so that drift and noise fall on both alike. */
export async function sideBySide<Input, Result>(
  inputs: readonly Input[],
  left: (input: Input) => Promise<Result>,
  right: (input: Input) => Promise<Result>,
): Promise<[Result[], Result[]]> {
  const [lefts, rights]: [Result[], Result[]] = [[], []];
  for (const [index, input] of inputs.entries()) {
    if (index % 2 === 0) lefts.push(await left(input));
    rights.push(await right(input));
    if (index % 2 === 1) lefts.push(await left(input));
  }
  return [lefts, rights];
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** 0 to `count` - 1. */
export function range(count: number): number[] {
  return Array.from({ length: Math.ceil(count) }, (_, index) => index);
}

/** About so many of the items, evenly spread. */
export function sample<Item>(items: readonly Item[], count: number): Item[] {
  const share = count / items.length;
  return items.filter((_, index) => (index * share) % 1 < share);
}

/** In MB. RSS counts a shared page, such as one of Bun's own code, once for each process; PSS divides it up. */
export interface Memory {
  readonly rss: number;
  readonly pss: number;
}

/** Of this process and its children. */
export function memoryInUse(): Memory {
  const children = readdirSync("/proc/self/task").flatMap(
    (thread) => readFileSync(`/proc/self/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
  );
  const reports = ["self", ...children].map((id) => readFileSync(`/proc/${id}/smaps_rollup`, "utf8"));
  const total = (field: RegExp): number =>
    reports.reduce((sum, report) => sum + Number(field.exec(report)?.[1]) / 1024, 0);
  return { rss: total(/^Rss: +(\d+)/m), pss: total(/^Pss: +(\d+)/m) };
}
