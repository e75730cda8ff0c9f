import { afterEach, expect, setDefaultTimeout, test } from "bun:test";
import { readdirSync } from "node:fs";
import { logDecision } from "../../src/bus/audit.ts";
import { auditRecords, scratchStores } from "../support/store.ts";

setDefaultTimeout(60_000);
const { open, cleanUp } = scratchStores();
afterEach(cleanUp);

const ruling = (verdict, stage, origin, more = {}) => ({
  verdict,
  stage,
  origin,
  reason: `${stage} says so`,
  ...more,
});
const exchange = (verdict, more = {}) => ({
  record: {
    model: "p/m",
    thinking: "low",
    transcript: "sent",
    rawResponse: "got",
    verdict,
    reason: "first",
    ...more,
  },
});
const triage = {
  model: "builtin",
  band: "risky",
  pRisky: 0.987654,
  riskLogit: 4,
  reason: "r",
  durationMs: 2,
};
const floorAsk = ruling("ask", "floor", "rule");
const judgeAsk = ruling("ask", "judge", "classifier");

function decision(parts, input = { command: "npm test" }) {
  const request = { call: { tool: "bash", input, cwd: "/project" }, toolCallId: "call-1", agent: "Main" };
  return { id: "id-1", request, final: ruling("deny", "human", "user-declined"), durationMs: 5, ...parts };
}

async function logged(decisions, config = {}) {
  const { store, agentDir } = open();
  for (const one of decisions) {
    logDecision(store, one, "session", { audit: true, auditRedactSecrets: true, ...config });
  }
  await store.flush(30_000);
  return Object.assign(auditRecords(agentDir), { agentDir });
}

test("a Tier 1 decision has every field", async () => {
  const [record] = await logged([
    decision({ final: ruling("allow", "triage", "classifier"), assessment: { triage } }),
  ]);
  expect(record).toEqual({
    id: "id-1",
    ts: expect.stringMatching(/^\d{4}-.*Z$/),
    sessionId: "session",
    agent: "Main",
    cwd: "/project",
    stage: "triage",
    tool: "bash",
    input: { command: "npm test" },
    actionLine: '{"tool":"bash","input":{"command":"npm test"}}',
    toolCallId: "call-1",
    model: "builtin",
    thinking: null,
    transcript: "",
    rawResponse: "",
    verdict: "allow",
    reason: "triage says so",
    source: "model",
    degraded: false,
    tier1: { band: "risky", pRisky: 0.9877, riskLogit: 4, reason: "r", durationMs: 2 },
  });
});

test.each([
  [
    "a declined ask",
    { asked: floorAsk, answer: { kind: "declined", at: 0 } },
    {
      stage: "floor",
      verdict: "ask",
      source: "rule",
      model: null,
      degraded: false,
      userAnswer: "declined",
      answeredAt: "1970-01-01T00:00:00.000Z",
    },
  ],
  [
    "an ask that a grant covered",
    { asked: judgeAsk, answer: { kind: "granted", at: 0 } },
    { userAnswer: "allowed" },
  ],
  ...[
    ["floor", "rule"],
    ["user-rule", "rule"],
    ["self-protection", "rule"],
    ["self-protection", "tamper"],
  ].map(([stage, origin]) => [
    `a denial at ${stage} by ${origin}`,
    { final: ruling("deny", stage, origin) },
    { stage, verdict: "deny", reason: `${stage} says so`, source: "rule", degraded: false },
  ]),
  ["a headless ask", { asked: judgeAsk, judgement: exchange("ask") }, { verdict: "deny", degraded: true }],
  [
    "a protected path",
    { asked: ruling("ask", "protected-path", "protected-path", { protectedPath: "/p" }) },
    { source: "protected-path", detail: "/p" },
  ],
  [
    "a demoted allow, by its first layer",
    {
      asked: judgeAsk,
      answer: { kind: "allowed", at: 0 },
      judgement: exchange("allow", { demoted: true, fallback: { mode: "shadow" } }),
    },
    {
      verdict: "allow",
      reason: "first",
      demoted: true,
      fallback: { mode: "shadow" },
      model: "p/m",
      thinking: "low",
      transcript: "sent",
      rawResponse: "got",
    },
  ],
  [
    "a Tier 2 deny, as the ask that it became",
    {
      asked: judgeAsk,
      answer: { kind: "allowed", at: 0 },
      judgement: exchange("deny", { tier2: { verdict: "deny" } }),
    },
    { verdict: "ask", tier2: { verdict: "deny" } },
  ],
  [
    "a judge's failure",
    { final: ruling("deny", "judge", "fail-closed"), judgement: exchange("deny") },
    { verdict: "deny", source: "fail-closed", degraded: false },
  ],
])("records %s", async (_name, parts, expected) => {
  expect([...(await logged([decision(parts)]))]).toMatchObject([expected]);
});

test("an ask that nobody answered has no answer", async () => {
  const [record] = await logged([
    decision({ asked: floorAsk, answer: { kind: "unanswered", why: "error" } }),
  ]);
  expect(record).toMatchObject({ verdict: "ask", degraded: false });
  for (const field of ["userAnswer", "answeredAt", "detail", "demoted"])
    expect(record).not.toHaveProperty(field);
});

test("nothing reaches the disk without audit, or for a rule's allow", async () => {
  const off = await logged([decision({ asked: floorAsk })], { audit: false });
  const ruled = await logged([decision({ final: ruling("allow", "user-rule", "rule") })]);
  expect([readdirSync(off.agentDir), readdirSync(ruled.agentDir)]).toEqual([[], []]);
});

test("secrets are redacted at any depth of the stored copy, unless that is switched off", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const input = { command: `gh auth login --with ${token}`, nested: [{ deep: token }] };
  const secretive = decision({ asked: judgeAsk, judgement: exchange("ask", { rawResponse: token }) }, input);
  const [redacted] = await logged([secretive]);
  expect(JSON.stringify(redacted)).not.toContain(token.slice(4, 14));
  expect(redacted.rawResponse).toBe(`<redacted:gh#${Bun.SHA256.hash(token, "hex").slice(0, 8)}>`);
  expect((await logged([secretive], { auditRedactSecrets: false }))[0].input).toEqual(input);
  expect(input.nested[0].deep).toBe(token);
});

test("an input that cannot be stored is blanked, and the record is kept", async () => {
  const circular = {};
  circular.self = circular;
  expect((await logged([decision({ asked: floorAsk }, circular)]))[0]).toMatchObject({
    id: "id-1",
    input: "",
  });
});

test("an input nested too deeply to store holds up no later record", async () => {
  const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);
  const depths = [1000, 3000, 6000, 10_000, 20_000, 40_000, 100_000];
  const decisions = depths.map((depth) => decision({ id: `id-${depth}`, asked: floorAsk }, nested(depth)));
  for (const auditRedactSecrets of [true, false]) {
    expect(await logged(decisions, { auditRedactSecrets })).toHaveLength(depths.length);
  }
});
