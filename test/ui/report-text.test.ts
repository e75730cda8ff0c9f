import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { escapeForJobLog } from "../../src/ui/escape.ts";
import { blockedCall, jobSummary } from "../../src/ui/report-text.ts";

const pieces = ["\n", "\r", " ", ":", "::", "#", "##[", "##vso[", "```", "<b>", "|", "[a](b)", "*", "x"];
const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
const SEEDED = { seed: 1, numRuns: 300 };

const blocked = (words) =>
  blockedCall(
    {
      request: { agent: words, call: { tool: words, input: { command: words } } },
      final: { stage: "floor", reason: words },
    },
    (value) => value,
  );
const summaryOf = (calls) => jobSummary({ finished: true, problem: null, counts: {}, blocked: calls });

test("whatever an agent writes renders as one block of code", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (words) => {
      const tags = Bun.markdown.html(summaryOf([blocked(words)])).match(/<\w+/g);
      expect(tags).toEqual(["<h3", "<pre", "<code"]);
    }),
    SEEDED,
  );
});

test("no line of a job's log is a command to its runner", async () => {
  await fc.assert(
    fc.asyncProperty(
      text,
      async (words) => void expect(escapeForJobLog(words)).not.toMatch(/^ *::|##(vso)?\[/m),
    ),
    SEEDED,
  );
  expect(escapeForJobLog("cargo test a::b # c")).toBe("cargo test a::b # c");
});

test("a long summary stays under GitHub's limit, and says what it leaves out", () => {
  const summary = summaryOf(Array(5000).fill(blocked("語".repeat(5000))));
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(summary).toContain("And 4,900 more calls.");
});
