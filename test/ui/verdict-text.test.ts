import { expect, test } from "bun:test";
import { fromAnswer, fromJudgement } from "../../src/gate/rulings.ts";
import { blockedText, noticeOf } from "../../src/ui/verdict-text.ts";

const request = {
  call: { tool: "bash", input: { command: "deploy" } },
  agent: "api",
  signal: new AbortController().signal,
};
const decisionOf = (outcome) => ({ request, assessment: { action: {} }, durationMs: 1, ...outcome });
const answered = (asked, answer) => decisionOf({ asked, answer, final: fromAnswer(answer, asked) });
const noticeText = (decision) => noticeOf(decision, {})?.message;
const judged = (judgement) => fromJudgement(judgement, { config: { semanticAdjudication: {} } });

const risky = { verdict: "ask", stage: "floor", origin: "rule", reason: "it is risky", advice: "Go slowly." };
const outage = judged({ verdict: "ask", reason: "judge unavailable: no answer", failed: true });

test("a refusal and the reason for asking each have a line", () => {
  expect(
    blockedText(answered(risky, { kind: "declined" }))
      .split("\n")
      .slice(1, -1),
  ).toEqual(["Reason: the user declined it", "Why they were asked: it is risky", "Go slowly."]);
});

test("the user's own words replace the gate's advice", () => {
  const text = blockedText(answered(risky, { kind: "declined", note: "use staging" }));
  expect(text).toContain("and said: use staging");
  expect(text).not.toContain("Go slowly.");
});

test("an agent is told either another way, or to try none", () => {
  const plain = { ...risky, advice: undefined };
  const isToldToTryNone = (decision) => blockedText(decision).includes("do not try to get around");
  const shownAWay = [
    decisionOf({ final: risky }),
    decisionOf({ final: outage }),
    decisionOf({ final: { ...plain, hasUsersReason: true } }),
    answered(plain, { kind: "declined", note: "use staging" }),
  ];
  expect(shownAWay.filter(isToldToTryNone)).toEqual([]);
  expect([decisionOf({ final: plain }), answered(plain, { kind: "declined" })].every(isToldToTryNone)).toBe(
    true,
  );
});

test("an outage is no refusal, unless the user refused", () => {
  const headless = decisionOf({ asked: outage, final: { ...outage, verdict: "deny" } });
  expect(blockedText(headless)).toContain("This is not a refusal");
  expect(blockedText(answered(outage, { kind: "declined" }))).not.toMatch(/not a refusal|tried again/);
});

test("an ask says when the judge would deny, and otherwise gives its plain reason", () => {
  expect(["deny", "ask"].map((verdict) => judged({ verdict, reason: "No." }).reason)).toEqual([
    "the judge would deny it: No.",
    "No.",
  ]);
});

test("a notice says what was blocked, why, and what the person can do", () => {
  expect(noticeText(decisionOf({ final: { ...risky, verdict: "deny" } })).split("\n")).toEqual([
    "blocked api's call: bash deploy",
    "  it is risky",
    "  A built-in rule forbids this. If you want it done, do it yourself.",
  ]);
  expect(noticeText(answered(risky, { kind: "unanswered", why: "time ran out" }))).toEndWith("to retry.");
  expect(noticeText(answered(risky, { kind: "declined" }))).toBeUndefined();
});
