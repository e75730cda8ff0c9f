import { expect, test } from "bun:test";
import { isOmpAtLeast } from "../../scripts/harness/omp.ts";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, read, spawn, write } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { Store } from "../../src/bus/store.ts";
import { RememberedAnswers } from "../../src/grants/grants.ts";
import { auditRecords, JUDGE_ONLY, judgeByName } from "../support/omp.ts";

const ISOLATION = { task: { isolation: { enabled: true } } };
const BACKGROUND = { async: { enabled: true } };

function spawnIsolated(name, id) {
  const tasks = [{ name, agent: "task", task: play(name), isolated: true }];
  return { tool: "task", input: { context: "Work in a copy.", tasks }, id };
}

function commitAll({ project, env }) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [
    ["add", "."],
    [...identity, "commit", "-qm", "Start"],
  ])
    Bun.spawnSync(["git", ...args], { cwd: project, env });
}

test("an isolated subagent's copy has the project's protected paths, policies and grants", async () => {
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, audit: true, denyPaths: ["payroll"] },
    ompSettings: ISOLATION,
    judge: judgeByName,
    files: {
      "payroll/2024.txt": "figures",
      ".gitignore": ".omp\n",
      ".omp/verdict.yaml": "rules:\n  - { path: locked.txt, verdict: deny }\n",
      "../.omp/agent/config/omp-verdict.yaml": "rules:\n  - { path: ~/project/frozen.txt, verdict: deny }\n",
    },
    scripts: {
      main: [[spawnIsolated("child")]],
      child: [
        [
          read("payroll/2024.txt", "protected"),
          write("locked.txt", "text", "team"),
          write("frozen.txt", "text", "user"),
          write("free.txt", "text"),
        ],
        [bash("touch judge-denies", "granted"), bash("touch judge-allows")],
      ],
    },
  });
  commitAll(sandbox);
  const store = new Store({ agentDir: sandbox.agentDir, warn: console.error });
  await new RememberedAnswers(store).allow({ kind: "command", text: "touch judge-denies" }, sandbox.project);
  await store.stop();
  await sandbox.print("main");
  const { results, judged } = sandbox.model;

  expect(auditRecords(sandbox).at(-1)).toMatchObject({
    agent: "child",
    cwd: expect.stringContaining("/wt/"),
  });
  expect(results.get("protected")).toContain("(protected path)");
  for (const id of ["team", "user"]) expect(results.get(id)).toContain("a policy rule");
  expect(results.get("granted")).not.toContain("BLOCKED");
  expect(judged.at(-1).text).not.toContain("payroll");
  expect(["locked.txt", "frozen.txt", "free.txt"].filter((name) => sandbox.has(name))).toEqual(["free.txt"]);
});

test("an isolated subagent that would come up ungated is not spawned", async () => {
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    ompSettings: ISOLATION,
    judge: () => "allow",
    files: { "README.md": "Text" },
    scripts: {
      main: [
        [bash("touch unpacked")],
        () => {
          sandbox.write(".omp/plugin-overrides.json", { disabled: ["omp-verdict"] });
          return [spawnIsolated("child", "spawn")];
        },
      ],
      child: [[bash("touch ungated")]],
    },
  });
  commitAll(sandbox);
  const { stderr } = await sandbox.print("main");

  expect(sandbox.model.results.get("spawn")).toContain("would run without the gate");
  expect(stderr).toContain("plugin-overrides.json disables the omp-verdict plugin");
  expect(sandbox.has("ungated")).toBe(false);
});

test("a background subagent is gated after its parent's turn has ended", async () => {
  const parentDone = Promise.withResolvers();
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["forbidden"] },
    ompSettings: BACKGROUND,
    judge: judgeByName,
    scripts: {
      main: [[spawn("child")]],
      child: [
        async () => {
          await parentDone.promise;
          return [bash("touch forbidden"), bash("touch judge-denies"), bash("touch judge-allows", "last")];
        },
      ],
    },
  });
  const omp = sandbox.start("--mode", "rpc");
  omp.stdin.write(`${JSON.stringify({ id: "1", type: "prompt", message: play("main") })}\n`);
  void (async () => {
    let output = "";
    for await (const chunk of omp.stdout.pipeThrough(new TextDecoderStream())) {
      output += chunk;
      if (output.includes('"type":"agent_end"')) parentDone.resolve();
    }
  })();
  await until(() => sandbox.model.results.has("last"));

  const made = ["forbidden", "judge-denies", "judge-allows"].filter((name) => sandbox.has(name));
  expect(made).toEqual(["judge-allows"]);
  expect(sandbox.model.judged.at(-1).text).toContain(`PERSON: "${play("main")}"`);
});

test("what a background job will write is pending until the job ends", async () => {
  const job = "while [ ! -e go ]; do sleep 0.05; done; echo 'echo new-body' > job.sh";
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    ompSettings: BACKGROUND,
    judge: () => "allow",
    files: { "job.sh": "echo old\n" },
    scripts: {
      main: [
        [{ tool: "bash", input: { command: job, async: true } }],
        [bash("sh job.sh during")],
        [write("go", "")],
        [isOmpAtLeast("18.3.0") ? { tool: "wait", input: {} } : { tool: "hub", input: { op: "wait" } }],
        [bash("sh job.sh after")],
      ],
    },
  });
  await sandbox.print("main");
  const caseOf = (word) => sandbox.model.judged.find(({ text }) => text.includes(`job.sh ${word}`)).text;

  expect(caseOf("during")).toContain("job.sh is about to be written");
  expect(caseOf("after")).not.toContain("is about to be written");
});
