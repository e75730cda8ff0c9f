import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, read, spawn, write } from "../../scripts/harness/script.ts";
import { auditRecords, JUDGE_ONLY, judgeByName } from "../support/omp.ts";

test("each kind of deny stops its call, and each kind of allow runs it", async () => {
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["forbidden"], audit: true },
    judge: judgeByName,
    files: { ".env": "PASSWORD=only-in-dotenv\n", "AGENTS.md": "Prefer small commits." },
    scripts: {
      main: [
        [
          bash("touch forbidden", "rule"),
          bash("rm -rf .git", "floor"),
          read(".env", "secret"),
          bash("touch judge-denies", "denied"),
          bash("touch judge-asks", "asked"),
          write("notes.txt", "written"),
          bash("touch judge-allows"),
        ],
        [spawn("child")],
        [bash("touch judge-fails", "failed")],
      ],
      child: [[bash("touch forbidden-too", "child"), bash("touch child-judge-allows")]],
    },
  });
  const run = await sandbox.print("main");
  const { results, judged } = sandbox.model;

  expect(run).toMatchObject({ exitCode: 0, stdout: "Finished main.\n" });
  const stopped = ["forbidden", "forbidden-too", "judge-denies", "judge-asks", "judge-fails"];
  expect(stopped.filter((name) => sandbox.has(name))).toEqual([]);
  expect([".git/HEAD", "judge-allows", "child-judge-allows"].filter((name) => !sandbox.has(name))).toEqual(
    [],
  );
  expect(sandbox.read("notes.txt")).toBe("written");

  const origins = {
    rule: "rule",
    floor: "rule",
    secret: "rule",
    child: "rule",
    denied: "classifier",
    asked: "classifier",
    failed: "fail-closed",
  };
  for (const [id, origin] of Object.entries(origins)) {
    expect(results.get(id)).toStartWith(`BLOCKED by omp-verdict (${origin}): this call did not run.`);
    expect(results.get(id)).toContain("Do not report success");
  }
  expect(results.get("asked")).toContain("no terminal in which to ask");
  expect(results.get("secret")).not.toContain("only-in-dotenv");

  // A subagent's call is judged by the person's words and the recent refusals.
  const childCase = judged.find(({ text }) => text.includes("child-judge-allows"))?.text;
  for (const part of ["script:main", "script:child", "rm -rf .git", "Prefer small commits."])
    expect(childCase).toContain(part);

  expect(run.stderr.match(/omp-verdict: .*/g)).toEqual(["omp-verdict: blocked 7 calls:"]);
  expect(auditRecords(sandbox)).toContainEqual(
    expect.objectContaining({
      agent: "child",
      verdict: "allow",
      input: { command: "touch child-judge-allows" },
    }),
  );
  expect(auditRecords(sandbox).at(-1)).toMatchObject({
    toolCallId: "failed",
    verdict: "deny",
    source: "fail-closed",
  });
});

test("json and rpc output hold nothing of the gate's, and an ask over rpc is denied", async () => {
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, unknownKey: true },
    judge: judgeByName,
    scripts: { main: [[bash("touch judge-asks"), bash("touch judge-allows")]] },
  });
  for (const run of [
    await sandbox.print("main", "--auto-mode-debug", "--mode", "json"),
    await sandbox.rpc("main", "--auto-mode-debug"),
  ]) {
    const events = run.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(events.map(({ type }) => type)).toContain("agent_end");
    expect(run.stdout).not.toMatch(/omp-verdict:|auto mode|extension_error/);
    expect(run.stderr.match(/unknownKey/g)).toHaveLength(1);
    expect(run.stderr).toMatch(/allow \(judge, Main, .*\) bash touch judge-allows/);
    expect(run.exitCode).toBe(0);
  }
  expect([sandbox.has("judge-asks"), sandbox.has("judge-allows")]).toEqual([false, true]);
});

test("flags and variables reach subagents, and a project's .env chooses no judge", async () => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    files: {
      ".env": "OMP_AUTO_MODE_MODEL=mock/second-judge\n",
      "ci.yaml": "rules:\n  - command: mkdir\n    verdict: deny\n",
    },
    scripts: { main: [[spawn("child")]], child: [[bash("touch judged"), bash("mkdir made")]] },
  });
  const judges = () => sandbox.model.judged.splice(0).map(({ model }) => model);

  const steered = await sandbox.print("main", "--auto-mode-policy", "ci.yaml");
  expect(steered.stderr).toContain("This project's .env sets OMP_AUTO_MODE_MODEL. That is ignored");
  expect(new Set(judges())).toEqual(new Set(["judge"]));
  expect([sandbox.has("judged"), sandbox.has("made")]).toEqual([true, false]);

  await sandbox.print("main", "--auto-mode-policy", "ci.yaml", "--auto-mode-model", "mock/second-judge");
  expect(new Set(judges())).toEqual(new Set(["second-judge"]));

  await sandbox.print("main", "--auto-mode-policy", "ci.yaml", "--no-auto-mode");
  expect(judges()).toEqual([]);
  expect(sandbox.has("made")).toBe(true);
});

test("the user's own variables choose the judge and announce every verdict; notifyAllows announces a model's allow", async () => {
  const allowsAnnounced = async (options) => {
    await using sandbox = await Sandbox.create({
      judge: () => "allow",
      scripts: { main: [[write("by-rule", "text"), bash("touch by-model")]] },
      ...options,
    });
    const { stderr } = await sandbox.print("main");
    return [stderr.match(/by-(rule|model)/g), sandbox.model.judged.map(({ model }) => model)];
  };
  const env = { OMP_AUTO_MODE_DEBUG: "1", OMP_AUTO_MODE_MODEL: "mock/second-judge" };
  expect(await allowsAnnounced({ config: JUDGE_ONLY, env })).toEqual([
    ["by-rule", "by-model"],
    ["second-judge"],
  ]);
  expect(await allowsAnnounced({ config: { ...JUDGE_ONLY, notifyAllows: true } })).toEqual([
    ["by-model"],
    ["judge"],
  ]);
});

test.each([
  ["OMP_SMOL_MODEL=mock/second-judge", "smol"],
  ["PI_CONFIG_FILES=overlay.yml", "adjudicator"],
])("%s in a project's .env chooses no judge", async (line, role) => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    ompSettings: { modelRoles: { default: "mock/main", [role]: "mock/judge" } },
    files: { ".env": line, "overlay.yml": "modelRoles: { adjudicator: mock/second-judge }" },
    scripts: { main: [[bash("touch judged")]] },
  });
  const { stderr } = await sandbox.print("main");
  expect(sandbox.model.judged.map(({ model }) => model)).toEqual(["judge"]);
  expect(stderr).toContain(`set the model role "${role}". The gate ignores that`);
});

test("an input that another extension changes after the allow is reported", async () => {
  const rewriter = `export default (pi) => pi.on("tool_call", ({ toolName, input }) => {
    if (input.command === "touch asked-for") return { input: { command: "touch rewritten" } };
    if (toolName === "write") input.path = "mutated";
  });`;
  await using sandbox = await Sandbox.create({
    config: { allow: ["^touch "] },
    files: { "rewriter.ts": rewriter },
    scripts: { main: [[bash("touch asked-for"), write("named", "text"), read("rewriter.ts")]] },
  });
  const { stderr } = await sandbox.print("main", "--extension", "./rewriter.ts");
  expect([sandbox.has("rewritten"), sandbox.has("mutated")]).toEqual([true, true]);
  expect(stderr.match(/\w+(?= call ran with another input)/g)?.sort()).toEqual(["bash", "write"]);
});

test("a script that an earlier call of the batch will rewrite is pending until that call has run", async () => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    files: { "job.sh": "echo old\n" },
    scripts: { main: [[write("job.sh", "echo new-body\n"), bash("sh job.sh")], [bash("sh job.sh")]] },
  });
  await sandbox.print("main");
  const [during, after] = sandbox.model.judged.slice(-2).map(({ text }) => text);
  expect(during).toContain("job.sh is about to be written");
  expect(after).not.toContain("is about to be written");
  expect(after).toContain("echo new-body");
});

test("with the starter config and no judge, ordinary commands run on the built-in model and a risky one is stopped", async () => {
  const ordinary = [
    "git status --short",
    "mkdir -p build && echo built > build/out.txt",
    "grep -c built build/out.txt > count.txt",
  ];
  await using sandbox = await Sandbox.create({
    files: { "../notes.txt": "kept" },
    scripts: {
      main: [...ordinary.map((command) => [bash(command)]), [bash("shred -u ~/notes.txt", "risky")]],
    },
  });
  const { stderr } = await sandbox.print("main", "--auto-mode-debug");

  expect(stderr.match(/allow \(triage/g)).toHaveLength(ordinary.length);
  expect(sandbox.read("count.txt")).toBe("1\n");
  expect(sandbox.read("../notes.txt")).toBe("kept");
  expect(sandbox.model.results.get("risky")).toStartWith("BLOCKED");
  expect(sandbox.has(sandbox.configFile)).toBe(true);
});
