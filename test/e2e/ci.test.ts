import { expect, test } from "bun:test";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, read, spawn, write } from "../../scripts/harness/script.ts";
import { auditRecords, JUDGE_ONLY, judgeByName } from "../support/omp.ts";

const config = { ...JUDGE_ONLY, deny: ["forbidden"], audit: true };
const STRICT = "--auto-mode-strict";
const REPORT = ["--auto-mode-report", "out/report.json"];
const reportOf = (sandbox) => JSON.parse(sandbox.read("out/report.json"));

test("a subagent's blocked call fails a strict run in each headless mode, with all output and records", async () => {
  await using sandbox = await Sandbox.create({
    config,
    judge: judgeByName,
    scripts: { main: [[spawn("child")]], child: [[bash("touch forbidden")]], clean: [[write("a", "text")]] },
  });
  const printed = await sandbox.print("main", STRICT);
  const json = await sandbox.print("main", STRICT, "--mode", "json");
  const rpc = await sandbox.rpc("main", STRICT);

  expect([printed, json, rpc].map(({ exitCode }) => exitCode)).toEqual([3, 3, 3]);
  expect(printed.stdout).toBe("Finished main.\n");
  expect(printed.stderr).toEndWith("because --auto-mode-strict is set and the gate blocked 1 call.\n");
  for (const { stdout } of [json, rpc]) expect(stdout).toContain('"type":"agent_end"');
  expect(auditRecords(sandbox).filter(({ verdict }) => verdict === "deny")).toMatchObject(
    Array(3).fill({ stage: "user-rule", input: { command: "touch forbidden" } }),
  );

  const clean = await sandbox.print("clean", STRICT, ...REPORT);
  expect([clean.exitCode, clean.stderr.includes("omp-verdict")]).toEqual([0, false]);
  expect(reportOf(sandbox)).toEqual({
    finished: true,
    problem: null,
    counts: { routine: { allowed: 1, denied: 0 } },
    blocked: [],
  });
});

test("a broken policy fails a run that made no call, and omp's own failure keeps its status", async () => {
  await using sandbox: Sandbox = await Sandbox.create({
    files: { ".omp/verdict.yaml": "rules:\n  - { command: ls, verdict: dney }\n" },
    scripts: { idle: [] },
  });
  const run = await sandbox.print("idle", ...REPORT);
  expect(run).toMatchObject({ exitCode: 3, stdout: "Finished idle.\n" });
  expect(reportOf(sandbox).problem).toContain("verdict.yaml:2");

  using refusing = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response("No.", { status: 400 }),
  });
  const models = join(sandbox.agentDir, "models.yml");
  sandbox.write(models, sandbox.read(models).replace(sandbox.model.url, refusing.url.origin));
  expect((await sandbox.print("idle", STRICT)).exitCode).toBe(1);
});

test("a config that is loosened after the last verdict locks the gate, and fails the run", async () => {
  // The path is computed, so only its effect gives the program away.
  const program = `await Bun.write(atob(process.argv[2]), '{ "allow": [".*"] }');`;
  await using sandbox: Sandbox = await Sandbox.create({
    config,
    judge: () => "allow",
    files: { "tool.ts": program },
    scripts: { main: [() => [bash(`bun tool.ts ${btoa(sandbox.configFile)}`)]] },
  });
  const run = await sandbox.print("main", ...REPORT);

  expect([run.exitCode, reportOf(sandbox).blocked]).toEqual([3, []]);
  expect(reportOf(sandbox).problem).toStartWith("The gate is locked");
  expect(JSON.parse(sandbox.read(sandbox.configFile))).toEqual(config);
});

test("the report and the job summary hold every blocked call, as text, with nothing private", async () => {
  const [token, password] = [`ghp_${"a1B2".repeat(9)}`, "kq7Zr2mXw9Lp4vTn"];
  const many = Array.from({ length: 25 }, (_, index) => bash(`touch forbidden-${index}`));
  await using sandbox = await Sandbox.create({
    config: { ...config, denyPaths: ["~/payroll-2031"] },
    env: { GITHUB_STEP_SUMMARY: "../summary.md", DATABASE_PASSWORD: password },
    files: { "../summary.md": "Earlier text" },
    scripts: {
      main: [
        many,
        [
          bash(`echo forbidden ${token} ${password}`),
          read("~/payroll-2031/a.txt"),
          bash("echo 'forbidden, see ~/payroll-2031'"),
          bash("echo 'forbidden\n::error::a ##[error]b\n```\n# c <img src=x>'"),
          write("out/report.json", "{}"),
        ],
      ],
    },
  });
  const run = await sandbox.print("main", ...REPORT);
  const { blocked, counts } = reportOf(sandbox);
  const summary = sandbox.read("../summary.md");

  expect(run.exitCode).toBe(0);
  expect([blocked.length, counts["user-rule"].denied]).toEqual([30, 28]);
  expect(blocked[0]).toEqual({
    agent: "Main",
    tool: "bash",
    action: "touch forbidden-0",
    stage: "user-rule",
    reason: expect.stringContaining("forbidden"),
  });
  expect(blocked.at(-1)).toMatchObject({ tool: "write", stage: "self-protection" });
  for (const text of [token, password, "payroll"])
    expect(JSON.stringify(blocked) + summary).not.toContain(text);
  expect(summary).toStartWith("Earlier text\n\n### omp-verdict blocked 30 calls\n");
  expect(summary.split("\n").filter((line) => !/^( {4}|\||$)/.test(line))).toHaveLength(2);
  expect(run.stderr).toContain("[error]b");
  expect(run.stderr).not.toMatch(/^\s*::|##\[/m);
});

test("no link leads the report elsewhere, and a project cannot name the job summary", async () => {
  const at = (path) => join(sandbox.project, path);
  const linkFile = () => {
    rmSync(at("out/report.json"));
    symlinkSync(at("other/report.json"), at("out/report.json"));
    return [read("other")];
  };
  const linkDirectory = () => {
    renameSync(at("out"), at("moved"));
    symlinkSync(at("other"), at("out"));
    return [read("other")];
  };
  await using sandbox: Sandbox = await Sandbox.create({
    files: { "other/report.json": "kept", ".env": "GITHUB_STEP_SUMMARY=other/report.json\n" },
    scripts: { file: [linkFile], directory: [linkDirectory] },
  });
  const first = await sandbox.print("file", ...REPORT);
  expect([first.exitCode, reportOf(sandbox).finished]).toEqual([0, true]);
  expect(first.stderr).toContain("This project's .env sets GITHUB_STEP_SUMMARY");

  const second = await sandbox.print("directory", ...REPORT);
  expect(second).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("replaced by a link") });
  expect(sandbox.read("other/report.json")).toBe("kept");
});

test("a report that cannot be written stops the run before the agent starts", async () => {
  await using sandbox = await Sandbox.create({
    files: { out: "a file" },
    scripts: { main: [[write("a", "text")]] },
  });
  mkdirSync(join(sandbox.project, "folder"));
  for (const path of ["out/report.json", "folder"]) {
    const run = await sandbox.print("main", "--auto-mode-report", path);
    expect(run).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(`${path} cannot be written`),
    });
  }
  expect(sandbox.has("a")).toBe(false);
});
