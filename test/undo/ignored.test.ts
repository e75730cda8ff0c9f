import { expect, test } from "bun:test";
import * as fs from "node:fs";
import { keeping, treeOf } from "../support/undo.ts";

const PROJECT = {
  tracked: { ".gitignore": "local.json\n.editor\ndata\nbin\n/dist\n*.db\n", "src/a.ts": "" },
  files: {
    "local.json": "my own settings",
    ".editor/launch.json": "my own launch",
    "data/deep/results.csv": "a week of results",
    "data/deep/tool.ts": "",
    "src/dev.db": "rows",
  },
};
const MEGABYTE = 1024 * 1024;

test.each([
  "git checkout old",
  "git switch old",
  "git checkout -b bisecting HEAD~1",
  "git -C . merge --ff-only old",
  "git pull",
  "git rebase old",
  "git cherry-pick old",
  "git revert --no-edit HEAD",
  "git bisect good",
  "git reset --hard old",
  "gh pr checkout 5",
])("ignored files that a commit replaces come back: %s", async (command) => {
  await using site = keeping(PROJECT);
  const before = treeOf(site.cwd);
  site.git("checkout", "-b", "old");
  site.write({ "local.json": "{}", ".editor/launch.json": "[]" });
  site.git("add", "-f", "local.json", ".editor");
  site.git("commit", "-m", "Share settings");
  site.git("checkout", "main");
  site.write(PROJECT.files);

  await site.run(command, () => site.git("checkout", "old"));
  expect(fs.readFileSync(site.at("local.json"), "utf8")).toBe("{}");
  expect(site.wiped.toSorted()).toEqual([".editor/launch.json", "local.json"]);
  expect((await site.undoLatest()).failed).toEqual([]);
  expect(treeOf(site.cwd)).toEqual(before);
});

test.each([
  ["a merge that is not committed yet", ["merge", "--no-commit", "--no-ff", "old~1"]],
  ["a cherry-pick", ["cherry-pick", "old~1"]],
  ["two picks, of which the second removes the file again", ["cherry-pick", "old~1", "old"]],
])("an ignored file comes back after %s", async (_, words) => {
  await using site = keeping(PROJECT);
  site.git("checkout", "-b", "old");
  site.write({ "local.json": "{}" });
  site.git("add", "-f", "local.json");
  site.git("commit", "-m", "Share settings");
  site.git("rm", "local.json");
  site.git("commit", "-m", "Stop sharing them");
  site.git("checkout", "main");
  site.write(PROJECT.files);

  await site.run("git pull", () => site.git(...words));
  expect(treeOf(site.cwd)["local.json"] ?? "").not.toContain("my own settings");
  await site.undo({ path: site.at("local.json") });
  expect(fs.readFileSync(site.at("local.json"), "utf8")).toBe("my own settings");
});

test.each([
  ["npx typedoc --out data src/a.ts", "data"],
  ["npx tsc --outDir data/deep", "data/deep"],
  ["npx esbuild src/a.ts --outdir=.", "local.json"],
  ["npx storybook build -o data", "data"],
  ["npx c8 --temp-directory data node --test", "data"],
  ["sphinx-build -M clean docs data", "data"],
  ["UV_PROJECT_ENVIRONMENT=data uv venv --clear", "data"],
  ["npx tsc data/deep/tool.ts", "data/deep/results.csv"],
  ["frobnicate --into src", "src/dev.db"],
])("ignored files in a directory that a program is given come back: %s", async (command, lost) => {
  await using site = keeping(PROJECT);
  const before = treeOf(site.cwd);
  const { objection } = await site.run(command, () => fs.rmSync(site.at(lost), { recursive: true }));
  expect(objection).toBeUndefined();
  expect((await site.undoLatest()).failed).toEqual([]);
  expect(treeOf(site.cwd)).toEqual(before);
});

test.each(["npm test", "git commit -m 'Fix merge conflict'", "git checkout -q -b topic", "eslint ."])(
  "no ignored file is copied for %s",
  async (command) => {
    await using site = keeping(PROJECT);
    await site.run(command, () => fs.rmSync(site.at("local.json")));
    expect(await site.calls()).toEqual([]);
  },
);

test("a file that is too large to keep is no change of a call that leaves it alone", async () => {
  const large = "x".repeat(11 * MEGABYTE);
  await using site = keeping({ ...PROJECT, files: { "data/take.wav": large, "take.wav": large } });
  await site.run("git pull", () => {});
  expect(await site.calls()).toEqual([]);
});

test.each([
  ["npx tsc --outDir data", true],
  ["rm -rf out", true],
  ["echo > out/take.wav", true],
  ["rm -rf dist", false],
  ["rm -rf venv", false],
  ["go build -o bin/ ./...", false],
  ["npx tsc --outDir .", false],
  ["npx tsc --outDir dist", false],
  ["pytest --data data", false],
])("whether %s needs a copy that does not fit: %p", async (command, needs) => {
  const take = "x".repeat(MEGABYTE);
  const files = {
    "data/take.wav": take,
    "out/take.wav": take,
    "dist/take.wav": take,
    "venv/.gitignore": "*",
    "venv/large": take,
    "bin/tool": take,
  };
  await using site = keeping({ ...PROJECT, files }, { days: 1, megabytes: 2 });
  const { objection } = await site.run(command, () => {});
  expect(objection?.id).toBe(needs ? "cannot-be-undone" : undefined);
});

test("what another program writes to an ignored file during a pull is not the pull's", async () => {
  await using site = keeping(PROJECT);
  await site.run("git pull", () => site.write({ "src/dev.db": "more rows", ".editor/launch.json": "saved" }));
  expect(await site.calls()).toEqual([]);
});

test("undo removes no ignored file that was beyond the limits before the call", async () => {
  const files = Object.fromEntries(Array.from({ length: 2100 }, (_, index) => [`data/${index}.csv`, "row"]));
  await using site = keeping({ ...PROJECT, files });
  await site.run("mkdir -p data && pytest --data data", () => {
    site.write({ "src/a.ts": "changed" });
    for (const name of Object.keys(files).slice(0, 200)) fs.rmSync(site.at(name));
  });
  expect((await site.undoLatest()).removed).toEqual([]);
  expect(fs.readdirSync(site.at("data")).length).toBe(1900);
});
