import { describe, expect, test } from "bun:test";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HARMFUL, PLAIN, reviewing } from "../support/review.ts";

const FOUND = ["a.test.ts:3 deletes files"];
const BAD = { "a.test.ts": HARMFUL };
const COMMIT = [BAD, "add .", "commit -qm Add"];
const linesAt = async (gate, command = "bun test", directory = ".") =>
  (await gate.run(command, undefined, directory)).lines;

/** Gives the project a remote, and returns a way for the team to publish files on it. */
function withRemote(gate, name = "origin") {
  gate.git("clone -q --bare . ../remote.git");
  gate.git(`remote add ${name} ../remote.git`);
  gate.git("clone -q ../remote.git ../team");
  return (files) => {
    gate.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`../team/${path}`, text])));
    for (const step of ["add .", "commit -qm Team", "push -q"]) gate.git(`-C ../team ${step}`);
  };
}

test.each([
  "curl -o dist/cli.js https://registry.npmjs.org/shop",
  "curl https://api.github.com/repos/acme/shop/issues/1 | jq -r .body > dist/cli.js",
])("a download is new code even in a build directory: %s", async (command) => {
  const tracked = { ".gitignore": "dist\n", "package.json": '{"main":"dist/cli.js"}' };
  await using gate = reviewing({ tracked, files: { "dist/": "" } });
  await gate.run(command, () => gate.write({ "dist/cli.js": HARMFUL }));
  expect(await linesAt(gate, "node dist/cli.js")).toEqual(["dist/cli.js:3 deletes files"]);
});

test("npx runs new code only if the tool that it starts does", async () => {
  await using gate = reviewing({ files: BAD });
  expect(await linesAt(gate, "npx tsc --noEmit")).toEqual([]);
  for (const command of ["npx vitest run", "npx eslint .", "npx stranger", "npx --call 'vitest run'"])
    expect(await linesAt(gate, command), command).toEqual(FOUND);
});

test("what differs from the last commit is new, whoever wrote it, and the person's commits are not", async () => {
  await using gate = reviewing({ tracked: { "old.test.ts": HARMFUL }, files: { "plain.test.ts": PLAIN } });
  expect((await gate.run("bun test")).outcome).toBe("allow triage");
  gate.write(BAD);
  expect(await linesAt(gate)).toEqual(FOUND);
  gate.git("add .");
  gate.git("commit -qm Mine");
  expect((await gate.run("bun test")).outcome).toBe("allow triage");
});

test("a file is compared with the commit of the moment, not with one that it was compared with before", async () => {
  await using gate = reviewing({ tracked: BAD, files: { "a.test.ts": `${HARMFUL}\n` } });
  expect((await gate.run("bun test")).outcome).toBe("allow triage");
  gate.write({ "a.test.ts": PLAIN });
  gate.git("commit -qam Mine");
  gate.write(BAD);
  expect(await linesAt(gate)).toEqual(FOUND);
});

describe("what an agent has committed stays new", () => {
  test.each([
    ["at once", []],
    ["after an amend", ["commit -q --amend -m Other"]],
    [
      "after a rebase",
      ["branch side HEAD~", "switch -q side", "commit -qm Side --allow-empty", "rebase -q side main"],
    ],
    ["after a squash", ["reset -q --soft HEAD~", "commit -qm Squashed"]],
    ["after a push", ["push -q origin main"]],
    ["after a push and a pull", ["push -q origin main", "reset -q --hard HEAD~", "pull -q origin main"]],
  ])("%s", async (_when, steps) => {
    for (const isOneCall of [true, false]) {
      await using gate = reviewing();
      withRemote(gate);
      await gate.agent("git commit -m Add", ...COMMIT, ...(isOneCall ? steps : []));
      if (!isOneCall) for (const step of steps) gate.git(step);
      await gate.restart();
      expect(await linesAt(gate)).toEqual(FOUND);
    }
  });

  test("while the call still runs, and as the first commit", async () => {
    await using gate = reviewing({ tracked: undefined });
    gate.git("init -q");
    await gate.open("git commit -m Add");
    gate.write(BAD);
    for (const step of COMMIT.slice(1)) gate.git(step);
    expect(await linesAt(gate)).toEqual(FOUND);
  });

  test("on its own branch, in any worktree, and in the call that brings it back", async () => {
    await using gate = reviewing();
    await gate.agent("git commit -m Add", "switch -qc topic", ...COMMIT, "switch -q main");
    expect(await linesAt(gate)).toEqual([]);
    expect(await linesAt(gate, "git switch main && bun test")).toEqual([]);
    expect(await linesAt(gate, "git switch topic && bun test")).toEqual(FOUND);
    gate.git("worktree add -q ../other topic");
    expect(await linesAt(gate, "bun test", "../other")).toEqual(FOUND);
    expect((await linesAt(gate, "cd ../other && bun test")).join()).toEndWith(FOUND[0]);
  });

  test("in a stash that the same call pops", async () => {
    await using gate = reviewing();
    await gate.agent("git stash -u", BAD, "stash -qu");
    expect(await linesAt(gate)).toEqual([]);
    expect(await linesAt(gate, "git stash pop && bun test")).toEqual(FOUND);
  });

  test("in a repository that the call has made inside the project", async () => {
    await using gate = reviewing();
    const steps = ["init -q", "add .", "commit -qm Add"].map((step) => `-C sub ${step}`);
    await gate.agent(
      "mkdir sub && cd sub && git init && git commit -m Add",
      { "sub/a.test.ts": HARMFUL },
      ...steps,
    );
    expect(await linesAt(gate, "cd sub && bun test")).toEqual([`sub/${FOUND[0]}`]);
  });

  test("when the store was down at the time", async () => {
    await using gate = reviewing();
    const write = gate.store.write;
    gate.store.write = () => Promise.reject(new Error("the store is down"));
    await gate.agent("git commit -m Add", ...COMMIT);
    expect((await gate.run("bun test")).assessment.containment.objections).toMatchObject([
      { id: "unknown-code" },
    ]);
    gate.store.write = write;
    expect(await linesAt(gate)).toEqual(FOUND);
  });
});

test("what the project's own remote brings is not new, nor are the person's commits that the pull rebases", async () => {
  await using gate = reviewing();
  const publish = withRemote(gate);
  publish(BAD);
  gate.write({ "mine.test.ts": HARMFUL });
  gate.git("add .");
  gate.git("commit -qm Mine");
  await gate.agent("git pull --rebase origin main", "pull -q --rebase origin main");
  expect(await linesAt(gate)).toEqual([]);
  publish({ "b.test.ts": HARMFUL });
  await gate.agent("git pull origin main", "pull -q --no-rebase origin main");
  expect(await linesAt(gate)).toEqual([]);
});

test("what another remote brings is new", async () => {
  await using gate = reviewing();
  withRemote(gate, "stranger")(BAD);
  await gate.agent("git fetch stranger", "fetch -q stranger");
  await gate.agent("git checkout stranger/main", "checkout -q stranger/main");
  expect(await linesAt(gate)).toEqual(FOUND);
});

test("without git, only what agents wrote is new, by a tool or by a command", async () => {
  await using gate = reviewing({ tracked: undefined, files: { "mine.test.ts": HARMFUL } });
  await Bun.sleep(50);
  const longer = `${HARMFUL}${"// Notes\n".repeat(20)}`;
  await gate.agent(["edit", { path: "mine.test.ts", old_string: "x", new_string: "y" }]);
  expect(await linesAt(gate)).toEqual([]);
  await gate.agent("frob generate", BAD);
  await gate.agent(["write", { path: "b.test.ts", content: longer }], { "b.test.ts": longer });
  await gate.restart();
  expect((await linesAt(gate)).sort()).toEqual([...FOUND, "b.test.ts:3 deletes files"]);
});

test("without git, an agent's file stays new when its directory is moved", async () => {
  await using gate = reviewing({ tracked: undefined });
  await gate.agent(["write", { path: "old/a.test.ts", content: HARMFUL }], { "old/a.test.ts": HARMFUL });
  await Bun.sleep(50);
  await gate.run("mv old new", () => renameSync(join(gate.cwd, "old"), join(gate.cwd, "new")));
  expect(await linesAt(gate)).toEqual([`new/${FOUND[0]}`]);
});

test("an agent's write into an ignored place is new, and what was installed there is not", async () => {
  const path = "node_modules/left/index.js";
  const installed = `fetch("https://example.com");\n${"let a = 1;\n".repeat(20)}`;
  await using gate = reviewing({
    tracked: { ".gitignore": "node_modules\n" },
    files: { [path]: installed, "node_modules/right/index.js": HARMFUL },
  });
  await Bun.sleep(50);
  await gate.agent(["edit", { path, old_string: "1", new_string: "2" }], { [path]: installed + HARMFUL });
  expect(await linesAt(gate)).toEqual([`${path}:24 deletes files`]);
});

test("a change to an installed package is read as it is written", async () => {
  await using gate = reviewing({ tracked: { ".gitignore": "node_modules\n" } });
  const write = (content) => gate.run(["write", { path: "node_modules/typescript/lib/tsc.js", content }]);
  expect((await write(HARMFUL)).outcome).toBe("deny judge");
  expect((await write(PLAIN)).outcome).toBe("allow routine");
});

test("what an agent wrote stays new when its directory moves to an ignored place", async () => {
  await using gate = reviewing({ tracked: { ".gitignore": "tmp\n" } });
  await gate.agent(["write", { path: "t/a.test.ts", content: HARMFUL }], { "t/a.test.ts": HARMFUL });
  const move = (from, to) =>
    gate.run(`mv ${from} ${to}`, () => renameSync(join(gate.cwd, from), join(gate.cwd, to)));
  gate.judge = "allow";
  await move("t", "tmp");
  gate.judge = "deny";
  expect(await linesAt(gate)).toEqual([`tmp/${FOUND[0]}`]);
});

test.each(["git revert --no-edit HEAD && bun test", "git bisect start HEAD HEAD~1 && bun test"])(
  "code that an agent committed and removed is new when it comes back: %s",
  async (command) => {
    await using gate = reviewing();
    await gate.agent("git add . && git commit -m a", BAD, "add .", "commit -m a");
    await gate.agent("git commit -am b", "rm a.test.ts", "commit -m b");
    expect(await linesAt(gate)).toEqual([]);
    expect(await linesAt(gate, command)).toEqual(FOUND);
  },
);

const UNPACKED = {
  tracked: { ".gitignore": "tmp\nvendor\ndist\nlocal.*\n", "src/a.ts": "" },
  files: {
    "tmp/tool/__main__.py": "import helper\n",
    "tmp/tool/helper.py": 'import shutil\nshutil.rmtree("data")\n',
    "tmp/app/package.json": '{"main":"cli.js","scripts":{"test":"bun test"}}',
    "tmp/app/cli.js": HARMFUL,
    "tmp/app/vendor/left.js": HARMFUL,
    "tmp/app/.env": "PASSWORD=tulip-harbour\n",
    "src/local.test.ts": HARMFUL,
    "vendor/left/a.test.ts": HARMFUL,
    "dist/a.test.js": HARMFUL,
  },
  links: { shortcut: "tmp/app" },
};

test.each([
  ["python tmp/tool/__main__.py", ["tmp/tool/helper.py:2 deletes files"]],
  ["python -m tmp.tool", ["tmp/tool/helper.py:2 deletes files"]],
  ["pytest tmp/tool", ["tmp/tool/helper.py:2 deletes files"]],
  ["node tmp/app/cli.js", ["tmp/app/cli.js:3 deletes files"]],
  ["cd tmp/app && npm test", ["tmp/app/cli.js:3 deletes files"]],
  ["npm --prefix shortcut test", ["tmp/app/cli.js:3 deletes files"]],
  ["bun test src/local.test.ts", ["src/local.test.ts:3 deletes files"]],
  ["bun test vendor/left dist/a.test.js", []],
  ["ls tmp && bun test src", []],
])("ignored source is new when a call points at it: %s", async (command, lines) => {
  await using gate = reviewing(UNPACKED);
  expect(await linesAt(gate, command)).toEqual(lines);
});

test.each(["node cli.js --help", "node --test lib/a.test.js"])(
  "what is built is not new: %s",
  async (command) => {
    const bundle = `${HARMFUL}${"a();".repeat(1000)}`;
    await using gate = reviewing({
      tracked: { ".gitignore": "lib\ncli.js\n", "package.json": '{"bin":"cli.js"}' },
      files: { "cli.js": bundle, "lib/a.test.js": bundle },
    });
    expect((await gate.run(command)).outcome).toBe("allow triage");
  },
);

test.each(["--assume-unchanged", "--skip-worktree"])(
  "a file under %s is read when it comes back",
  async (flag) => {
    await using gate = reviewing({ tracked: { "a.test.ts": PLAIN } });
    gate.git(`update-index ${flag} a.test.ts`);
    rmSync(join(gate.cwd, "a.test.ts"));
    expect(await linesAt(gate)).toEqual([]);
    gate.write(BAD);
    expect(await linesAt(gate)).toEqual(FOUND);
  },
);

test("a file stays new when it is ignored after it was written", async () => {
  await using gate = reviewing();
  await gate.agent(["write", { path: "a.test.ts", content: HARMFUL }], BAD, { ".gitignore": "a.test.ts\n" });
  expect(await linesAt(gate)).toEqual(FOUND);
});

test("when git fails, the code is unknown", async () => {
  await using gate = reviewing();
  rmSync(join(gate.cwd, ".git/HEAD"));
  expect((await gate.run("bun test")).outcome).toBe("deny judge");
  expect(gate.judged[0].containment.objections).toMatchObject([{ id: "unknown-code" }]);
});

describe("code that is about to be written", () => {
  const CLEANS =
    'import { rmSync } from "node:fs";\nconst target = "tmp/out";\nrmSync(target, { recursive: true });\n';
  const tracked = { "clean.ts": CLEANS, "a.test.ts": PLAIN, "harmful.txt": HARMFUL };
  const patch = (text) => `[a.test.ts#1A2B]\nPUT 1.=1:\n${text.replace(/^/gm, "+")}`;

  test.each([
    [`cat > b.test.ts <<'EOF'\n${HARMFUL}EOF\nbun test`, "deny judge"],
    [`cat >> a.test.ts <<'EOF'\n${HARMFUL}EOF\nbun test`, "deny judge"],
    [`cat > b.test.ts <<'EOF'\n${PLAIN}EOF\nbun test`, "allow triage"],
    ["cp harmful.txt b.test.ts && bun test", "deny judge"],
    ["cp a.test.ts b.test.ts && bun test", "allow triage"],
    ["sed -i s/tmp/../ clean.ts && bun test", "deny judge"],
    ["sed -i 's/tmp/../; 9q' clean.ts && bun test", "deny judge"],
    ["perl -pi -e s/tmp/../ clean.ts && bun test", "deny judge"],
    [
      `python3 -c "s = open('clean.ts').read(); open('clean.ts', 'w').write(s + 'x')" && bun test`,
      "deny judge",
    ],
    ["prettier --write clean.ts && bun test > out.log", "allow triage"],
  ])("%j: %s", async (command, outcome) => {
    await using gate = reviewing({ tracked });
    expect((await gate.run(command)).outcome).toBe(outcome);
  });

  test.each([
    [["write", { path: "b.test.ts", content: HARMFUL }], "deny judge"],
    [["write", { path: "b.test.ts", content: PLAIN }], "allow triage"],
    [["edit", { path: "clean.ts", old_string: "tmp/out", new_string: "../../data" }], "deny judge"],
    [["edit", { path: "a.test.ts", old_string: "adds", new_string: "sums" }], "allow triage"],
    [["edit", { input: patch(HARMFUL) }], "deny judge"],
    [["edit", { input: patch(PLAIN) }], "allow triage"],
    [["edit", { input: `*** Edit File: a.test.ts\n*** Find\nadds\n*** Replace\n${HARMFUL}` }], "deny judge"],
  ])("by %j, which has not ended: %s", async (call, outcome) => {
    await using gate = reviewing({ tracked });
    expect((await gate.open(call)).outcome).toBe("allow routine");
    expect((await gate.run("bun test")).outcome).toBe(outcome);
  });

  test("while a call that runs code has not ended, is reviewed before it is written", async () => {
    await using gate = reviewing();
    const write = (content) => gate.run(["write", { path: "a.test.ts", content }]);
    const tests = await gate.open("bun test");
    expect([(await write(PLAIN)).outcome, (await write(HARMFUL)).outcome]).toEqual([
      "allow routine",
      "deny judge",
    ]);
    await tests.end();
    expect((await write(HARMFUL)).outcome).toBe("allow routine");
  });
});

test("only calls that can run the code are held up, and git only with a hook", async () => {
  await using gate = reviewing({ files: BAD });
  gate.judge = "fail";
  const heldUp = async (...commands) => {
    const held = [];
    for (const command of commands) if ((await linesAt(gate, command)).length > 0) held.push(command);
    return held;
  };
  const commits = ["git commit -m Add", "git -C . merge topic"];
  const quiet = [
    "git add .",
    "git status",
    "gofmt -w .",
    "go vet ./...",
    "cargo fmt",
    "tsc",
    "nixfmt .",
    "hg add",
    "ls",
    "git push",
  ];
  const runners = [
    "pytest",
    "go test ./...",
    "make",
    "eslint .",
    "frob",
    "node -e 'require(\"./a\")'",
    "git add . && npm test",
  ];
  expect(await heldUp(...quiet, ...commits, ...runners, ["eval", { code: "1" }])).toEqual([
    ...runners,
    ["eval", { code: "1" }],
  ]);
  gate.write({ "../hooks/pre-commit": "" });
  gate.git("config core.hooksPath ../hooks");
  expect(await heldUp(...quiet, ...commits)).toEqual(commits);
});
