// What no omp under test does is played by objects of the shapes that omp's source declares.
import { expect, test } from "bun:test";
import { raisePatience } from "../../src/host/handler-timeout.ts";
import { identify } from "../../src/host/omp.ts";

test("the context's own identity is used where omp gives one, and an unlisted agent is a subagent", () => {
  const omp = { agent: { AgentRegistry: { global: () => ({ list: () => [] }) } } };
  expect(identify(omp, { agent: { kind: "main", id: "Main", depth: 0 } })).toMatchObject({
    kind: "main",
    id: "Main",
  });
  expect(identify(omp, { sessionManager: {} })).toMatchObject({ kind: "sub", id: "unknown" });
});

test("the timeout is raised through the registry of settings, and the gate's own stays inside it", async () => {
  const settings = { value: 30_000 };
  const setting = {
    get: (scope) => scope.value,
    override: (scope, value) => Object.assign(scope, { value }),
  };
  const omp = { agent: { settings }, settingsRegistry: async () => ({ lookup: () => setting }) };
  const patience = await raisePatience(omp, omp.agent, true, expect.unreachable);
  expect(patience).toBeGreaterThan(86_400_000);
  expect(patience).toBeLessThan(settings.value);

  const raised = settings.value;
  await raisePatience(omp, omp.agent, false, expect.unreachable);
  expect(settings.value).toBe(raised);
});

test("where it cannot be raised, the gate stays inside omp's default and says so", async () => {
  const warnings = [];
  const omp = {
    agent: { settings: {} },
    settingsRegistry: () => Promise.reject(new Error("no such module")),
  };
  expect(await raisePatience(omp, omp.agent, true, (message) => warnings.push(message))).toBeLessThan(30_000);
  expect(warnings).toEqual([expect.stringContaining("extensionHandlers.toolCallTimeoutMs")]);
});
