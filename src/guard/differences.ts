// What changed between two versions of a file, and which of it could let more through.
import { NO_JUDGE } from "../config/defaults.ts";
import { describeRule, type Policy, rulesNotIn } from "../config/policy/read.ts";
import type { Config, Tiers } from "../config/settings.ts";

export interface Difference {
  /** The setting, with none of its values, so it is safe to show anywhere. */
  readonly key: string;
  /** It may hold a protected path. For the dialog only. */
  readonly detail: string;
  readonly looser: boolean;
}

type IsLooser<Value> = (before: Value, after: Value) => boolean;
/** Names every key, so that a new setting cannot be added without deciding this. */
type Loosening<Values> = { readonly [Key in keyof Values]-?: IsLooser<Values[Key]> };

const never = (): boolean => false;
/** There is no telling whether one model is stricter than another. */
const always = (): boolean => true;
const whenOff = (_: boolean, after: boolean): boolean => !after;

/** The change to each list that lets more through. */
const LISTS = { allow: "added", ignoreTools: "added", deny: "removed", denyPaths: "removed" } as const;

const CONFIG: Loosening<Omit<Config, keyof typeof LISTS | "semanticAdjudication">> = {
  builtinDenyFloor: whenOff,
  audit: whenOff,
  auditRedactSecrets: whenOff,
  hideSecrets: whenOff,
  classifierModel: always,
  classifierMinConfidence: (before, after) => (after ?? 0) < (before ?? 0),
  classifierFallbackModel: (_, after) => after !== null,
  classifierFallbackMode: (_, after) => after === "enforce",
  // An everyday key would have the user switch the gate off unawares.
  toggleShortcut: (_, after) => after !== null,
  notifyAllows: never,
  judgeConcurrency: never,
  askTimeoutMs: never,
  undo: (before, after) =>
    before !== null && (!after || after.days < before.days || after.megabytes < before.megabytes),
};

const TIERS: Loosening<Omit<Tiers, "tier1Lancet">> = {
  tier1Model: always,
  tier2Model: (_, after) => after !== NO_JUDGE,
  tier2Role: always,
  tier2TimeoutMs: never,
};

const TIER1: Loosening<Tiers["tier1Lancet"]> = {
  enabled: (_, after) => after,
  modelPath: always,
  riskyThreshold: (before, after) => after > before,
  riskyAction: (_, after) => after === "ask",
};

export function configDifferences(before: Config, after: Config): Difference[] {
  const lists = (Object.keys(LISTS) as (keyof typeof LISTS)[]).flatMap((key) => {
    const [had, has] = [new Set(before[key]), new Set(after[key])];
    const changes = { added: has.difference(had), removed: had.difference(has) };
    return Object.entries(changes).flatMap(([change, entries]) =>
      [...entries].map((entry) => ({
        key,
        detail: `${key}: ${change} ${JSON.stringify(entry)}`,
        looser: change === LISTS[key],
      })),
    );
  });
  const tiers = tierDifferences(before.semanticAdjudication, after.semanticAdjudication);
  return [...lists, ...compare(CONFIG, before, after), ...tiers];
}

function tierDifferences(before: Tiers | null, after: Tiers | null): Difference[] {
  if (before && after)
    return [...compare(TIERS, before, after), ...compare(TIER1, before.tier1Lancet, after.tier1Lancet)];
  if (before === after) return [];
  const detail = `semanticAdjudication: ${after ? `added ${JSON.stringify(after)}` : "removed"}`;
  return [{ key: "semanticAdjudication", detail, looser: true }];
}

function compare<Values>(
  table: Loosening<Values>,
  before: NoInfer<Values>,
  after: NoInfer<Values>,
): Difference[] {
  return (Object.keys(table) as (keyof Values & string)[])
    .filter((key) => !Bun.deepEquals(before[key], after[key]))
    .map((key) => ({
      key,
      detail: `${key}: ${JSON.stringify(before[key])} → ${JSON.stringify(after[key])}`,
      looser: table[key](before[key], after[key]),
    }));
}

export function policyDifferences(before: Policy, after: Policy): Difference[] {
  const added = rulesNotIn(after.rules, before.rules).map((rule) => ({
    key: "rules",
    detail: `added: ${describeRule(rule)}`,
    looser: rule.verdict === "allow",
  }));
  const denied = new Set(after.rules.map(describeRule));
  const removed = rulesNotIn(before.rules, after.rules).map((rule) => ({
    key: "rules",
    detail: `removed: ${describeRule(rule)}`,
    looser: rule.verdict !== "allow" && !denied.has(describeRule({ ...rule, verdict: "deny" })),
  }));
  const context = compare<Pick<Policy, "context">>({ context: always }, before, after);
  return [...added, ...removed, ...context];
}
