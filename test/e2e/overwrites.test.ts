import { expect } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, read, write } from "../../scripts/harness/script.ts";
import { Terminal, terminalTest as test } from "../support/terminal.ts";

test("a blind overwrite reaches the judge, and so does removing the agent's directory after /new", async () => {
  await using sandbox = await Sandbox.create({
    judge: () => "allow",
    files: { "blind.md": "Mine.\n", "read.md": "First.\n\n  Second.\n", "partial.md": "Line.\n".repeat(400) },
    scripts: {
      known: [
        [read("read.md"), bash("mkdir reports drafts")],
        [write("read.md", "New.\n"), write("reports/a.md", "A.\n"), write("drafts/a.md", "A.\n")],
        [bash("rm -rf drafts")],
      ],
      blind: [[write("blind.md", "New.\n")], [read("partial.md:1-5")], [write("partial.md", "New.\n")]],
      later: [[bash("rm -rf reports")]],
    },
  });
  await using terminal = await Terminal.open(sandbox, { rows: 80 });
  const judgedIn = async (script) => {
    const before = sandbox.model.judged.length;
    await terminal.submit(play(script));
    await terminal.sees(`Finished ${script}.`);
    return sandbox.model.judged.slice(before).map(({ text }) => text);
  };
  expect(await judgedIn("known")).toEqual([]);
  expect(readFileSync(join(sandbox.project, "read.md"), "utf8")).toBe("New.\n");
  expect(existsSync(join(sandbox.project, "drafts"))).toBe(false);
  expect(await judgedIn("blind")).toEqual([
    expect.stringMatching(/overwrites \S*blind\.md \(only the gate's copy/),
    expect.stringMatching(/overwrites \S*partial\.md/),
  ]);

  await terminal.submit("/new");
  await terminal.loses("Finished blind.");
  expect(await judgedIn("later")).toEqual([expect.stringContaining("git could not bring back")]);
});
