import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { schemaFiles } from "../../scripts/schemas.ts";
import { STARTER_TEXT } from "../../src/config/starter.ts";

test.each([...schemaFiles()])("%s is current (run bun scripts/schemas.ts)", (path, text) => {
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("the starter file points to a schema that knows its keys", () => {
  const starter = JSON.parse(STARTER_TEXT);
  const schema = JSON.parse(readFileSync(new URL(starter.$schema), "utf8"));
  expect(schema.properties).toContainKeys(Object.keys(starter));
});
