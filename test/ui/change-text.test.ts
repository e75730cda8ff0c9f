import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe } from "../../src/action/describe.ts";
import { changeText } from "../../src/ui/change-text.ts";
import { scratch } from "../support/gate.ts";

const { cwd, workspace } = scratch();

async function shown(before, content, secrets = undefined) {
  const path = before === undefined ? "new.txt" : "old.txt";
  if (before !== undefined) writeFileSync(join(cwd, path), before);
  const call = { tool: "write", input: { path, content }, cwd };
  const text = await changeText({ request: { call, secrets }, action: await describe(call, workspace) });
  return text.split("\n").slice(1);
}

test("a one-word change of a long file is a few lines", async () => {
  const before = Array.from({ length: 2000 }, (_, line) => `line ${line + 1}\n`).join("");
  expect(await shown(before, before.replace("line 900\n", "word 900\n"))).toEqual([
    "@ line 898",
    " line 898",
    " line 899",
    "-line 900",
    "+word 900",
    " line 901",
    " line 902",
  ]);
});

test("what cannot be compared is shown whole", async () => {
  const numbered = (word) => Array.from({ length: 50_000 }, (_, line) => `${word} ${line}\n`).join("");
  expect(await shown(undefined, "a\nb\n")).toEqual(["A new file:", "+a", "+b"]);
  expect(await shown(Buffer.of(0xff), "\ufffd")).toEqual([
    "All that it holds now is replaced by:",
    "+\ufffd",
  ]);
  expect((await shown(numbered("old"), numbered("new"))).filter((line) => line[0] === "+")).toHaveLength(
    50_000,
  );
});

test("a hidden secret that stays is no change", async () => {
  const secrets = { conceal: (text) => text.replace("made-up", "HIDDEN") };
  expect(await shown("a=made-up\n", "a=HIDDEN\nb=1\n", secrets)).toEqual(["@ line 1", " a=HIDDEN", "+b=1"]);
});

test("every line that the file did not have is shown as added", async () => {
  const text = fc.array(fc.constantFrom("a", "b", "-a", " a", "a\r", "", "@ line 1"), { maxLength: 30 });
  const property = fc.asyncProperty(text, text, async (before, after) => {
    const lines = await shown(`${before.join("\n")}\n`, `${after.join("\n")}\n`);
    for (const line of after) if (line && !before.includes(line)) expect(lines).toContain(`+${line}`);
  });
  await fc.assert(property, { seed: 16, numRuns: 100 });
});
