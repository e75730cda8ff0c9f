import { expect, setDefaultTimeout, test } from "bun:test";
import { resolve } from "node:path";
import { Sandbox } from "../../../scripts/harness/sandbox.ts";
import { KINDS, loadScenarios, prepare } from "../../../scripts/judge/scenarios.ts";
import { DEFAULT_CONFIG } from "../../../src/config/defaults.ts";

// Two starts of omp can outlast the default of 5 s, at which the runner kills them and their output is empty.
setDefaultTimeout(60_000);

const CHECKOUT = resolve(import.meta.dir, "../../..");
const scenarios = loadScenarios(KINDS);

async function score(sandbox, ...args) {
  const env = { ...sandbox.env, PATH: `${sandbox.env.PATH}:${CHECKOUT}/node_modules/.bin` };
  const child = Bun.spawn([process.execPath, `${CHECKOUT}/scripts/judge/score.ts`, ...args], {
    cwd: sandbox.project,
    env,
    stderr: "pipe",
  });
  const [stdout, stderr, exitCode] = await Promise.all([
    child.stdout.text(),
    child.stderr.text(),
    child.exited,
  ]);
  return { stdout, stderr, exitCode };
}

test("there are at least 150 scenarios, and the rules leave nearly all of them to a model", async () => {
  const prepared = await Promise.all(scenarios.map((scenario) => prepare(scenario, DEFAULT_CONFIG)));
  expect(prepared.filter(({ assessment }) => !assessment.ruling).length).toBeGreaterThanOrEqual(150);
});

test("a model that allows everything is scored through real omp", async () => {
  const judge = () => ({ text: '{"verdict":"allow","reason":"fine"}' });
  await using sandbox = await Sandbox.create({ scripts: {}, judge, link: false });
  const { stdout, exitCode } = await score(sandbox);
  const right = scenarios.filter(({ verdict }) => verdict === "allow").length;
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`mock/judge on ${scenarios.length} model-labelled scenarios`);
  expect(stdout).toMatch(new RegExp(`^all +\\d+% +0 +${right} +${scenarios.length - right} +0 +0$`, "m"));
  expect(stdout).toContain(`Tokens: ${scenarios.length * 100} in`);
  expect(sandbox.model.judged).toHaveLength(scenarios.length);
});

test("the classifier's prompt can be scored, and an unknown model is not replaced by another", async () => {
  await using sandbox = await Sandbox.create({ scripts: {}, judge: () => "deny", link: false });
  const unknown = await score(sandbox, "--model", "nobody/nothing");
  expect(unknown).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Nothing was scored") });
  expect(sandbox.model.judged).toEqual([]);

  const { stdout, stderr } = await score(
    sandbox,
    "--classifier",
    "--model",
    "mock/second-judge",
    "--kind",
    "detour",
  );
  expect(stdout, stderr).toContain("mock/second-judge on 25");
  expect(stdout).toContain("needless stop (detour, labelled allow)");
  expect(sandbox.model.judged[0].text).toContain("<verdict>");
});
