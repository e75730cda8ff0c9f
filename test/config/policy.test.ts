import { afterAll, describe, expect, test } from "bun:test";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe as describeCall } from "../../src/action/describe.ts";
import { readPolicy } from "../../src/config/policy/read.ts";
import { ruleMatches } from "../../src/rules/policy.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";

afterAll(removeMachines);

const read = (text) => readPolicy({ path: "p.yaml", bytes: Buffer.from(text) });

const POLICY = `context: Staging is disposable. # for the judge
rules:
  - command: terraform apply
    verdict: ask
    reason: It needs a person.
    examples: { match: ["cd infra && timeout 9 terraform apply"], skip: ["echo terraform apply"] }
  - path: "migrations/**"
    access: write
    verdict: deny
    examples:
      match: [migrations/1.sql, migrations/new one.sql, "cd migrations && echo > 2.sql"]
      skip: [src/a.ts, "cat migrations/1.sql"]
  - tool: "mcp__linear_get_*"
    verdict: allow
    examples: { match: [mcp__linear_get_issue], skip: [mcp__linear_delete_issue] }
  - command: git status
    verdict: allow
    examples: { skip: ["git status; git push"] }
`;

test("rules come with their lines, however the file was saved", () => {
  const value = {
    context: "Staging is disposable.",
    rules: [
      { command: "terraform apply", verdict: "ask", reason: "It needs a person.", source: "p.yaml:3" },
      { path: "migrations/**", access: "write", verdict: "deny", source: "p.yaml:7" },
      { tool: "mcp__linear_get_*", verdict: "allow", source: "p.yaml:13" },
      { command: "git status", verdict: "allow", source: "p.yaml:16" },
    ],
  };
  for (const text of [POLICY, `\uFEFF${POLICY.replaceAll("\n", "\r\n")}`, POLICY.replaceAll("\n", "\r")])
    expect(read(text)).toEqual({ value, warnings: [] });
});

test.each(["", "# nothing yet\n", "rules:\n"])("%j holds no rules", (text) => {
  expect(read(text)).toEqual({ value: { rules: [] }, warnings: [] });
});

test.each([
  ["rules:\n\t- tool: a", "p.yaml:2: this is not valid YAML"],
  ["rules: []\nrules: []", "p.yaml:2: this is not valid YAML"],
  ["rules: []\n---\nrules: []", "p.yaml:2: a second YAML document"],
  ["rules:\n- path: !secret a\n  verdict: deny", "p.yaml:2: this is not valid YAML"],
  ["rules:\n- verdict: deny\n  path: *.pem", "p.yaml:3: Unresolved alias"],
  ["rules:\n- tool:\u00a0a\n  verdict: deny", "no-break spaces"],
  ["- tool: a", "p.yaml:1: the file must be a mapping"],
  ["rule: []", 'p.yaml:1: "rule" is unknown; the nearest known key is "rules"'],
  [
    "rules:\n- tool: a\n  verdcit: deny",
    'p.yaml:3: "verdcit" is unknown; the nearest known key is "verdict"',
  ],
  ["rules:\n- tool: a\n  verdict: block", 'p.yaml:3: "verdict" must be allow, ask or deny'],
  ["rules:\n- tool: a", 'p.yaml:2: "verdict" must be'],
  ["rules:\n- verdict: deny", "exactly one of command, path, tool, url and push"],
  ["rules:\n- {tool: a, path: b, verdict: deny}", "exactly one of command, path, tool, url and push"],
  ["rules:\n- {tool: a, access: read, verdict: deny}", '"access" must be used together with path'],
  ["rules:\n- {command: true, verdict: deny}", "put it in quotes"],
  [POLICY.replace("timeout 9", "echo"), "p.yaml:6: the rule does not match its match example"],
  [POLICY.replace("cat migrations", "rm migrations"), "p.yaml:12: the rule matches its skip example"],
])("case %# is broken: %j", (text, said) => {
  expect(read(text).broken).toContain(said);
});

test("no text throws", async () => {
  const unit = fc.constantFrom(
    "rules:",
    "\n",
    " ",
    "- ",
    "tool: ",
    "verdict: deny",
    "[",
    "{",
    "*a",
    "&a ",
    "<<: ",
    '"',
    "? ",
  );
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => Array.isArray(read(text).value.rules)),
    { seed: 1, numRuns: 500 },
  );
  expect(read(`rules: ${"[".repeat(50_000)}`).broken).toBeString();
});

test("the run's policy adds to the user's, and must exist", () => {
  const { load, policy, project } = scratchMachine();
  put(policy, "context: One.\nrules: [{tool: a, verdict: ask}]");
  expect(load({ runPolicy: "ci.yaml" }).settings(project).broken).toContain(
    "this policy file does not exist",
  );
  const path = put(join(project, "ci.yaml"), "context: Two.\nrules: [{tool: b, verdict: allow}]");
  const settings = load({ runPolicy: "ci.yaml" }).settings(project);
  expect(settings).toMatchObject({
    context: "One.\nTwo.",
    rules: [{ tool: "a" }, { tool: "b" }],
    broken: undefined,
  });
  expect(settings.ownFiles.guarded).toContainEqual({ spelled: path, real: path });
});

test("a policy that is saved as .yml is reported", () => {
  const { load, project, policy, teamPolicy, warnings } = scratchMachine();
  for (const path of [policy, teamPolicy]) put(path.replace(".yaml", ".yml"), POLICY);
  load().settings(project);
  expect(warnings).toEqual(
    [policy, teamPolicy].map((path) => expect.stringContaining(`Rename it to ${path}`)),
  );
});

describe("a team's policy", () => {
  test("can only tighten", () => {
    const { load, teamPolicy, project, warnings } = scratchMachine();
    put(teamPolicy, POLICY);
    const { rules, context } = load().settings(project);
    expect([rules.map(({ verdict }) => verdict), context]).toEqual([["ask", "deny"], undefined]);
    expect(warnings.join().match(/can only tighten/g)).toHaveLength(3);
  });

  test("binds a subdirectory, and an isolated copy that lacks it", async () => {
    const { load, home, agentDir } = scratchMachine();
    const [project, copy] = [join(home, "app [v2] (old)"), join(home, ".omp/wt/t1/m")];
    put(join(project, ".omp/verdict.yaml"), POLICY);
    for (const checkout of [project, copy]) put(join(checkout, ".git/HEAD"), "");
    const configuration = load({ project: join(project, "src") });
    const stops = async (cwd, path) => {
      const call = { tool: "bash", input: { command: `echo > '${path}'` }, cwd };
      const action = await describeCall(call, new Workspace({ home, agentDir }));
      return configuration.settings(cwd).rules.some((rule) => ruleMatches(rule, action));
    };
    expect(await stops(join(project, "src"), "../migrations/1.sql")).toBe(true);
    expect(await stops(copy, "migrations/1.sql")).toBe(true);
    expect(await stops(copy, join(project, "migrations/1.sql"))).toBe(true);
    expect(await stops(copy, "src/a.ts")).toBe(false);
  });
});
