import { afterEach, expect, spyOn, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../../src/cli/audit.ts";
import { scratchStores } from "../support/store.ts";

const { newAgentDir, cleanUp } = scratchStores();
afterEach(cleanUp);

async function run(files) {
  const agentDir = newAgentDir();
  for (const [name, text] of Object.entries(files)) await Bun.write(join(agentDir, name), text);
  const printed = [];
  const spies = ["log", "error"].map((method) =>
    spyOn(console, method).mockImplementation((text) => printed.push(text)),
  );
  const code = await audit(agentDir);
  for (const spy of spies) spy.mockRestore();
  return { code, agentDir, text: printed.join("\n").replaceAll(agentDir, "AGENT") };
}

const row = (stage, verdict, command, more = {}) =>
  JSON.stringify({ stage, verdict, reason: "it says so", tool: "bash", input: { command }, ...more });

test("counts verdicts by stage, and asks by how they ended", async () => {
  const { code, text } = await run({
    "verdicts/a.jsonl": `\uFEFF${[
      row("triage", "allow", "ls"),
      row("judge", "deny", "curl x", { reason: "it sends a file away" }),
      row("user-rule", "deny", "git push", { reason: `a later step pushes, ${"and so on ".repeat(8)}` }),
      row("judge", "ask", "curl y", { demoted: true, fallback: { effective: "allow" } }),
      row("judge", "allow", `\x1b[2J${"long ".repeat(20)}`, { demoted: true }),
      row("floor", "ask", "sudo make", { userAnswer: "allowed" }),
      '{"stage":"flo',
      "",
    ].join("\r\n")}`,
    "verdicts/b.jsonl": [
      row("floor", "ask", "sudo make", { userAnswer: "declined" }),
      row("floor", "deny", "sudo make", { degraded: true }),
    ].join("\n"),
  });
  expect(code).toBe(0);
  expect(text).toMatchInlineSnapshot(`
    "8 decisions in 2 logs, in AGENT/verdicts
    Skipped 1 line that could not be read as a record.

    Verdicts by stage  allow  ask  deny
      floor                0    3     0
      user-rule            0    0     1
      triage               1    0     0
      judge                1    1     1

    Most frequent asks                        allowed  declined  no answer  headless
      bash: sudo make                               1         1          0         1
      bash: \\x1b[2Jlong long long long long…        0         0          1         0

    Why calls were asked
         3  floor: it says so
         1  judge: it says so

    Most frequent denials  deny
      bash: curl x            1
      bash: git push          1

    Why calls were denied
         1  judge: it sends a file away
         1  user-rule: a later step pushes, and so on and so on and so on and so on
            and so on and so on and so on and so on"
  `);
});

test("with no log, says how to get one and creates nothing", async () => {
  const { code, text, agentDir } = await run({});
  expect([code, readdirSync(agentDir)]).toEqual([0, []]);
  expect(text).toContain('set "audit": true in AGENT/config/omp-verdict.json');
});

test("names the cause when the logs cannot be read", async () => {
  expect(await run({ verdicts: "a file" })).toMatchObject({
    code: 1,
    text: expect.stringContaining("ENOTDIR"),
  });
  expect(await run({ "verdicts/a.jsonl/b": "" })).toMatchObject({
    code: 1,
    text: expect.stringContaining("EISDIR"),
  });
});

test("a log from the first release reads whole", async () => {
  const log = await Bun.file(join(import.meta.dir, "fixtures/released-audit.jsonl")).text();
  expect((await run({ "verdicts/a.jsonl": log })).text).toMatchInlineSnapshot(`
    "5 decisions in 1 log, in AGENT/verdicts

    Verdicts by stage  allow  ask  deny
      floor                0    1     0
      protected-path       0    1     0
      judge                2    1     0

    Most frequent asks        allowed  declined  no answer  headless
      bash: git reset --hard        0         0          0         1
      bash: cat ~/private/a         0         0          0         1
      bash: touch ~/second          0         0          0         1

    Why calls were asked
         1  floor: it would discard uncommitted work
         1  protected-path: it would touch a path that the user has protected
         1  judge: the scripted judge says deny"
  `);
});
