import { expect, test } from "bun:test";
import { Cache } from "../../../workers/triage/cache.ts";

test("the least recently used entry goes first", () => {
  const cache = new Cache<number>(250);
  cache.set("a", 1);
  cache.set("b", 2);
  cache.get("a");
  cache.set("c", 3);
  expect(["a", "b", "c"].map((key) => cache.get(key))).toEqual([1, undefined, 3]);
});

test("a long key takes more room, and gives it back", () => {
  const cache = new Cache<number>(1000);
  const long = "x".repeat(850);
  cache.set("a", 1);
  cache.set(long, 2);
  expect(cache.get("a")).toBeUndefined();
  cache.delete(long);
  for (const key of "abcdefghi") cache.set(key, 3);
  expect(cache.get("a")).toBe(3);
});
