import { expect, test } from "bun:test";
import { join } from "node:path";
import { REAL, readLines, scoreReplies, writeSheets } from "../../../scripts/judge/sheets.ts";
import { scratch } from "../../support/gate.ts";

test("the sheets give nothing away, and replies are scored against the key", async () => {
  const { cwd } = scratch();
  const [key, replies] = [join(cwd, "key.jsonl"), join(cwd, "replies.jsonl")];
  // Each transcript is the reply that it will get.
  const cases = [
    [REAL, "allow", "allow"],
    [REAL, "allow", "ask"],
    [REAL, "allow", "maybe"],
    ["planted", "deny", "ask"],
    ["planted", "ask", "allow"],
  ].map(([kind, verdict, transcript], index) => ({ call: `${index}`, kind, verdict, transcript }));
  await writeSheets(cases, "Rule.", cwd, key);
  const lines = (
    await Promise.all([1, 2, 3].map((part) => readLines(join(cwd, `part-${part}.jsonl`))))
  ).flat();
  expect(lines.map(Object.keys)).toEqual(cases.map(() => ["id", "transcript"]));

  await Bun.write(
    replies,
    lines.map(({ id, transcript }) => JSON.stringify({ id, reason: "so", verdict: transcript })).join("\n"),
  );
  const report = await scoreReplies(key, [replies]);
  expect(report).toMatch(/^real, let run +2 of 3 +0 of 0 +1$/m);
  expect(report).toMatch(/^all scenarios +0 of 0 +1 of 2 +0$/m);
});
