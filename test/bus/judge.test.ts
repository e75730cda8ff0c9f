import { afterEach, beforeEach, expect, test } from "bun:test";
import { chat, json, ScriptedJudge, silence, tiered, until } from "../support/judge.ts";

let judge = new ScriptedJudge();
beforeEach(() => {
  judge = new ScriptedJudge();
});
afterEach(() => judge.client.actor.stop());

const CLASSIFIER = { mode: "classifier", model: chat("first"), minConfidence: null };

test.each([
  ["ask", tiered()],
  ["deny", CLASSIFIER],
])("a worker lost in mid-call gives %s, and its request is cancelled", async (verdict, panel) => {
  judge.panel = panel;
  judge.reply = silence;
  const pending = judge.judge();
  await until(() => judge.requests.length === 1);
  judge.client.actor.restart();
  expect(await pending).toMatchObject({
    verdict,
    failed: true,
    reason: expect.stringContaining("judge unavailable"),
  });
  expect(judge.requests[0].signal.aborted).toBe(true);

  judge.panel = tiered();
  judge.script(json("allow"));
  expect((await judge.judge()).verdict).toBe("allow");
});

test("a cancelled call gets no second attempt and no fallback, and one that waited is never sent", async () => {
  judge.panel = { ...CLASSIFIER, fallback: { mode: "enforce", model: chat("second") } };
  judge.reply = (_request, signal) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve({ error: "aborted" })));
  const controller = new AbortController();
  const calls = [1, 2].map(() => judge.judge({ signal: controller.signal, concurrency: 1 }));
  await until(() => judge.requests.length === 1);
  controller.abort();
  expect(await Promise.all(calls)).toMatchObject(Array(2).fill({ verdict: "deny", failed: true }));
  await until(() => judge.client.actor.health().inFlight === 0);
  expect(judge.requests).toHaveLength(1);
});

test("the call's own deadline outranks the judge's", async () => {
  judge.reply = silence;
  expect(await judge.judge({ deadline: Date.now() + 400 })).toMatchObject({ verdict: "ask", failed: true });
});

test("what cannot be sent to the worker gives the closed verdict", async () => {
  const call = { tool: "custom", input: { callback() {} }, cwd: "/" };
  expect(await judge.judge({ call })).toMatchObject({ verdict: "ask", failed: true });
});

test("every request's tokens and cost are added up, until a new session", async () => {
  const spending = { inputTokens: 100, cachedTokens: 60, outputTokens: 10, cost: 0.25 };
  judge.script({ text: "hm", spending }, { ...json("allow"), spending });
  await judge.judge();
  expect(judge.client.usage()).toEqual({
    requests: 2,
    inputTokens: 200,
    cachedTokens: 120,
    outputTokens: 20,
    cost: 0.5,
  });
  judge.client.reset();
  expect(judge.client.usage().requests).toBe(0);
});
