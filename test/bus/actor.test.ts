import { afterAll, afterEach, describe, expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import * as fc from "fast-check";
import { workerFaults } from "../../scripts/harness/worker-faults.ts";
import { Latencies } from "../../shared/bus/health.ts";
import { Actor } from "../../src/bus/actor.ts";
import { eventually } from "../support/store.ts";

setDefaultTimeout(60_000);
const faults = workerFaults();
const actors = [];
afterEach(() => actors.splice(0).map((actor) => actor.stop()));
afterAll(faults.restore);

const soon = (ms = 30_000) => Date.now() + ms;
const outcome = (promise) => promise.catch((error) => error.message);

function newActor(options = {}) {
  const entry = new URL("./fixtures/worker.ts", import.meta.url);
  actors.push(new Actor({ name: "test", entry, patienceMs: 30_000, ...options }));
  return actors.at(-1);
}

async function runningActor(options) {
  const actor = newActor(options);
  actor.warm();
  await eventually(() => actor.state === "up");
  return actor;
}

describe("calls", () => {
  test("start the worker, and show in its health", async () => {
    const actor = newActor();
    expect(actor.health()).toMatchObject({ state: "idle", p50Ms: null });
    const answer = actor.call("echo", { a: [1] }, soon());
    expect(actor.health()).toMatchObject({ state: "starting", queued: 1, inFlight: 0 });
    expect(await answer).toEqual({ a: [1] });
    expect(actor.health()).toMatchObject({ state: "up", queued: 0, restarts: 0, lastError: null });
    expect(actor.health().p99Ms).toBeGreaterThan(0);
  });

  test("reject with the method's error, or for an input that cannot be sent, and the worker lives on", async () => {
    const actor = await runningActor();
    expect(await outcome(actor.call("fail", "no luck", soon()))).toBe("no luck");
    expect(await outcome(actor.call("echo", () => {}, soon()))).toContain("clone");
    expect(await actor.call("echo", 1, Number.POSITIVE_INFINITY)).toBe(1);
    expect(actor.health()).toMatchObject({ state: "up", restarts: 0, inFlight: 0 });
  });

  test("can call back to the main thread", async () => {
    const actor = newActor({ callbacks: { double: async (number) => number * 2 } });
    expect(await Promise.all([1, 2, 3].map((n) => actor.call("askBack", n, soon())))).toEqual([2, 4, 6]);
  });

  test("that expire in the queue never start", async () => {
    const actor = await runningActor({ concurrency: 1 });
    const first = actor.call("wait", { name: "first", ms: 200 }, soon());
    const late = outcome(actor.call("wait", { name: "late", ms: 0 }, soon(20)));
    const last = actor.call("wait", { name: "last", ms: 0 }, soon());
    expect(await Promise.all([first, late, last])).toEqual([
      "first",
      "the test worker did not answer in time",
      "last",
    ]);
    expect(await actor.call("started", undefined, soon())).toEqual(["first", "last"]);
    expect(actor.health().missedDeadlines).toBe(1);
  });

  test("that expire behind a blocked thread never start", async () => {
    const actor = await runningActor();
    const blocked = actor.call("block", 200, soon());
    expect(await outcome(actor.call("wait", { name: "late", ms: 0 }, soon(20)))).toContain("in time");
    await blocked;
    expect(await actor.call("started", undefined, soon())).toEqual([]);
  });

  test("past the queue's limit are refused", async () => {
    const actor = await runningActor({ concurrency: 1, queueLimit: 2 });
    const answers = [1, 2, 3, 4].map((n) => outcome(actor.call("echo", n, soon())));
    expect(await Promise.all(answers)).toEqual([1, 2, 3, "the test worker has too much work"]);
  });
});

describe("supervision", () => {
  test.each(["exit", "rejection", "throw", "kill"])(
    "a death by %s rejects every call and restarts",
    async (how) => {
      const actor = await runningActor({ concurrency: 1 });
      const states = [];
      actor.onChange(() => JSON.parse("a listener's own fault"));
      actor.onChange((state) => states.push(state));
      const calls = [actor.call("crash", how, soon()), actor.call("echo", 1, soon())].map(outcome);
      if (how === "kill") faults.kill("test");
      for (const message of await Promise.all(calls)) expect(message).toStartWith("the test worker died");
      await eventually(() => actor.state === "up");
      expect(states).toEqual(["down", "starting", "up"]);
      expect(await actor.call("echo", 2, soon())).toBe(2);
      expect(actor.health()).toMatchObject({ restarts: 1, missedDeadlines: 0 });
    },
  );

  test("the last error is one line that names the cause", async () => {
    const actor = newActor();
    await outcome(actor.call("crash", "rejection", soon()));
    expect(actor.health().lastError).toMatch(/^error: stray$/i);
  });

  test("a frozen worker is replaced, even after its only call has expired", async () => {
    const actor = await runningActor({ patienceMs: 1000 });
    const { restarts } = actor.health();
    faults.freeze("test");
    expect(await outcome(actor.call("echo", 1, soon(20)))).toContain("in time");
    await eventually(() => actor.health().restarts > restarts && actor.state === "up");
    expect(actor.health().lastError).toContain("no sign of life");
  });

  test("a slow answer, or a stall of the main thread, is no freeze", async () => {
    const actor = await runningActor({ patienceMs: 1000 });
    const answer = actor.call("wait", { name: "slow", ms: 2500 }, soon());
    Bun.sleepSync(1300);
    expect(await answer).toBe("slow");
  });

  test("a worker that cannot load is retried ever more slowly, and calls meanwhile fail at once", async () => {
    const actor = newActor({ entry: new URL("./fixtures/missing.ts", import.meta.url) });
    const times = [];
    actor.onChange(() => times.push(performance.now()));
    expect(await outcome(actor.call("echo", 1, soon()))).toContain("missing.ts");
    expect(await outcome(actor.call("echo", 1, soon()))).toContain("is down");
    await eventually(() => times.length >= 7);
    expect(times[6] - times[5]).toBeGreaterThan(390);
  });

  test("a worker is given none of omp's variables", async () => {
    expect(await newActor().call("variables", undefined, soon())).toEqual(["SystemRoot"]);
  });

  test("a stopped worker stays so until it is restarted", async () => {
    const actor = await runningActor();
    const pending = outcome(actor.call("crash", "never", soon()));
    actor.stop();
    expect(await pending).toContain("stopped");
    expect(await outcome(actor.call("echo", 1, soon()))).toContain("stopped");
    actor.restart();
    expect(await actor.call("echo", 1, soon())).toBe(1);
  });

  test("a worker prints nothing, and holds the process only while an answer is owed", async () => {
    const host = Bun.spawn([process.execPath, join(import.meta.dir, "fixtures/host.ts")], { stderr: "pipe" });
    expect(await Promise.all([host.stdout.text(), host.stderr.text(), host.exited])).toEqual([
      "answer\n",
      "",
      0,
    ]);
  });
});

test("a percentile is the least of the latest durations that covers that share of them", async () => {
  const durations = fc.array(fc.nat(), { minLength: 1, maxLength: 1500, size: "max" });
  const property = fc.property(durations, fc.constantFrom(50, 99), (all, percent) => {
    const latencies = new Latencies();
    for (const duration of all) latencies.add(duration);
    const latest = all.slice(-1024);
    const value = latencies.percentile(percent);
    expect(latest.filter((other) => other <= value).length * 100).toBeGreaterThanOrEqual(
      percent * latest.length,
    );
    expect(latest.filter((other) => other < value).length * 100).toBeLessThan(percent * latest.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
