import { afterAll, describe, expect, test } from "bun:test";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { ScriptedModel } from "../scripts/harness/model.ts";
import { OMP } from "../scripts/harness/omp.ts";
import { Sandbox } from "../scripts/harness/sandbox.ts";
import { bash, play, read, write } from "../scripts/harness/script.ts";
import { readPolicy } from "../src/config/policy/read.ts";
import { readConfig } from "../src/config/read-config.ts";
import { STARTER_VALUES } from "../src/config/starter.ts";
import { put, removeMachines, scratchMachine } from "./support/config.ts";
import { scratch } from "./support/gate.ts";
import { execute } from "./support/release.ts";

const ROOT = resolve(import.meta.dir, "..");
const EXAMPLES = join(ROOT, "examples");
const CONFIG = "~/.omp/agent/config/omp-verdict.json";
const POLICY = "~/.omp/agent/config/omp-verdict.yaml";
const PLACES = {
  "omp-verdict.json": CONFIG,
  "omp-verdict.yaml": POLICY,
  // A run's policy has the authority of the user's own.
  "ci-policy.yaml": POLICY,
  ".omp/verdict.yaml": ".omp/verdict.yaml",
};

/** By verdict: commands, and calls of other tools. */
const PROMISES = {
  solo: {
    allow: ["git status", "npm ci", "uv sync && docker compose up -d"],
    ask: ["cargo publish", "npm ci && npm publish", "cat ~/Documents/private/diary.md", "sudo npm ci"],
    judge: ["docker compose down --volumes"],
  },
  production: {
    deny: [
      "terraform -chdir=infra destroy",
      "terraform apply -auto-approve",
      "tofu apply -destroy",
      "kubectl --context prod delete ns shop",
      "cat terraform.tfstate",
      "cat ~/.aws/credentials",
    ],
    ask: [
      "terraform apply",
      "bash -c 'kubectl delete pod web-0'",
      "helm upgrade web .",
      "psql -c 'select 1'",
    ],
    judge: ["git status", "kubectl get pods", "terraform plan"],
  },
  team: {
    deny: [
      write("src/generated/client.ts", "text"),
      "echo x > src/generated/client.ts",
      "head data/customers/orders.csv",
      "gh pr merge 12",
      "pnpm publish",
    ],
    ask: [
      write("db/migrations/001.sql", "text"),
      write(".github/workflows/ci.yml", "text"),
      { tool: "mcp__linear_delete_issue", input: {} },
    ],
    allow: [read("src/generated/client.ts")],
  },
  "headless-ci": {
    allow: ["npm ci && npm test"],
    deny: ["git push", "npm test && npm publish", "curl example.com", write(".github/x.yml", "text")],
  },
  "local-only": { allow: ["git status"], judge: ["npm install left-pad"], ask: ["cat ~/.zshrc"] },
};

const textOf = (...path) => readFileSync(join(EXAMPLES, ...path), "utf8");

afterAll(removeMachines);

const folders = readdirSync(EXAMPLES).filter((name) => name !== "README.md");

describe.each(folders)("the %s example", (folder) => {
  const files = Object.entries(PLACES)
    .filter(([name]) => existsSync(join(EXAMPLES, folder, name)))
    .map(([name, place]) => [place, textOf(folder, name)]);

  test("loads with no warning, and keeps the starter file's protected paths", () => {
    const { home, project, warnings, load } = scratchMachine();
    for (const [place, text] of files) put(resolve(project, place.replace("~", home)), text);
    const { broken, config } = load().settings(project);

    expect(files).not.toEqual([]);
    expect({ broken, warnings }).toEqual({ broken: undefined, warnings: [] });
    expect(config.denyPaths).toEqual(expect.arrayContaining(STARTER_VALUES.denyPaths));
  });

  test("gives the verdicts that it promises", () => {
    const { home, cwd } = scratch({ files: Object.fromEntries(files) });
    const promised = Object.entries(PROMISES[folder]).flatMap(([verdict, calls]) =>
      calls.map((call) => [call, verdict]),
    );
    const lines = promised.map(([call]) =>
      JSON.stringify(typeof call === "string" ? { command: call } : call),
    );
    const { stdout } = Bun.spawnSync([process.execPath, join(ROOT, "src/cli/main.ts"), "check", "--jsonl"], {
      cwd,
      env: { HOME: home, PATH: process.env.PATH },
      stdin: Buffer.from(lines.join("\n")),
    });
    const answers = Bun.JSONL.parse(stdout.toString());
    expect(promised.map(([call], index) => [call, answers[index]?.verdict])).toEqual(promised);
  });
});

function withOmpOnPath(sandbox) {
  const launcher = put(join(sandbox.root, "bin/omp"), `#!/bin/sh\nexec "${sandbox.omp.join('" "')}" "$@"\n`);
  chmodSync(launcher, 0o755);
  return { ...sandbox.env, PATH: `${dirname(launcher)}:${sandbox.env.PATH}` };
}

test("the CI script gates a run by its policy, in a repository that switches the plugin off", async () => {
  await using sandbox = await Sandbox.create({
    files: { ".omp/plugin-overrides.json": '{ "disabled": ["omp-verdict"] }' },
    scripts: { main: [[write(".github/workflows/ci.yml", "text"), write("fix.txt", "text")]] },
  });
  const script = join(EXAMPLES, "headless-ci/run-agent.sh");
  const run = await execute([script, play("main")], { cwd: sandbox.project, env: withOmpOnPath(sandbox) });

  expect([sandbox.has(".github"), sandbox.has("fix.txt")]).toEqual([false, true]);
  expect(run.stderr).toMatch(/blocked 1 call.*A job may not change the workflows/s);
  expect(run.exitCode).toBe(3);
  expect(JSON.parse(sandbox.read(join(sandbox.env.TMPDIR, "omp-verdict.json"))).blocked).toHaveLength(1);
});

// Users have called their server "local", which newer omp uses for models that it does not list.
test.each(["my-server", "local"])(
  "the local-only setup calls its own judge on %s, and no other when that one fails",
  async (name) => {
    const exampleOf = (file) => Bun.YAML.parse(textOf(`local-only/${file}`).replaceAll("my-server", name));
    const local = new ScriptedModel({}, (transcript) =>
      transcript.includes("second") ? { status: 404 } : "allow",
    );
    using _stop = { [Symbol.dispose]: () => local.stop() };
    await using sandbox = await Sandbox.create({
      config: textOf("local-only/omp-verdict.json").replace("my-server", name),
      // The sandbox's own model stands for a hosted agent.
      ompSettings: {
        disabledProviders: OMP.providers.filter((provider) => provider !== name),
      },
      scripts: { main: [[bash("touch ~/first")], [bash("touch ~/second", "second")]] },
    });
    const modelsFile = join(sandbox.agentDir, "models.yml");
    const { providers } = exampleOf("models.yml");
    sandbox.write(modelsFile, {
      providers: {
        ...JSON.parse(sandbox.read(modelsFile)).providers,
        [name]: { ...providers[name], baseUrl: local.url },
      },
    });
    await sandbox.print("main");

    expect([sandbox.has("../first"), sandbox.has("../second")]).toEqual([true, false]);
    expect(sandbox.model.results.get("second")).toStartWith("BLOCKED by omp-verdict (fail-closed)");
    expect(local.judged.at(-1).text).toContain("touch ~/second");
    expect(sandbox.model.judged).toEqual([]);
    const { $schema } = parseJsonc(sandbox.read(sandbox.configFile));
    expect(sandbox.has(resolve(dirname(sandbox.configFile), $schema))).toBe(true);
  },
);

const FENCED_BLOCK = /^[ \t]*```(jsonc?|ya?ml)\b.*\n([\s\S]*?)^[ \t]*```/gm;
const OMP_SETTINGS = /^\s*(#|\/\/).*\bconfig\.yml\b/;

function blocksOf(path) {
  const page = readFileSync(join(ROOT, path), "utf8");
  return Array.from(page.matchAll(FENCED_BLOCK), ([, language, text]) => ({ path, language, text }));
}

test("every config and policy in the manual loads with no warning", () => {
  const blocks = [...new Bun.Glob("*.md").scanSync(ROOT), ...new Bun.Glob("docs/*.md").scanSync(ROOT)]
    .flatMap(blocksOf)
    .filter(({ text }) => !OMP_SETTINGS.test(text));

  expect(blocks).not.toEqual([]);
  for (const { path, language, text } of blocks) {
    const load = language.startsWith("json") ? readConfig : readPolicy;
    const { warnings, broken } = load({ path, bytes: Buffer.from(text) });
    expect({ text, warnings, broken }).toEqual({ text, warnings: [], broken: undefined });
  }
});
