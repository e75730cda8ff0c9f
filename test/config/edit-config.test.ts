import { expect, test } from "bun:test";
import { editConfig } from "../../src/config/edit-config.ts";

test.each([
  ['{"a": 1 /* one */, "b": [1,2]}', ["a"], '{"a": 9 /* one */, "b": [1,2]}'],
  ['{"a": 1, "a": 2}', ["a"], '{"a": 1, "a": 9}'],
  ["{}", ["a"], '{ "a": 9 }'],
  ["{ // none\n}", ["a"], '{ "a": 9  // none\n}'],
  ['{"b": [1,2],}', ["a"], '{"b": [1,2], "a": 9,}'],
  ['\uFEFF{\r\n\t"b": [1,2] // why\r\n}', ["a"], '\uFEFF{\r\n\t"b": [1,2], // why\r\n\t"a": 9\r\n}'],
  ['{\n  "b": 1,\n}', ["a"], '{\n  "b": 1,\n  "a": 9,\n}'],
  ['{\n  "b": 1\n  ,\n}', ["a"], '{\n  "b": 1,\n  "a": 9\n  ,\n}'],
  ['{"a": false}', ["a", "b", "c"], '{"a": { "b": { "c": 9 } }}'],
  ['{"a": {"x": 1}}', ["a", "b"], '{"a": {"x": 1, "b": 9}}'],
])("%j, at %j", (text, keys, edited) => {
  expect(editConfig(text, { keys, value: 9 })).toBe(edited);
});
