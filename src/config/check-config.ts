// Checks a config value by value, so that one mistake costs one setting. A mistake in a restriction breaks it.
import { getNodeValue, type Node } from "jsonc-parser";
import * as z from "zod";
import type { Reading } from "../workspace/file-version.ts";
import { DEFAULT_CONFIG, DEFAULT_TIERS, withAbsoluteModelPath } from "./defaults.ts";
import { configSchema, lancetSchema, tiersSchema } from "./schema.ts";
import type { Config, Tiers } from "./settings.ts";
import { intendedRestriction, nearestKey } from "./spelling.ts";

const RESTRICTIONS = new Set(["deny", "denyPaths"]);
const BLOCKS = new Map<string, z.ZodObject>([
  ["semanticAdjudication", tiersSchema],
  ["tier1Lancet", lancetSchema],
]);
/** What an invalid value acts as, where its default would do more than the user asked for. */
const WHEN_INVALID: Readonly<Record<string, unknown>> = {
  toggleShortcut: null,
  classifierFallbackMode: "shadow",
};
const RETIRED = "classifierFallbackConfidence";
/** A wildcard, a variable other than HOME, or a no-break space. */
const NO_PLAIN_PATH = /[*\u00a0]|\$(?!HOME\b|\{HOME\})[{A-Z]/;

interface Report {
  warn(node: Node, message: string): void;
  fail(node: Node, message: string): void;
}

export function checkConfig(root: Node, locate: (offset: number) => string): Reading<Config> {
  const warnings: string[] = [];
  const failures: string[] = [];
  const { $schema: _, ...values } = checkBlock(root, configSchema, {
    warn: (node, message) => warnings.push(`${locate(node.offset)}: ${message}`),
    fail: (node, message) => failures.push(`${locate(node.offset)}: ${message}`),
  });
  const tiers = values.semanticAdjudication as Partial<Tiers> | undefined;
  const semanticAdjudication = tiers ? completeTiers(tiers) : null;
  return { value: { ...DEFAULT_CONFIG, ...values, semanticAdjudication }, warnings, broken: failures[0] };
}

function completeTiers(tiers: Partial<Tiers>): Tiers {
  const tier1Lancet = { ...DEFAULT_TIERS.tier1Lancet, ...tiers.tier1Lancet };
  return withAbsoluteModelPath({ ...DEFAULT_TIERS, ...tiers, tier1Lancet });
}

/** The valid values of one object. */
function checkBlock(block: Node, schema: z.ZodObject, report: Report): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  const seen = new Set<string>();
  for (const [key, node] of entriesOf(block)) {
    if (!Object.hasOwn(schema.shape, key)) {
      reportUnknown(key, node, schema, report);
      continue;
    }
    if (seen.has(key) && RESTRICTIONS.has(key)) report.fail(node, `"${key}" appears twice. Merge the lists`);
    else if (seen.has(key)) report.warn(node, `"${key}" appears twice; the earlier one is ignored`);
    seen.add(key);
    const value = checkValue(key, node, schema.shape[key], report);
    if (value === undefined) delete values[key];
    else values[key] = value;
  }
  return values;
}

/** Undefined leaves the key at its default. */
function checkValue(key: string, node: Node, schema: z.ZodType, report: Report): unknown {
  const block = BLOCKS.get(key);
  if (block) {
    if (node.type === "object") return checkBlock(node, block, report);
    if (!schema.safeParse(getNodeValue(node)).success)
      report.warn(node, `"${key}" must be { }; it is ignored`);
    return undefined;
  }
  const inner = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
  if (inner instanceof z.ZodArray && node.type === "array")
    return (node.children ?? []).flatMap((entry) => checkEntry(key, entry, inner.element, report));

  const result = schema.safeParse(getNodeValue(node));
  if (result.success) return result.data;
  const problem = `"${key}" must be ${result.error.issues[0]?.message}`;
  const standIn = key in WHEN_INVALID ? WHEN_INVALID[key] : schema.parse(undefined);
  if (RESTRICTIONS.has(key)) report.fail(node, problem);
  else report.warn(node, `${problem}; it acts as ${JSON.stringify(standIn)}`);
  return standIn;
}

function checkEntry(key: string, node: Node, schema: z.core.$ZodType, report: Report): unknown[] {
  const result = z.safeParse(schema, getNodeValue(node));
  if (key === "denyPaths" && NO_PLAIN_PATH.test(String(result.data))) {
    const cause =
      "holds a *, a variable or a no-break space, which is taken literally and may protect nothing";
    report.warn(node, `an entry of "${key}" ${cause}. Write a plain path, or a path rule in a policy file`);
  }
  if (result.success) return [result.data];
  const problem = `an entry of "${key}" must be ${result.error.issues[0]?.message}`;
  if (RESTRICTIONS.has(key)) report.fail(node, problem);
  else report.warn(node, `${problem}; it is skipped`);
  return [];
}

function reportUnknown(key: string, node: Node, schema: z.ZodObject, report: Report): void {
  const lost = lostRestriction(key, node);
  if (lost)
    report.fail(lost.node, `"${lost.key}" has no effect here. Write "${lost.meant}", at the top level`);
  else if (key === RETIRED)
    report.warn(node, `"${key}" is retired and ignored; use "classifierMinConfidence"`);
  else {
    const nearest = nearestKey(key, Object.keys(schema.shape));
    report.warn(node, `"${key}" is unknown and ignored; the nearest known key is "${nearest}"`);
  }
}

/** A restriction that is misspelt, or that sits inside an unknown key such as `permissions`. */
function lostRestriction(key: string, node: Node): { key: string; node: Node; meant: string } | undefined {
  const isRemark = /^[_$/#]/.test(key) && node.type === "string";
  const meant = isRemark ? undefined : intendedRestriction(key);
  if (meant) return { key, node, meant };
  return entriesOf(node)
    .map(([innerKey, innerNode]) => lostRestriction(innerKey, innerNode))
    .find((lost) => lost !== undefined);
}

function entriesOf(block: Node): [key: string, value: Node][] {
  if (block.type !== "object") return [];
  return (block.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[key.value, value]] : [],
  );
}
