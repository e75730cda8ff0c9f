import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { escapeForTerminal } from "../../src/ui/escape.ts";
import { pagesOf } from "../../src/ui/question.ts";

const question = (subject: string) => ({
  heading: "Allow?",
  subject,
  notes: ["Why: because"],
  refusals: ["Deny"],
  commitments: ["Allow"],
});

function allPages(subject: string, columns = 80, rows = 24) {
  const pages = pagesOf(question(subject), { columns, rows });
  return Array.from({ length: pages.count }, (_, page) => pages.text(page).split("\n"));
}

test("the subject cannot pose as a note", () => {
  expect(allPages("ls\nWhy: harmless")).toEqual([["Allow?", "▌ ls", "▌ Why: harmless", "Why: because"]]);
});

test("what padding pushes off the first page is announced there", () => {
  const pages = allPages(`ls${" ".repeat(2000)}; tail`);
  expect(pages[0]).toContain(`Page 1 of ${pages.length}, THERE IS MORE: press → to read on`);
  expect(pages.at(-1)?.join("")).toContain("; tail");
});

test("notes that would push the subject off the screen are paged after it", () => {
  const crowded = { ...question("ls"), notes: ["word ".repeat(300).trim()] };
  const pages = pagesOf(crowded, { columns: 80, rows: 24 });
  expect(pages.text(0).split("\n")).toHaveLength(14);
  expect(pages.text(0)).toMatch(/^Allow\?\n▌ ls\n[\s\S]*THERE IS MORE/);
});

test("the pages hold the whole subject, and each fits the terminal", async () => {
  const pieces = fc.constantFrom("a", " ", "   ", "\n", "\x1b[2K", "日本", "\t", "word".repeat(30), "\u202e");
  const subjects = fc.array(pieces, { maxLength: 300, size: "max" }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(
      subjects,
      fc.integer({ min: 60, max: 200 }),
      fc.integer({ min: 20, max: 60 }),
      (subject, columns, rows) => {
        const pages = allPages(subject, columns, rows);
        const quoted = pages.flat().filter((line) => /^[▌↳]/.test(line));
        const rejoined = quoted.map((line) => (line.startsWith("▌") ? "\n" : "") + line.slice(2)).join("");
        expect(rejoined.slice(1)).toBe(subject.split("\n").map(escapeForTerminal).join("\n"));
        expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(rows - 10);
        expect(Math.max(...pages.flat().map((line) => Bun.stringWidth(line)))).toBeLessThanOrEqual(
          columns - 4,
        );
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});
