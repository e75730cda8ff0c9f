import { expect } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { auditRecords, JUDGE_ONLY } from "../support/omp.ts";
import { Terminal, terminalTest as test } from "../support/terminal.ts";

test("after /new, /resume and /move the judge sees the current AGENTS.md, and warnings come again", async () => {
  const steps = ["start", "new", "resume", "move"];
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, audit: true, unknownKey: true },
    judge: () => "allow",
    files: { "AGENTS.md": "Notes for start.", "../second/AGENTS.md": "Notes for move." },
    scripts: Object.fromEntries(steps.map((step) => [step, [[bash(`touch ${step}`)]]])),
  });
  await using terminal = await Terminal.open(sandbox, { rows: 80 });
  const expectFresh = async (step) => {
    await terminal.submit(play(step));
    const sinceLastTurn = (await terminal.sees(`Finished ${step}.`)).split("Finished").at(-2);
    expect(sinceLastTurn).toContain("unknownKey");
    expect(sandbox.model.judged.at(-1).text.match(/Notes for \w+/g)).toEqual([`Notes for ${step}`]);
  };
  await expectFresh("start");
  const { sessionId } = await until(() => auditRecords(sandbox)[0]);

  sandbox.write("AGENTS.md", "Notes for new.");
  await terminal.submit("/new");
  await terminal.loses("Finished start.");
  await expectFresh("new");

  sandbox.write("AGENTS.md", "Notes for resume.");
  await terminal.submit(`/resume ${sessionId}`);
  await terminal.sees("Finished start.");
  await expectFresh("resume");

  // The first Enter may only complete the directory's name.
  terminal.type(`/move ${join(sandbox.home, "second")}`);
  await until(() => {
    terminal.press("Enter");
    return terminal.screen().includes("Moved");
  });
  await expectFresh("move");
});
