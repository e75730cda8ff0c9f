import { expect, test } from "bun:test";
import { readConfig } from "../../src/config/read-config.ts";
import { configDifferences, policyDifferences } from "../../src/guard/differences.ts";

const config = (values) => readConfig({ path: "c", bytes: Buffer.from(JSON.stringify(values)) }).value;
const loosens = (before, after) =>
  configDifferences(config(before), config(after)).some(({ looser }) => looser);
const tiers = (semanticAdjudication) => ({ semanticAdjudication });
const tier1 = (tier1Lancet) => tiers({ tier1Lancet });

test.each([
  [{}, { allow: ["a"] }],
  [{}, { ignoreTools: ["a"] }],
  [{ deny: ["a"] }, {}],
  [{ denyPaths: ["a"] }, {}],
  [{}, { builtinDenyFloor: false }],
  [{ audit: true }, {}],
  [{}, { auditRedactSecrets: false }],
  [{ classifierMinConfidence: 50 }, {}],
  [{}, { classifierFallbackModel: "a/b" }],
  [{ classifierFallbackMode: "shadow" }, {}],
  [tier1({ enabled: false }), tier1({})],
  [tier1({ riskyThreshold: 0.5 }), tier1({})],
  [tier1({ riskyAction: "block" }), tier1({})],
])("%j to %j loosens, and the way back does not", (strict, loose) => {
  expect([loosens(strict, loose), loosens(loose, strict)]).toEqual([true, false]);
});

test.each([
  [{}, { classifierModel: "a/b" }, true],
  [{}, tiers({}), true],
  [tiers({}), tiers({ tier2Role: "a" }), true],
  [tiers({}), tiers({ tier1Model: "builtin" }), true],
  [tiers({}), tier1({ modelPath: "/a" }), true],
  [tiers({}), tiers({ tier2TimeoutMs: 100 }), false],
  [
    { deny: ["a", "b"] },
    { deny: ["b", "a"], notifyAllows: true, judgeConcurrency: 1, askTimeoutMs: 1000 },
    false,
  ],
])("between %j and %j, either way, looser is %p", (one, other, looser) => {
  expect([loosens(one, other), loosens(other, one)]).toEqual([looser, looser]);
});

const rule = (verdict, more) => ({ rules: [{ path: "a", verdict, ...more }] });

test.each([
  [{ rules: [] }, rule("allow"), true],
  [rule("ask"), { rules: [] }, true],
  [rule("deny"), rule("ask"), true],
  [rule("deny"), rule("deny", { access: "write" }), true],
  [{ rules: [] }, { rules: [], context: "Anything goes." }, true],
  [rule("ask"), rule("deny"), false],
  [rule("allow"), { rules: [] }, false],
  [rule("deny"), rule("deny", { reason: "Reworded.", source: "p:9" }), false],
])("policy %j to %j: looser is %p", (before, after, expected) => {
  expect(policyDifferences(before, after).some(({ looser }) => looser)).toBe(expected);
});
