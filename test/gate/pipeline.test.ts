// What the pipeline makes of each answer that its parts can give. The parts themselves have tests of their own.
import { expect, test } from "bun:test";
import { objection } from "../../src/effects/objections.ts";
import { decide } from "../../src/gate/pipeline.ts";
import { scratch } from "../support/gate.ts";

async function run(
  command,
  { band = "review", model = "builtin", judged = "ask", answer, config, ...overrides } = {},
) {
  const { cwd, workspace, configuration } = scratch({ config });
  const asks = [];
  const person = { ask: async (ask) => asks.push(ask) && answer };
  const parts = {
    workspace,
    settings: (directory) => configuration.settings(directory),
    guard: { check: async () => undefined },
    copies: { keep: async () => undefined, keptFor: () => [] },
    reviews: { open() {}, find: async () => [], begin: async () => {} },
    grants: { covering: () => undefined },
    triage: { score: async () => ({ model, band, reason: "scored" }) },
    judge: { judge: async () => ({ verdict: judged, reason: "judged", failed: false }) },
    person: () => answer && person,
    ...overrides,
  };
  const request = {
    call: { tool: "bash", input: { command }, cwd },
    agent: "Main",
    deadline: Date.now() + 60_000,
  };
  const decision = await decide(request, parts);
  return { ...decision, asks, outcome: `${decision.final.verdict} ${decision.final.stage}` };
}

const tiers = (riskyAction) => ({
  semanticAdjudication: { tier1Model: "builtin", tier1Lancet: { riskyAction } },
});
const allowed = { kind: "allowed", at: 0 };

test.each([
  ["ls", { band: "not_flagged" }, "allow triage"],
  ["git push", { band: "not_flagged", judged: "allow" }, "allow judge"],
  ["frob status", { band: "not_flagged" }, "allow triage"],
  ["frob status", { band: "not_flagged", model: "lancet-nano" }, "deny judge"],
  ["ls", { band: "risky", judged: "allow" }, "deny triage"],
  ["ls", { band: "risky", answer: allowed }, "allow human"],
  ["ls", { band: "risky", answer: allowed, config: tiers("block") }, "deny triage"],
  ["ls", { judged: "deny", answer: allowed }, "allow human"],
  ["ls", { judged: "deny", answer: allowed, config: { semanticAdjudication: null } }, "deny judge"],
  ["ls", { answer: { kind: "declined", at: 0 } }, "deny human"],
  ["ls", { answer: { kind: "unanswered", why: "nobody answered" } }, "deny human"],
  [
    "rm -rf /opt",
    { band: "not_flagged", judged: "allow", answer: allowed, grants: { covering: () => "granted" } },
    "deny floor",
  ],
  ["git push", { grants: { covering: () => "granted" } }, "allow grant"],
])("%s with %j: %s", async (command, options, outcome) => {
  expect((await run(command, options)).outcome).toBe(outcome);
});

test("an exception in any part is a deny that names it", async () => {
  const fail = () => {
    throw new Error("broken part");
  };
  for (const part of [
    { guard: { check: fail } },
    { settings: fail },
    { triage: { score: fail } },
    { judge: { judge: fail } },
    { person: fail },
  ]) {
    const { final } = await run("ls", part);
    expect(final).toMatchObject({
      verdict: "deny",
      origin: "fail-closed",
      reason: expect.stringContaining("broken part"),
    });
  }
});

test("a rule's ask offers no grant, and what was not understood no lasting one", async () => {
  const offered = async (command) => (await run(command, { answer: allowed })).asks[0].grantable;
  expect([await offered("sudo ls"), await offered("$X"), await offered("git push")]).toEqual([
    "never",
    "session",
    "always",
  ]);
});

test("a call whose files cannot be kept is for the judge, and the dialog says why and offers no grant", async () => {
  const copies = { keep: async () => objection("cannot-be-undone") };
  const local = { copies, band: "not_flagged", config: { allow: ["^touch"] } };
  expect((await run("touch a", { ...local, judged: "allow" })).outcome).toBe("allow judge");
  const { asks } = await run("mkdir a", { ...local, answer: allowed });
  expect(asks).toMatchObject([
    { grantable: "never", irreversible: expect.stringContaining("cannot be undone") },
  ]);
});

test.each([
  ["rm -rf /", {}, 0],
  ["touch a", { band: "not_flagged" }, 1],
  ["touch a", { answer: allowed }, 2],
])("copies for %s are kept before a local allow, and again after a wait", async (command, options, times) => {
  let kept = 0;
  await run(command, { ...options, copies: { keep: async () => void kept++, keptFor: () => [] } });
  expect(kept).toBe(times);
});

test("a call that may rewrite a restricted file passes by no grant, and the dialog offers none", async () => {
  const { outcome, asks } = await run("go mod tidy", {
    config: { denyPaths: ["go.sum"] },
    grants: { covering: () => "granted" },
    answer: allowed,
  });
  expect([outcome, asks[0].grantable]).toEqual(["allow human", "never"]);
});
