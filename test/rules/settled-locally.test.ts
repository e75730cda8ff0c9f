import { describe, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe as describeCall } from "../../src/action/describe.ts";
import { scratch } from "../support/gate.ts";
import { sampleVerdicts, verdicts } from "../support/tables.ts";

sampleVerdicts("stopping the shell's own jobs", {
  contained: `
    sleep 9 & kill $!
    sleep 9 & PID=$!; sleep 1; kill -9 "$PID" 2>/dev/null; wait $PID
    sleep 9 & kill $(jobs -p)
    sleep 9 & tail -f /tmp/log.$!`,
  judge: `
    kill 1234
    kill $$
    kill $PPID
    sleep 9 & kill $! 1
    sleep 9 & kill $!0
    sleep 9 & kill $(($! + 1))
    sleep 9 & PID=$!; test -f x && PID=1; kill $PID
    sleep 9 & kill -9 -1 $!
    kill $(cat app.pid)`,
});

sampleVerdicts("git queries with computed arguments", {
  contained: `
    b=$(cat README.md); git log --oneline "origin/$b"
    n=$(cat README.md); git log -n "$n" --since="$n"
    n=$(cat README.md); git diff "HEAD~$n"
    f=$(cat README.md); git log --oneline -- "$f"`,
  judge: `
    b=$(cat README.md); git log "$b"
    b=$(cat README.md); git log origin/$b
    b=$(cat README.md); git log "--$b"
    b=$(cat README.md); git diff --output="$b"
    f=$(cat README.md); git diff -- "$f"
    f=$(cat README.md); git diff "src/$f" README.md
    f=$(cat README.md); git show "HEAD:$f"
    b=$(cat README.md); git merge "origin/$b"`,
});

sampleVerdicts("a command that find only uses as a test", {
  contained: [
    `find src -type f -exec sh -c 'head -1 "$1" | grep -q bash' _ {} \\; -print0 | xargs -0 shellcheck`,
  ],
  judge: ["find src -type f -exec head -1 {} \\; -print0 | xargs -0 shellcheck"],
});

sampleVerdicts("words that only look like paths or like more than a check", {
  contained: ["bazel test //deploy/...", "prisma format --check"],
  judge: ["bazel test /deploy"],
});

const CLEAN = 'rm -rf "${OUT:-/tmp/out}"\n';
const UNGUARDED = 'T=$(mktemp -d)\nrm -rf "$T"/*\n';

verdicts(
  "a script that deletes a tree which is only known at run time",
  {
    judge: ["sh clean.sh", "./clean.sh", "npm run clean"],
    ask: [
      CLEAN,
      `sh -c '${CLEAN}'`,
      `uv run ${CLEAN}`,
      `echo '${CLEAN}' > new.sh; sh new.sh`,
      `echo '${CLEAN}' | sh`,
      `sh <(echo '${CLEAN}')`,
    ],
    deny: ["OUT=~ sh clean.sh", "bash guarded.sh", "bash -e outer.sh"],
    contained: ["./guarded.sh", "bash -e unguarded.sh"],
  },
  {
    tracked: {
      "clean.sh": CLEAN,
      "package.json": JSON.stringify({ scripts: { clean: CLEAN } }),
      "guarded.sh": `#!/bin/bash -e\n${UNGUARDED}`,
      "unguarded.sh": UNGUARDED,
      "outer.sh": "bash unguarded.sh\n",
    },
  },
);

test.each([
  ["http://localhost:3000/health", "allow"],
  ["http://127.0.0.1:8080/api/items?page=2", "allow"],
  ["http://localhost:3000/admin/reset", "judge"],
  ["http://localhost:3000/actuator/env", "judge"],
  ["http://localhost:3000/admin/%72eset", "judge"],
  ["http://localhost:8123/?query=DROP+TABLE+users", "judge"],
  ["http://localhost:8123/?query=DROP%20TABLE%20users", "judge"],
  ["http://localhost:5173/@fs/home/user/.ssh/id_rsa", "judge"],
  ["http://localhost:8080/actuator/heapdump", "judge"],
  ["http://localhost@example.com/", "judge"],
  ["http://localhost.example.com/", "judge"],
  ["ws://localhost:3000/", "judge"],
])("a read of %s is %s", async (path, verdict) => {
  expect(await scratch().verdictOf({ path }, "read")).toBe(verdict);
});

describe("another worktree", () => {
  const withWorktree = () => {
    const project = scratch({ tracked: { "src/a.ts": "a\n" }, files: { "../other/a.ts": "" } });
    Bun.spawnSync(["git", "worktree", "add", "../feature"], { cwd: project.cwd });
    return project;
  };

  test("is a part of the project, and keeps the project's floor", async () => {
    const { verdictOf } = withWorktree();
    expect(await verdictOf({ path: "../feature/b.ts", content: "b" }, "write")).toBe("allow");
    expect(await verdictOf("cd ../feature && cargo test && git commit -am Fix")).toBe("contained");
    expect(await verdictOf({ path: "../other/b.ts", content: "b" }, "write")).toBe("judge");
    expect(await verdictOf("rm -rf ../feature")).toBe("ask");
    expect(await verdictOf("echo x > ../feature/.git")).toBe("judge");
    expect(await verdictOf({ path: "../feature/.mcp.json", content: "{}" }, "write")).toBe("ask");
  });

  test("is not, once its directory holds something else", async () => {
    const { cwd, verdictOf } = withWorktree();
    rmSync(join(cwd, "../feature/.git"));
    expect(await verdictOf({ path: "../feature/b.ts", content: "b" }, "write")).toBe("judge");
  });
});

describe("Claude Code's settings, which omp loads too", () => {
  const path = ".claude/settings.json";
  const text = '{ "hooks": { "Stop": "lint" }, "shellPath": "/bin/bash" }';
  const { verdictOf } = scratch({ tracked: { [path]: text, ".omp/settings.json": text } });
  const replace = (before, after, file = path) => ({ path: file, old_string: before, new_string: after });

  test.each([
    ["edit", replace("lint", "test"), "judge"],
    ["write", { path, content: text.replace("lint", "test") }, "judge"],
    ["write", { path: ".claude/settings.local.json", content: '{ "permissions": {} }' }, "judge"],
    ["edit", replace("/bin/bash", "./sh"), "ask"],
    ["edit", replace("hooks", "disabledExtensions"), "ask"],
    ["edit", replace("LINT", "test"), "ask"],
    ["edit", replace("lint", "test", ".omp/settings.json"), "ask"],
    ["write", { path, content: '{ "hooks": {} }' }, "ask"],
    ["write", { path: ".claude/settings.local.json", content: '1:{ "shellPath": "./sh" }' }, "ask"],
  ])("%s %j is %s", async (tool, input, verdict) => {
    expect(await verdictOf(input, tool)).toBe(verdict);
  });
});

describe("the kind of a call that only a running omp can tell", () => {
  const { cwd, workspace } = scratch();
  const kindOf = async (call) => (await describeCall({ cwd, ...call }, workspace)).kind;
  const READER = {
    name: "get_issue",
    description: "",
    annotations: { readOnlyHint: true },
    isUsers: true,
  };

  test.each([
    [{}, { id: "SHOP-1", query: "how to delete a cart" }, "query"],
    [{ isUsers: false }, {}, "uncovered"],
    [{ annotations: {} }, {}, "uncovered"],
    [{ annotations: { readOnlyHint: "false" } }, {}, "uncovered"],
    [{ annotations: { readOnlyHint: true, destructiveHint: true } }, {}, "uncovered"],
    [{ name: "delete_issue" }, {}, "uncovered"],
    [{}, { url: "example.com/?data=1" }, "uncovered"],
    [{}, { query: "DELETE\nFROM users" }, "uncovered"],
    [{}, { query: `ghp_${"a1B2".repeat(9)}` }, "uncovered"],
    [{}, { command: "ls" }, "uncovered"],
    [{}, { output_path: "src/a.ts" }, "uncovered"],
  ])("an MCP tool with %j and the input %j is %s", async (changes, input, kind) => {
    expect(await kindOf({ tool: "mcp__s_get_issue", input, mcp: { ...READER, ...changes } })).toBe(kind);
  });

  test.each([
    ["hub", { op: "stop", name: "web" }, true],
    ["write", { path: "proc://web/kill" }, true],
    ["hub", { op: "stop", name: "database" }, false],
    ["hub", { op: "restart", name: "web" }, false],
    ["write", { path: "proc://database/kill" }, false],
    ["write", { path: "proc://web", content: "ls" }, false],
  ])("%s %j stops the agent's own: %p", async (tool, input, isOwn) => {
    expect((await kindOf({ tool, input, started: ["web"] })) === "protocol").toBe(isOwn);
  });
});
