import { expect, test } from "bun:test";
import { hangingWrap } from "../../src/ui/format.ts";

test.each([
  ["  one two three four five six seven", "  one two three four five six\n  seven"],
  ["  label   one two three four five", "  label   one two three four\n          five"],
  ["one two three four five six seven", "one two three four five six seven"],
])("%j wraps under its own text", (text, wrapped) => {
  expect(hangingWrap(text, 30)).toBe(wrapped);
});
