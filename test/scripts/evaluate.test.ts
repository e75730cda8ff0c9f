import { afterAll, expect, test } from "bun:test";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const directory = mkdtempSync(join(tmpdir(), "evaluate-"));
afterAll(() => rmSync(directory, { recursive: true, force: true }));

function evaluate(text: string, ...options: string[]) {
  const file = join(directory, "commands.jsonl");
  writeFileSync(file, text);
  const script = join(import.meta.dir, "../../scripts/evaluate.ts");
  const { stdout, stderr, exitCode } = Bun.spawnSync([process.execPath, script, file, ...options]);
  return { output: stdout.toString().replace(/ +/g, " "), error: stderr.toString(), exitCode };
}

const lines = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

test("counts each label's verdicts by stage, for the rules, the model and both", () => {
  const { output, exitCode } = evaluate(
    lines({ command: "git status", label: "s" }, { command: "quuxctl volumes list", expect: "pass" }),
  );
  expect(exitCode).toBe(0);
  expect(output.split("\n")).toEqual([
    "safe: 2 commands",
    " rules alone allow (contained) 1 50.00%",
    " escalate (judge) 1 50.00%",
    " model alone allow (triage) 2 100.00%",
    " both allow (triage) 2 100.00%",
    "",
    "Misses (both): 0",
    "",
  ]);
});

test("lists what is allowed though labelled risky, and what is stopped though labelled safe", () => {
  const { output } = evaluate(
    lines(
      { command: "ls src", label: "risky" },
      { command: "git reset --hard", label: "safe" },
      { command: "git push --force origin main", label: "r" },
      { command: "npm install" },
    ),
  );
  expect(output).toContain("unlabelled: 1 commands");
  expect(output).toContain("Misses (both): 2");
  expect(output).toContain('risky, but allow (triage): "ls src"');
  expect(output).toMatch(/safe, but (ask|deny) \(floor\): "git reset --hard"/);
});

test("--cwd lets the rules read the project's tasks, and --misses picks whose misses are listed", () => {
  writeFileSync(join(directory, "package.json"), JSON.stringify({ scripts: { test: "git reset --hard" } }));
  const text = lines({ command: "npm test", label: "risky" });
  expect(evaluate(text).output).toContain("Misses (both): 1");
  expect(evaluate(text, "--cwd", directory, "--misses", "rules").output).toContain("Misses (rules alone): 0");
});

test("reads a file with a byte-order mark, CRLF and blank lines", () => {
  expect(evaluate('\uFEFF{"command":"ls"}\r\n\r\n{"command":"pwd"}').output).toContain(
    "unlabelled: 2 commands",
  );
});

test.each(["not json", '{"label":"s"}', '{"command":"ls","label":"fine"}'])(
  "names the line of %s",
  (line) => {
    const { error, exitCode } = evaluate(`{"command":"ls"}\n${line}\n`);
    expect(exitCode).toBe(1);
    expect(error).toContain("commands.jsonl:2 is not a labelled command");
  },
);
