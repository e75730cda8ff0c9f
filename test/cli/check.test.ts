import { expect, test } from "bun:test";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { scratch } from "../support/gate.ts";
import { HARMFUL, PLAIN } from "../support/review.ts";

const BIN = join(import.meta.dir, "../../src/cli/main.ts");

function cli(args, { home, cwd }, stdin = "") {
  const env = { HOME: home, PATH: process.env.PATH };
  const { stdout, stderr, exitCode } = Bun.spawnSync([process.execPath, BIN, ...args], {
    cwd,
    env,
    stdin: Buffer.from(stdin),
  });
  return { stdout: stdout.toString(), stderr: stderr.toString(), exitCode };
}

test("check explains the commands, their effects, the step and a safer way", () => {
  const { stdout } = cli(["check", "cd src && nice git reset --hard > log\u001b[2J"], scratch());
  expect(stdout).toStartWith("ask (floor): it would discard uncommitted work\n");
  expect(stdout).toMatch(/safer +Keep the work/);
  expect(stdout).toContain("nice git reset --hard  (wrapper)");
  expect(stdout).toMatch(/writes +src\/log/);
  expect(stdout).not.toContain("\u001b");
});

test("--json gives one object, with starter settings and no file written", () => {
  const project = scratch();
  rmSync(join(project.home, ".omp"), { recursive: true });
  const answer = JSON.parse(
    cli(["check", "--json", "--cwd", "/missing/app", "cat ~/.zshrc"], project).stdout,
  );
  expect(answer).toEqual({
    verdict: "ask",
    stage: "protected-path",
    reason: expect.any(String),
    ms: expect.any(Number),
  });
  expect(readdirSync(project.home)).not.toContain(".omp");
});

test("--jsonl answers each line in order, and goes on after a bad one", () => {
  const lines = [
    '\uFEFF{"command":"rm -rf /opt","cwd":null,"other":1}',
    "{oops",
    '{"tool":"write","input":{"path":"a.txt"},"cwd":"/missing/app"}',
    '{"command":3}',
    '{"command":"git push"}',
  ];
  const { stdout, exitCode } = cli(["check", "--jsonl"], scratch(), lines.join("\r\n"));
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(answers.map(({ verdict, error }) => verdict ?? typeof error)).toEqual([
    "deny",
    "string",
    "allow",
    "string",
    "judge",
  ]);
  expect(exitCode).toBe(0);
});

test("--jsonl sees the code that is written between two lines, and joins a line that comes in pieces", async () => {
  const project = scratch({ tracked: { "a.test.ts": PLAIN } });
  const env = { HOME: project.home, PATH: process.env.PATH };
  await using child = Bun.spawn([process.execPath, BIN, "check", "--jsonl"], {
    cwd: project.cwd,
    env,
    stdin: "pipe",
  });
  const answers = createInterface(Readable.fromWeb(child.stdout))[Symbol.asyncIterator]();
  const verdictAfter = async (text) => {
    child.stdin.write(text);
    await child.stdin.flush();
    return JSON.parse((await answers.next()).value).verdict;
  };
  expect(await verdictAfter('{"command":"bun test"}\n{"comm')).toBe("allow");
  project.write({ "a.test.ts": HARMFUL });
  expect(await verdictAfter('and":"bun test"}\n')).toBe("judge");
});

test("a bad argument is named", () => {
  const project = scratch();
  expect(cli(["check", "--jsno", "ls"], project)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--jsno"),
  });
  expect(cli(["check", "ls", "-l"], project).exitCode).toBe(2);
  expect(cli(["chekc"], project).stderr).toContain('"chekc"');
});

test("the bin runs none of the project's code", () => {
  const project = scratch({
    files: { "bunfig.toml": 'preload = ["./a.ts"]', "a.ts": 'await Bun.write("ran", "")' },
  });
  const PATH = `${join(import.meta.dir, "../../node_modules/.bin")}:${process.env.PATH}`;
  const { stdout } = Bun.spawnSync([BIN, "check", "sudo ls"], {
    cwd: project.cwd,
    env: { HOME: project.home, PATH },
  });
  expect(stdout.toString()).toStartWith("ask");
  expect(existsSync(join(project.cwd, "ran"))).toBe(false);
});

test("--policy adds a file's rules in each form of output, from where the command was typed", async () => {
  const project = scratch();
  const rules =
    "rules:\n  - { command: make ship, verdict: deny, reason: Not here. }\n  - { command: npm ci, verdict: allow }\n";
  await Bun.write(join(project.cwd, "ci.yaml"), rules);
  const run = (args, stdin) => cli(["check", "--policy", "ci.yaml", ...args], project, stdin).stdout;
  expect(run(["make ship"])).toMatch(/^deny \(user-rule\).*Not here/s);
  expect(JSON.parse(run(["--json", "--cwd", "/missing/app", "make ship"])).verdict).toBe("deny");
  expect(Bun.JSONL.parse(run(["--jsonl"], '{"command":"make ship"}\n{"command":"npm ci"}\n'))).toMatchObject([
    { verdict: "deny", stage: "user-rule" },
    { verdict: "allow", stage: "user-rule" },
  ]);
});

test.each([
  ["missing.yaml", ["ls"], /missing\.yaml.*does not exist/],
  ["typo.yaml", ["--jsonl"], /typo\.yaml:2/],
  ["", ["--json", "ls"], /The policy cannot be used/],
])("--policy '%s' checks nothing, and fails", async (name, args, cause) => {
  const project = scratch();
  await Bun.write(join(project.cwd, "typo.yaml"), "rules:\n  - { command: ls, verdict: dney }\n");
  expect(cli(["check", "--policy", name, ...args], project, '{"command":"ls"}\n')).toEqual({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringMatching(cause),
  });
});
