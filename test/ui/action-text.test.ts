import { expect, test } from "bun:test";
import { briefAction } from "../../src/ui/action-text.ts";

test("the brief of a huge input hides a secret that runs past the line, and shows what a short one's does", () => {
  const briefOf = (rest) => {
    const call = { tool: "bash", input: { command: `login --password '${"s3cret".repeat(80)}' ${rest}` } };
    return briefAction({ call, ruling: {}, action: {} }, 60);
  };
  const huge = briefOf("word ".repeat(1_000_000));
  expect(huge).not.toContain("s3cret");
  expect(huge).toBe(briefOf("word ".repeat(100)));
});

test("a brief lists a call's fields on one line", () => {
  const call = { tool: "write", input: { path: "a.md", content: "Hello" } };
  expect(briefAction({ call, ruling: {}, action: {} }, 60)).toBe("write path: a.md, content: Hello");
});
