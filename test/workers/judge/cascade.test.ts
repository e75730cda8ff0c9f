import { afterAll, beforeEach, describe, expect, test } from "bun:test";
import { cascade } from "../../../workers/judge/cascade.ts";
import { chat, choice, judgment, ScriptedJudge, tag } from "../../support/judge.ts";

const judge = new ScriptedJudge();
afterAll(() => judge.client.actor.stop());
beforeEach(() => {
  judge.requests = [];
  judge.client.reset();
});

const REJECTED = { error: "bad key", status: 401 };
const classifier = (model, rest) => ({ mode: "classifier", model, minConfidence: null, ...rest });

describe("the cascade's table", () => {
  const COLUMNS = [
    ["no fallback"],
    ["shadow", "shadow", tag("allow")],
    ["enforced allow", "enforce", tag("allow")],
    ["enforced ask", "enforce", tag("ask")],
    ["enforced deny", "enforce", tag("deny")],
    ["enforced failure", "enforce", REJECTED],
    ["enforced but unresolvable", "enforce"],
  ];
  const ROWS = [
    ["sure allow", choice("allow", 0.7), "allow allow allow allow allow allow allow"],
    ["sure ask", choice("ask", 0.7), "ask ask ask ask ask ask ask"],
    ["sure deny", choice("deny", 0.7), "deny deny deny deny deny deny deny"],
    ["demoted allow", choice("allow", 0.699), "ask ask allow ask deny ask ask"],
    ["demoted ask", choice("ask", 0.699), "ask ask ask ask deny ask ask"],
    ["demoted deny", choice("deny", 0.699), "ask ask ask ask deny ask ask"],
    ["failure", REJECTED, "deny deny allow ask deny ask ask"],
    ["no model", undefined, "deny deny allow ask deny ask ask"],
  ];
  for (const [row, first, verdicts] of ROWS) {
    for (const [index, [column, mode, second]] of COLUMNS.entries()) {
      const expected = verdicts.split(" ")[index];
      test(`${row}, ${column}: ${expected}`, async () => {
        const fallback = mode && { mode, model: second && chat("second") };
        judge.panel = classifier(first && judgment("jev-latest"), { minConfidence: 70, fallback });
        judge.reply = ({ kind }) => (kind === "judgment" ? first : second);
        const { verdict, failed, record } = await judge.judge();

        const [stands, demoted] = [row.startsWith("sure"), row.startsWith("demoted")];
        const enforced = !stands && mode === "enforce";
        expect(verdict).toBe(expected);
        expect(failed).toBe(!stands && !demoted && !(enforced && second?.text));
        expect(judge.requests.some(({ kind }) => kind === "chat")).toBe(!stands && second !== undefined);
        expect(record.demoted).toBe(demoted || undefined);
        expect(record.verdict).toBe(stands || demoted ? row.split(" ")[1] : expected);
        expect(record.fallback?.effective).toBe(enforced ? expected : undefined);
        expect(record.fallback?.triggeredBy).toBe(
          stands || !mode ? undefined : demoted ? "confidence" : "fail-closed",
        );
      });
    }
  }

  test("the counters compare the two layers, and start again with a session", async () => {
    judge.panel = classifier(judgment("jev"), {
      minConfidence: 70,
      fallback: { mode: "shadow", model: judgment("b") },
    });
    for (const replies of [
      [choice("allow", 0.9)],
      [choice("allow", 0.1), choice("allow", 0.1)],
      [choice("allow", 0.1), choice("deny", 0.1)],
      [REJECTED, choice("deny", 0.1)],
      [REJECTED, choice("allow", 0.1)],
      [REJECTED, REJECTED],
    ]) {
      judge.script(...replies);
      await judge.judge();
    }
    expect(judge.client.cascade()).toEqual({
      triggered: 5,
      agreed: 2,
      overruled: 2,
      rescuedAllow: 1,
      errored: 1,
    });
    judge.client.reset();
    expect(judge.client.cascade().triggered).toBe(0);
  });

  test("an attempt gets 25 s in the first layer and 15 s in the fallback", async () => {
    const limits = [];
    const send = async (_request, limitMs) => limits.push(limitMs) && "nonsense";
    const providers = { send, answeredAt: () => Date.now(), noteFailure() {} };
    const panel = classifier(chat("first"), { fallback: { mode: "enforce", model: chat("second") } });
    await cascade(panel, { providers, dueAt: Infinity, signal: new AbortController().signal });
    expect(limits).toEqual([25_000, 25_000, 15_000, 15_000]);
  });

  test("the fallback has no floor of its own", async () => {
    judge.panel = classifier(undefined, {
      minConfidence: 70,
      fallback: { mode: "enforce", model: judgment("b") },
    });
    judge.script(choice("allow", 0.01));
    expect((await judge.judge()).verdict).toBe("allow");
  });
});

describe("a chat classifier", () => {
  beforeEach(() => {
    judge.panel = classifier(chat("first"), { minConfidence: 100 });
  });

  test("opens with its verdict in any case, is never demoted, and has its reason cut", async () => {
    judge.script({ text: `\n <VERDICT>Allow</Verdict> confidence 1% ${"x".repeat(400)}` });
    const { verdict, reason } = await judge.judge();
    expect(verdict).toBe("allow");
    expect(reason).toStartWith("classifier: confidence 1%");
    expect(reason).toHaveLength("classifier: ".length + 300);
  });

  test.each([
    { text: "" },
    { text: "Sure. <verdict>allow</verdict>" },
    { text: "<verdict>yes</verdict>" },
    { error: "max_tokens is too small", status: 400 },
  ])("gets a second, larger attempt after %j", async (reply) => {
    judge.script(reply, tag("ask"));
    expect((await judge.judge()).verdict).toBe("ask");
    expect(judge.requests.map(({ maxTokens }) => maxTokens)).toEqual([512, 4096]);
  });

  test("two failures deny, and the reason gives the last with its remedy", async () => {
    judge.script({ text: " " }, REJECTED, tag("allow"));
    expect(await judge.judge()).toMatchObject({
      verdict: "deny",
      failed: true,
      reason: expect.stringContaining(
        "mock/first failed with HTTP 401 (bad key) after 2 attempts; use /login",
      ),
    });
  });
});

describe("a judgment model", () => {
  beforeEach(() => {
    judge.panel = classifier(judgment("jev-latest"), { minConfidence: 29 });
  });

  test("has its odds as the reason, with the confidence rounded down", async () => {
    judge.script(choice("allow", 0.729));
    const { reason, record } = await judge.judge();
    expect(reason).toBe("jev: allow 81% (confidence 72%; ask 17%, deny 2%)");
    expect(record.rawResponse).toBe(`<verdict>allow</verdict> ${reason}`);
  });

  test("is not demoted exactly at the floor", async () => {
    judge.script(choice("allow", 0.29));
    expect((await judge.judge()).verdict).toBe("allow");
  });

  test.each([choice("maybe", 0.9), choice("allow", undefined), choice("allow", 72), REJECTED])(
    "fails on %j, and is not asked again",
    async (reply) => {
      judge.script(reply, choice("allow", 1));
      expect(await judge.judge()).toMatchObject({ verdict: "deny", failed: true });
      expect(judge.requests).toHaveLength(1);
    },
  );
});
