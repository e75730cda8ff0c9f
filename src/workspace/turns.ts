// The gate works on omp's main thread. Calls take turns, one to a round of the event loop, and long work takes many.
import { patienceEnds } from "../../shared/patience.ts";

/** Work that yields wherever it can be interrupted. */
export type Steps<Result> = Generator<undefined, Result>;

const TURN_MS = 4;

const waiting: (() => void)[] = [];
let isPassing = false;
/** Unset while it is nobody's turn. */
let turnBegan: number | undefined;
/** The time that each caller has had, as if all those that were waiting had shared every turn. */
let shareMs = 0;

export function nextTurn(): Promise<void> {
  if (!isPassing) setImmediate(pass);
  isPassing = true;
  return new Promise((resolve) => waiting.push(resolve));
}

/** To be awaited between the steps of work that may be long. */
export function makeWay(): Promise<void> | undefined {
  return isTurnOver() ? nextTurn() : undefined;
}

export function isTurnOver(): boolean {
  return turnBegan === undefined || performance.now() - turnBegan > TURN_MS;
}

export async function inTurns<Result>(steps: Steps<Result>): Promise<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (isTurnOver()) await nextTurn();
  }
}

/** For a caller that cannot wait. */
export function atOnce<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** `map`, over as many turns as it takes. */
export async function mapInTurns<Item, Result>(
  items: Iterable<Item>,
  change: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    if (isTurnOver()) await nextTurn();
    results.push(change(item));
  }
  return results;
}

export async function filterInTurns<Item>(
  items: readonly Item[],
  keep: (item: Item) => unknown,
): Promise<Item[]> {
  const kept: Item[] = [];
  for (const item of items) {
    if (isTurnOver()) await nextTurn();
    if (keep(item)) kept.push(item);
  }
  return kept;
}

/** `Map.groupBy`, in steps. */
export function* groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Steps<Map<Key, Item[]>> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    yield;
  }
  return groups;
}

/** `some`, in steps. */
export function* some<Item>(items: Iterable<Item>, test: (item: Item) => unknown): Steps<boolean> {
  for (const item of items) {
    if (test(item)) return true;
    yield;
  }
  return false;
}

/** The distinct values that `pick` gives, over as many turns as it takes. */
export async function collectInTurns<Item, Value>(
  items: Iterable<Item>,
  pick: (item: Item) => Value | undefined,
): Promise<Set<Value>> {
  const values = new Set<Value>();
  for (const item of items) {
    if (isTurnOver()) await nextTurn();
    const value = pick(item);
    if (value !== undefined) values.add(value);
  }
  return values;
}

/** A test of whether the caller has worked for so long. Waiting for others does not count, until its patience ends. */
export function timeLimit(ms: number): () => boolean {
  const [share, end] = [shareMs + ms, patienceEnds()];
  return () => shareMs > share || Date.now() > end;
}

function pass(): void {
  const now = performance.now();
  shareMs += (now - (turnBegan ?? now)) / Math.max(1, waiting.length);
  const next = waiting.shift();
  isPassing = next !== undefined;
  turnBegan = next && now;
  if (next) setImmediate(pass);
  next?.();
}
