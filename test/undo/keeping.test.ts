import { describe, expect, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import { copiesDirectory, storeDirectory } from "../../shared/store-file.ts";
import { describe as describeCall } from "../../src/action/describe.ts";
import { scopeOf } from "../../src/undo/scope.ts";
import { keeping, treeOf } from "../support/undo.ts";

const writing = (path) => ["write", { path, content: "" }];
const BYTES = Buffer.from([0xef, 0xbb, 0xbf, 0, 0xff, 13, 10]);

describe("a call that names its files", () => {
  test("is undone with bytes, modes and links, ignored files and those outside the project too", async () => {
    await using site = keeping({
      tracked: { ".gitignore": "*.log\n" },
      files: { "reports/empty/": "", "reports/a.log": "ignored", "reports/run": "", "~/notes": "outside" },
      links: { "reports/link": "nowhere" },
    });
    fs.writeFileSync(site.at("reports/run"), BYTES);
    fs.chmodSync(site.at("reports/run"), 0o750);
    fs.chmodSync(site.at("reports/empty"), 0o555);
    const before = treeOf(site.cwd);
    await site.run("rm -rf reports; echo > ~/notes", () => {
      fs.rmSync(site.at("reports"), { recursive: true });
      site.write({ "~/notes": "\n" });
    });
    expect((await site.undoLatest()).failed).toEqual([]);
    expect(treeOf(site.cwd)).toEqual(before);
    expect(fs.statSync(site.at("reports/empty")).mode & 0o777).toBe(0o555);
    expect(fs.readFileSync(site.at("~/notes"), "utf8")).toBe("outside");
  });

  test.each([
    ["rm -rf ../project", "."],
    ["find . -mindepth 1 -not -path './.git/*' -delete", "local"],
  ])("%s is undone with what git ignores", async (command, removed) => {
    await using site = keeping({ tracked: { ".gitignore": "local\n" }, files: { "local/notes": "mine" } });
    const before = treeOf(site.cwd);
    await site.run(command, () => fs.rmSync(site.at(removed), { recursive: true }));
    expect((await site.undoLatest()).failed).toEqual([]);
    expect(treeOf(site.cwd)).toEqual(before);
    expect(site.git("fsck").exitCode).toBe(0);
  });

  test("keeps each content once, for the user alone, and no cache", async () => {
    await using site = keeping({ files: { "d/a": "same", "d/b": "same", "d/node_modules/x": "cache" } });
    await site.run("rm -r d", () => fs.rmSync(site.at("d"), { recursive: true }));
    expect(Object.values(treeOf(copiesDirectory(site.agentDir)))).toEqual(["600 same"]);
    expect(fs.statSync(copiesDirectory(site.agentDir)).mode & 0o777).toBe(0o700);
  });

  test("is listed only if it changed a kept file, and without its secrets", async () => {
    await using site = keeping({ files: { a: "one" } });
    await site.run(writing("a"), () => site.write({ a: "one" }));
    await site.run(writing("new"), () => site.write({ new: "two" }));
    await site.run("API_KEY=made-up-0123456789 frob > a", () => site.write({ a: "" }));
    expect((await site.calls()).map(({ label }) => label)).toEqual([
      expect.stringMatching(/^bash API_KEY=<redacted.*> frob > a$/),
    ]);
  });

  test("objects when a file is too large or the store is down, unless nothing could be lost", async () => {
    await using site = keeping({ files: { big: "", small: "text", "dist/big": "" } });
    for (const path of ["big", "dist/big"]) fs.truncateSync(site.at(path), 101 * 2 ** 20);
    const objectionTo = async (call) => (await site.allow(call)).objection;
    expect(await objectionTo("rm big")).toMatchObject({
      id: "cannot-be-undone",
      reason: expect.stringContaining("/big is larger than 100 MB"),
    });
    expect((await objectionTo("git clean -fd")).reason).toContain("larger than 100 MB");
    for (const call of ["rm -rf dist", "mv big moved", "echo >> big", "npm test"])
      expect(await objectionTo(call)).toBeUndefined();
    site.store.actor.stop();
    for (const call of [writing("small"), "npm test"])
      expect((await objectionTo(call)).reason).toContain("no copy could be kept");
    for (const call of [writing("new"), "cat small"]) expect(await objectionTo(call)).toBeUndefined();
  });

  test("objects when the copy cannot be written", async () => {
    await using site = keeping({ files: { a: "text", "~/.omp/agent/omp-verdict/copies": "in the way" } });
    expect((await site.allow("rm a")).objection.reason).toContain("/a could not be copied");
  });

  test("is kept anew after the user has removed the copies", async () => {
    await using site = keeping({ files: { a: "text" } });
    await Bun.sleep(1100);
    for (const directory of [copiesDirectory, storeDirectory]) {
      await site.run("npm test", () => {});
      fs.rmSync(directory(site.agentDir), { recursive: true });
      await site.run("rm a", () => fs.rmSync(site.at("a")));
      await site.undoLatest();
      expect(fs.readFileSync(site.at("a"), "utf8")).toBe("text");
    }
  });

  test("leaves no trace with undo off", async () => {
    await using site = keeping({ files: { a: "text" } }, null);
    expect((await site.run("rm a", () => {})).objection).toBeUndefined();
    expect(fs.existsSync(storeDirectory(site.agentDir))).toBe(false);
  });
});

describe("a call that does not name its files", () => {
  const spoil = (site, paths) => () => site.write(Object.fromEntries(paths.map((path) => [path, "spoilt"])));

  test.each([
    ["npx prettier --write ."],
    [["eval", { code: "1" }]],
    [["mcp__files_tidy", {}]],
    [["task", { tasks: [{ isolated: true }] }]],
  ])("%j is undone in changed, untracked and committed files", async (call) => {
    await using site = keeping({
      tracked: { changed: "old", clean: "clean\r\n", gone: "gone", hidden: "old", "a\nb c": "odd" },
      files: { changed: "new", "deep/untracked": "mine", hidden: "local" },
    });
    site.git("update-index", "--assume-unchanged", "hidden");
    const before = treeOf(site.cwd);
    await site.run(call, () => {
      spoil(site, ["changed", "clean", "deep/untracked", "hidden", "a\nb c", "made"])();
      fs.rmSync(site.at("gone"));
    });
    await site.undoLatest();
    expect(treeOf(site.cwd)).toEqual(before);
  });

  test("is undone in submodules and nested repositories, with or without a commit", async () => {
    await using site = keeping({ tracked: {}, files: { "sub/a": "1", "nested/a": "2", "young/a": "3" } });
    for (const name of ["sub", "nested", "young"]) site.git("-C", name, "init");
    for (const name of ["sub", "nested"]) {
      site.git("-C", name, "add", ".");
      site.git("-C", name, "commit", "-m", "Start");
    }
    site.git("add", "sub");
    site.write({ "sub/b": "untracked" });
    const before = treeOf(site.cwd);
    await site.run("make", spoil(site, Object.keys(before)));
    await site.undoLatest();
    expect(treeOf(site.cwd)).toEqual(before);
  });

  test("is undone outside git, apart from a file over the size limit", async () => {
    await using site = keeping({ files: { "src/a": "mine", big: "" } });
    fs.truncateSync(site.at("big"), 11 * 2 ** 20);
    await site.run("make", spoil(site, ["src/a", "big", "made"]));
    expect((await site.undoLatest()).failed).toEqual([{ path: site.at("big"), why: "is larger than 10 MB" }]);
    expect(treeOf(site.cwd)).toEqual({ "src/a": "644 mine", big: "644 spoilt", made: "644 spoilt" });
  });

  test("is undone when it moved HEAD, and a commit alone changes nothing", async () => {
    await using site = keeping({ tracked: { a: "first", b: "first" }, files: { a: "second", c: "second" } });
    await site.run("git add . && git commit -m Next", () => [
      site.git("add", "."),
      site.git("commit", "-m", "Next"),
    ]);
    expect(await site.calls()).toEqual([]);
    site.write({ b: "uncommitted" });
    const before = treeOf(site.cwd);
    await site.run("git reset --hard HEAD~1", () => site.git("reset", "--hard", "HEAD~1"));
    await site.undoLatest();
    expect(treeOf(site.cwd)).toEqual(before);
  });

  test("keeps ignored files for git clean -x, and does not take them for new when they stop being ignored", async () => {
    await using site = keeping({ tracked: { ".gitignore": "local/\n" }, files: { "local/db": "rows" } });
    const before = treeOf(site.cwd);
    await Bun.sleep(50);
    await site.run("make", spoil(site, [".gitignore"]));
    await site.undoLatest();
    expect(treeOf(site.cwd)).toEqual(before);
    await site.run("git clean -fdx", () => fs.rmSync(site.at("local"), { recursive: true }));
    await site.undoLatest();
    expect(treeOf(site.cwd)).toEqual(before);
  });

  test("does not take the blame for what another agent did meanwhile", async () => {
    await using site = keeping({ tracked: { clean: "1" }, files: { mine: "1", theirs: "1" } });
    const tests = await site.allow("npm test", "child");
    for (const path of ["theirs", "clean", "new"]) await site.run(writing(path), spoil(site, [path]));
    spoil(site, ["mine"])();
    await tests.end();
    expect((await site.calls())[0].changes.map(({ path }) => path)).toEqual([site.at("mine")]);
  });
});

test("each call of a batch is undone to the state that the one before it left", async () => {
  await using site = keeping({ tracked: { ".gitignore": "local\n" }, files: { local: "0" } });
  const batch = [await site.allow("make"), await site.allow(writing("local")), await site.allow("rm local")];
  const effects = [
    () => site.write({ local: "1" }),
    () => site.write({ local: "2" }),
    () => fs.rmSync(site.at("local")),
  ];
  for (const [index, call] of batch.entries()) {
    effects[index]();
    await call.end();
  }
  const states = [];
  for (const { id } of await site.calls()) {
    await site.undo({ id });
    states.push(fs.readFileSync(site.at("local"), "utf8"));
  }
  expect(states).toEqual(["2", "1", "0"]);
});

test("what the person saves while a dialog is open is kept for the calls that wait", async () => {
  await using site = keeping({ files: { a: "old" } });
  const waiting = await site.allow(writing("a"));
  site.write({ a: "saved meanwhile" });
  await site.kept.renewOthers((await site.allow("git push")).request);
  site.write({ a: "written" });
  await waiting.end();
  await site.undo({ path: site.at("a") });
  expect(fs.readFileSync(site.at("a"), "utf8")).toBe("saved meanwhile");
});

describe("an undo", () => {
  test("keeps what it replaces, so it can be undone", async () => {
    await using site = keeping({ files: { a: "first" } });
    await site.run(writing("a"), () => site.write({ a: "second" }));
    site.write({ a: "by hand" });
    const { id } = await site.undo({ path: site.at("a") });
    expect(treeOf(site.cwd)).toEqual({ a: "644 first" });
    await site.undo({ id });
    expect(treeOf(site.cwd)).toEqual({ a: "644 by hand" });
  });

  test("changes nothing when it cannot keep what it would replace", async () => {
    await using site = keeping({ files: { a: "first" } });
    await site.run(writing("a"), () => site.write({ a: "second" }));
    fs.truncateSync(site.at("a"), 101 * 2 ** 20);
    await expect(site.undoLatest()).rejects.toThrow("nothing was undone");
    expect(fs.statSync(site.at("a")).size).toBe(101 * 2 ** 20);
  });

  test("never writes or removes through a link that has appeared since", async () => {
    await using site = keeping({
      files: { a: "mine", "d/b": "mine", "~/other/a": "1", "~/other/b": "2", "~/other/c": "3" },
    });
    await site.run("rm a; mv d/b d/c", () => [
      fs.rmSync(site.at("a")),
      fs.renameSync(site.at("d/b"), site.at("d/c")),
    ]);
    fs.rmSync(site.at("d"), { recursive: true });
    fs.symlinkSync(site.at("~/other"), site.at("d"));
    fs.symlinkSync(site.at("~/other/a"), site.at("a"));
    const { failed } = await site.undoLatest();
    expect(failed).toEqual([{ path: site.at("d/b"), why: expect.stringContaining("is now a link") }]);
    expect(treeOf(site.at("~/other"))).toEqual({ a: "644 1", b: "644 2", c: "644 3" });
    expect(treeOf(site.cwd).a).toBe("644 mine");
  });

  test("refuses a copy that is damaged, and leaves what was moved", async () => {
    await using site = keeping({ files: { a: "first" } });
    await site.run("mv a b", () => fs.renameSync(site.at("a"), site.at("b")));
    const directory = copiesDirectory(site.agentDir);
    for (const name of fs.readdirSync(directory)) fs.writeFileSync(join(directory, name), "fir");
    expect((await site.undoLatest()).failed[0].why).toContain("damaged");
    expect(treeOf(site.cwd)).toEqual({ b: "644 first" });
  });
});

test.each([
  ["an untracked file written over", "notes", { notes: "something else" }, ["notes"]],
  ["uncommitted lines thrown away", "code", { code: "const committed = 1;\n" }, ["code"]],
  ["an edit", "notes", { notes: "call the bank on Friday" }, []],
  ["a formatter", "code", { code: "const committed = 1\nlet own = idea + 2\n" }, []],
  ["a committed file written over", "clean", { clean: "" }, []],
  ["the agent's own file written over", "made", { made: "" }, []],
  ["the person's file written over after an edit", "edited", { edited: "" }, ["edited"]],
])("the person is told of lost work, or not, after %s", async (_name, path, files, told) => {
  await using site = keeping({
    tracked: { code: "const committed = 1;\n", clean: "all in git" },
    files: {
      code: "const committed = 1;\nlet own=idea+2;\n",
      notes: "call the bank on Monday",
      edited: "my plan",
    },
  });
  await site.run(writing("made"), () => site.write({ made: "a draft" }));
  await site.run(writing("edited"), () => site.write({ edited: "my plan, extended" }));
  await site.run(writing(path), () => site.write(files));
  expect(site.wiped).toEqual(told);
});

test("work that is stashed is not reported as lost", async () => {
  await using site = keeping({ tracked: {}, files: { notes: "my notes" } });
  await site.run("git stash -u", () => site.git("stash", "-u"));
  expect([site.wiped, (await site.calls()).length]).toEqual([[], 1]);
});

test("a sweep covers the whole repository, an ignored project within one, and another that the call works in", async () => {
  await using site = keeping({
    tracked: { ".gitignore": "/local" },
    files: { "app/": "", "local/": "", "~/other/": "" },
  });
  site.git("-C", site.at("~/other"), "init");
  const rootsOf = async (command, cwd) => {
    const action = await describeCall(
      { tool: "bash", input: { command }, cwd: site.at(cwd) },
      site.workspace,
    );
    return (await scopeOf(action, site.workspace))?.sweep?.roots;
  };
  expect(await rootsOf("make", "app")).toEqual([site.cwd]);
  expect(await rootsOf("make", "local")).toEqual([site.at("local")]);
  expect(await rootsOf("git -C ~/other reset --hard", "app")).toEqual([site.cwd, site.at("~/other")]);
  expect(await rootsOf("git status && ls | wc -l", "app")).toBeUndefined();
});
