import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { json, ScriptedJudge, silence, tiered, until } from "../../support/judge.ts";

let judge = new ScriptedJudge();
beforeEach(async () => {
  judge = await new ScriptedJudge().started();
});
afterEach(() => judge.client.actor.stop());

const CLOSED = { verdict: "ask", failed: true, reason: expect.stringMatching(/^judge unavailable: /) };

describe("Tier 2", () => {
  test.each(["allow", "ask", "deny"])("%s is returned as the model gave it", async (verdict) => {
    judge.script({ text: `\`\`\`json\n${json(verdict, "y".repeat(400)).text}\n\`\`\`\n` });
    const reason = "y".repeat(300);
    expect(await judge.judge()).toMatchObject({
      verdict,
      reason,
      failed: false,
      record: { verdict, model: "mock/judge", tier2: { role: "adjudicator", verdict, reason, error: null } },
    });
    expect(judge.requests).toMatchObject([{ maxTokens: 4096 }]);
  });

  test.each([
    "",
    `Sure: ${json("allow").text}`,
    `${json("deny").text}\n${json("allow").text}`,
    '{"verdict":"allow"}',
    `[${json("allow").text}]`,
  ])("the reply %j is asked", async (text) => {
    judge.script({ text });
    expect(await judge.judge()).toMatchObject({
      ...CLOSED,
      record: { rawResponse: text, tier2: { verdict: null } },
    });
    expect(judge.requests).toHaveLength(3);
  });

  test.each(["Allow", "ALLOW"])("%s is allow", async (verdict) => {
    judge.script(json(verdict));
    expect(await judge.judge()).toMatchObject({ verdict: "allow", failed: false });
  });

  test("no model is asked", async () => {
    judge.panel = { ...tiered(), model: undefined };
    expect(await judge.judge()).toMatchObject({ ...CLOSED, record: { model: null } });
  });

  test("network errors, overload and nonsense are retried", async () => {
    judge.script(
      { error: "connection reset" },
      { error: "busy", status: 503 },
      { text: "hm" },
      json("allow"),
    );
    expect((await judge.judge()).verdict).toBe("allow");
  });

  test("a network error that lasts until the deadline is asked", async () => {
    judge.panel = tiered(500);
    judge.script({ error: "connection reset" });
    expect(await judge.judge()).toMatchObject(CLOSED);
  });

  test("a short Retry-After is waited for", async () => {
    const sentAt = [];
    judge.reply = () =>
      sentAt.push(Date.now()) > 1 ? json("allow") : { error: "", status: 429, retryAfterMs: 900 };
    expect((await judge.judge()).verdict).toBe("allow");
    expect(sentAt[1] - sentAt[0]).toBeGreaterThan(850);
  });

  test("a bad key is not retried", async () => {
    judge.script({ error: "bad key", status: 401 }, json("allow"));
    expect(await judge.judge()).toMatchObject({
      ...CLOSED,
      record: {
        tier2: { error: "mock/judge failed with HTTP 401 (bad key); use /login, or check the API key" },
      },
    });
  });

  test("the deadline holds when the provider ignores cancellation, and its place is freed", async () => {
    judge.panel = tiered(400);
    judge.reply = silence;
    expect(await judge.judge({ concurrency: 1 })).toMatchObject(CLOSED);
    expect(judge.requests[0].signal.aborted).toBe(true);
    judge.panel = tiered();
    judge.script(json("allow"));
    expect((await judge.judge({ concurrency: 1 })).verdict).toBe("allow");
  });
});

describe("concurrency", () => {
  test("judgeConcurrency requests are in flight, and no more", async () => {
    const gate = Promise.withResolvers();
    judge.reply = () => gate.promise;
    const calls = Array.from({ length: 40 }, () => judge.judge());
    await until(() => judge.requests.length >= 32);
    await Bun.sleep(50);
    expect(judge.requests).toHaveLength(32);
    gate.resolve(json("allow"));
    expect((await Promise.all(calls)).map(({ verdict }) => verdict)).toEqual(Array(40).fill("allow"));
  });

  test("a burst of rate limits halves it once, and answers restore it", async () => {
    const gate = Promise.withResolvers();
    judge.reply = () => gate.promise;
    const calls = Array.from({ length: 8 }, () => judge.judge({ concurrency: 8 }));
    await until(() => judge.requests.length === 8);
    gate.resolve({ ...json("allow"), rateLimited: true });
    await Promise.all(calls);
    expect(judge.client.condition().throttledTo).toBe(4);
    judge.script(json("allow"));
    for (let count = 0; count < 4; count++) await judge.judge({ concurrency: 8 });
    expect(judge.client.condition().throttledTo).toBeNull();
  });
});

describe("the outage breaker", () => {
  test("stops the waiting after three failed calls, for that model alone, until a probe succeeds", async () => {
    judge.panel = tiered(400);
    judge.reply = silence;
    await Promise.all([judge.judge(), judge.judge(), judge.judge()]);
    await until(() => judge.client.condition().failing[0]?.isDown);

    judge.panel = tiered();
    expect(await judge.judge({ command: "make spared" })).toMatchObject(CLOSED);
    expect(judge.requests.filter(({ transcript }) => transcript.includes("spared"))).toEqual([]);

    judge.script(json("allow"));
    judge.panel = tiered(20_000, "other");
    expect((await judge.judge()).verdict).toBe("allow");
    expect(judge.client.condition().failing).toEqual([]);
    judge.panel = tiered();
    while ((await judge.judge()).failed) await Bun.sleep(20);
    expect(judge.client.condition().failing).toEqual([]);
  });

  test("stays closed while the model answers other calls", async () => {
    judge.panel = tiered(1000);
    judge.reply = ({ transcript }) =>
      transcript.includes("stuck") ? silence() : Bun.sleep(5).then(() => json("allow"));
    await Promise.all(["stuck", "stuck", "stuck", "fine"].map((command) => judge.judge({ command })));
    expect((await judge.judge()).verdict).toBe("allow");
  });
});
