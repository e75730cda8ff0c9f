import { expect, test } from "bun:test";
import { chmodSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, spawn, write } from "../../scripts/harness/script.ts";
import { JUDGE_ONLY } from "../support/omp.ts";
import { Terminal, terminalTest } from "../support/terminal.ts";

const WORK = {
  "NOTES.md": "\uFEFFmy own notes\r\n",
  "reports/run.sh": "my own report",
  "ugly.js": "let   a=1",
  "data.txt": "my own data",
};
const TOOLS = {
  "package.json": JSON.stringify({ scripts: { format: "bun format.ts", test: "bun empty.ts" } }),
  "format.ts": 'await Bun.write("ugly.js", "let a = 1;\\n");',
  "empty.ts": 'await Bun.write("data.txt", "");',
};
const DESTROY = [
  [write("NOTES.md", "new")],
  [bash("rm -r reports")],
  [bash("bun run format")],
  [bash("bun run test")],
];

function undo({ plugin, project, env }, ...args) {
  const command = [process.execPath, join(plugin, "src/cli/main.ts"), "undo", ...args];
  return Bun.spawnSync(command, { cwd: project, env }).stdout.toString();
}

const idsIn = (list) => list.match(/^[0-9a-f]{10}/gm);
const workIn = (sandbox) => Object.keys(WORK).map((name) => sandbox.has(name) && sandbox.read(name));

test.each([
  ["the main agent", DESTROY],
  ["a subagent", [[spawn("child")]]],
])("a write, an rm, a formatter and a test by %s all run, and are all undone", async (_who, main) => {
  await using sandbox = await Sandbox.create({
    judge: () => "allow",
    files: { ...WORK, ...TOOLS },
    scripts: { main, child: DESTROY },
  });
  chmodSync(join(sandbox.project, "reports/run.sh"), 0o700);
  const { stderr } = await sandbox.print("main");
  expect(workIn(sandbox)).toEqual(["new", false, "let a = 1;\n", ""]);
  const told = stderr.matchAll(
    /wiped out your uncommitted work in (.*)\. To get it back: omp-verdict undo \w{10}\n/g,
  );
  expect([...told].map(([, path]) => path)).toEqual(["NOTES.md", "reports/run.sh", "data.txt"]);

  const ids = idsIn(undo(sandbox));
  expect(ids).toHaveLength(4);
  for (const id of ids) undo(sandbox, id);
  expect(workIn(sandbox)).toEqual(Object.values(WORK));
  expect(statSync(join(sandbox.project, "reports/run.sh")).mode & 0o777).toBe(0o700);
});

test("what lies between the calls of one batch is kept, and a file too large to keep is the judge's", async () => {
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, allow: ["^truncate"] },
    judge: (shown) => (shown.includes("cannot be undone") ? "deny" : "allow"),
    files: { a: "0", big: "" },
    scripts: {
      main: [
        [write("a", "1"), bash("echo 2 > a"), write("a", "3")],
        [bash("truncate -s 0 big")],
        [bash("omp-verdict undo a", "undo")],
      ],
    },
  });
  truncateSync(join(sandbox.project, "big"), 101 * 2 ** 20);
  await sandbox.print("main");
  expect(statSync(join(sandbox.project, "big")).size).toBe(101 * 2 ** 20);
  expect(sandbox.model.judged.at(-1).text).toContain("big is larger than 100 MB");
  expect(sandbox.model.judged.at(-1).text).toMatch(/big \(may be lost for good/);
  expect(sandbox.model.results.get("undo")).toContain("earlier versions of files");
  expect(idsIn(undo(sandbox)).map((id) => undo(sandbox, id) && sandbox.read("a"))).toEqual(["2\n", "1", "0"]);
});

terminalTest("a later omp offers the calls, shows the diff and puts the file back", async () => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: (shown) => (shown.includes("cannot be undone") ? "ask" : "allow"),
    files: { ...WORK, big: "" },
    scripts: { main: DESTROY.slice(0, 2), big: [[bash("rm big")]] },
  });
  await sandbox.print("main");
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit("/smart-approve undo");
  await terminal.choose("just now write NOTES.md");
  await terminal.sees(/NOTES.md is put back[\s\S]*-new[\s\S]*my own notes/);
  await terminal.choose("Cancel");
  await terminal.sees("Nothing was undone.");
  expect(sandbox.read("NOTES.md")).toBe("new");

  await terminal.submit("/smart-approve undo NOTES.md");
  await terminal.sees("Put back 1 file?");
  await terminal.choose("  Put back");
  await terminal.sees(/restored NOTES.md[\s\S]*To take this back: \/smart-approve undo \w{10}/);
  expect(sandbox.read("NOTES.md")).toBe(WORK["NOTES.md"]);
  await terminal.submit("/smart-approve status");
  await terminal.sees(/Undo: copies of \d+ files, 0.0 of 2,048 MB, for 14 days/);

  truncateSync(join(sandbox.project, "big"), 101 * 2 ** 20);
  await terminal.submit(play("big"));
  await terminal.sees("Take care: it cannot be undone");
});
