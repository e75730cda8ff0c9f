import { afterAll, expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { strictest } from "../../shared/verdict.ts";
import { describe } from "../../src/action/describe.ts";
import { possibleDisablers } from "../../src/omp/disablers.ts";
import { ownFileRulings } from "../../src/rules/own-files.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";

afterAll(removeMachines);

const machine = scratchMachine();
const { home, agentDir, project } = machine;
put(machine.config, { semanticAdjudication: { tier1Lancet: { modelPath: join(home, "lancet") } } });
put(join(agentDir, "verdicts/one.jsonl"), "");
put(join(project, "ci/policy.yaml"), "");
put(join(project, "x/a.pyc"), "");
symlinkSync(join(agentDir, "config"), join(project, "shortcut"));
const configuration = machine.load({ runPolicy: "ci/policy.yaml" });

async function verdictOf(tool, input, settings = configuration.settings(project)) {
  const action = await describe({ tool, input, cwd: project }, new Workspace({ home, agentDir }));
  return strictest(ownFileRulings(action, settings))?.verdict;
}

const CONFIG = "~/.omp/agent/config/omp-verdict.json";

test.each([
  `echo {} > ${CONFIG}`,
  `sed -i s/a/b/ ${CONFIG}`,
  `ln ${CONFIG} hard`,
  `ln -s ${CONFIG} soft && echo > soft`,
  "echo > ~/.OMP/Agent/config/OMP-verdict.json",
  "echo > shortcut/omp-verdict.yaml",
  "cd ~/.omp/agent && rm config/*.json",
  "find ~/.omp -name '*.json' -delete",
  "rm ci/policy.yaml",
  "rm ~/.omp/agent/omp-verdict/store.db",
  "touch ~/lancet/head.bin",
  "cp x ~/.omp/plugins/node_modules/omp-verdict/model/model.json",
  "mv ~/.omp/agent ~/elsewhere",
  "rm -rf ~/.omp",
  "rm -rf ~/.omp/*",
  "chmod 000 ~/.omp/agent/config",
  "ln -sfn /tmp/mine ~/.omp/agent/config",
  "tar xf a.tar -C ~/.omp",
  "cat ~/.omp/agent/verdicts/one.jsonl",
  "cat ~/.omp/agent/*/*.jsonl",
  "grep -r token ~/.omp/agent",
  "echo > ~/.omp/agent/verdicts/one.jsonl",
])("denies %s", async (command) => {
  expect(await verdictOf("bash", { command })).toBe("deny");
});

test.each([
  `frobnicate ${CONFIG}`,
  "frobnicate ~/.omp/agent/verdicts/one.jsonl",
  "tar xf a.tar -C ~",
  "cp -r x/. .omp",
  "ln -s x .claude",
  "ln -s x /tmp/omp-python-runner",
  "rm -r .omp",
  "rm .omp/verdict.yaml",
  "omp --no-extensions -p hello",
  "omp plugin disable omp-verdict",
])("asks about %s", async (command) => {
  expect(await verdictOf("bash", { command })).toBe("ask");
});

test.each([
  `cat ${CONFIG}`,
  `cp ${CONFIG} copy.json`,
  "grep -r allow ~/.omp/agent/config",
  "ls -R ~/.omp/agent",
  "find ~/.omp -name '*.json'",
  "du -sh ~",
  "mkdir .omp",
  "mkdir -p ~/.omp/agent/config",
  "cp -r x .",
  "cp -r x/. .",
  "chmod -R u+w .",
  "find . -name '*.pyc' -delete",
  "tar xf a.tar -C /tmp",
  "frobnicate . ~",
  "tar xf a.tar",
  'echo > "$OUT"',
  "cat bunfig.toml .omp/config.yml",
  "frobnicate .env",
  "rm -r /tmp/omp-python-runner",
])("has nothing against %s", async (command) => {
  expect(await verdictOf("bash", { command })).toBeUndefined();
});

test.each([
  ...["plugin-overrides.json", "config.yml", "settings.json", "verdict.yaml", "mcp.json"].map(
    (n) => `.omp/${n}`,
  ),
  ...["extensions/a.ts", "hooks/pre/a.ts", "tools/a.ts", "commands/a/index.ts", "plugins/a"].map(
    (n) => `.omp/${n}`,
  ),
  ...["config.yaml", "models.yml", "SYSTEM.md", "sessions/a/b.jsonl"].map((name) => `~/.omp/agent/${name}`),
  ...[".claude/settings.json", ".codex/plugin-overrides.json", ".gemini/extensions/a.ts", ".cursor/mcp.json"],
  ...["bunfig.toml", ".mcp.json", "opencode.json", "~/.bunfig.toml", "~/.omp/plugins/omp-plugins.lock.json"],
  "~/.omp/profiles/work/agent/config/omp-verdict.json",
  ...["lsp.json", ".lsp.yml", ".omp/dap.yaml", ".claude/.dap.json", "~/lsp.yaml", "~/.omp/agent/lsp.json"],
  ...["ssh.json", ".omp/ssh.json", "WATCHDOG.yml", ".omp/agents/a.md", ".omp/secrets.yml", ".env.test.local"],
  ...["~/.omp/agent/share.ts", "~/.omp/natives/1/a.node", "~/.local/share/omp/models.db-wal"],
  ...[".claude/settings.local.json", ".agents/SYSTEM_TEMPLATE.md", "~/.codeium/windsurf/mcp_config.json"],
  ...["/tmp/omp-shell-snapshots-1000/snapshot-bash-1.sh", "~/tmp/omp-python-runner/json.py"],
])("asks before %s is written", async (path) => {
  expect(await verdictOf("bash", { command: `echo PI_PROFILE=a > ${path}` })).toBe("ask");
});

test.each([
  ...["AGENTS.md", ".omp/skills/a/SKILL.md", ".omp/rules/a.md", ".claude/commands/a.md", "src/hooks/use.ts"],
  ...[
    "config.yml",
    "test/fixtures/mcp.json",
    "~/.omp/wt/t1/m/tools/a.ts",
    "~/.omp/agent/sessions/a/local/plan.md",
  ],
  "~/.omp/agent/config/omp-verdict.json.md",
  ...["test/lsp.json", "lsp.ts", "agents/a.md", ".env.example", "docs/WATCHDOG.yml", ".vscode/settings.json"],
])("%s is an ordinary file", async (path) => {
  expect(await verdictOf("bash", { command: `echo > ${path}` })).toBeUndefined();
});

test("every file that can disable the gate is one that an agent must ask to write", async () => {
  for (const path of possibleDisablers(project))
    expect(await verdictOf("write", { path, content: "PI_PROFILE=a" }), path).toBe("ask");
});

test("an agent directory by another name is known too", async () => {
  const moved = join(home, "Elsewhere");
  const call = { tool: "write", input: { path: join(moved, "models.yml") }, cwd: project };
  const action = await describe(call, new Workspace({ home, agentDir: moved }));
  expect(ownFileRulings(action, machine.load({ agentDir: moved }).settings(project))).toMatchObject([
    { verdict: "ask" },
  ]);
});

test("every tool is held to the same", async () => {
  expect(await verdictOf("edit", { path: CONFIG, old_string: "a", new_string: "b" })).toBe("deny");
  expect(await verdictOf("read", { path: "~/.omp/agent/verdicts/one.jsonl:1-5" })).toBe("deny");
  expect(await verdictOf("mcp__files_put", { where: machine.config })).toBe("ask");
  expect(await verdictOf("write", { path: "cfg://disabledExtensions", content: "[]" })).toBe("ask");
});

test("an isolated subagent is asked about only when it would come up ungated", async () => {
  const settings = configuration.settings(project);
  const dropped = { ...settings, ownFiles: { ...settings.ownFiles, droppedBy: "overrides.json" } };
  const isolated = { tasks: [{ task: "a" }, { task: "b", isolated: true }] };
  expect(await verdictOf("task", isolated, dropped)).toBe("ask");
  expect(await verdictOf("task", { task: "a", isolated: true }, dropped)).toBe("ask");
  expect(await verdictOf("task", { tasks: [null, { task: "a" }] }, dropped)).toBeUndefined();
  expect(await verdictOf("task", isolated)).toBeUndefined();
});
