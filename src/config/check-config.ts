// Checks a config value by value, so that one mistake costs one setting. A mistake in a restriction breaks it.
import { getNodeValue, type Node } from "jsonc-parser";
import * as z from "zod";
import type { Reading } from "../workspace/file-version.ts";
import { readDenyPath } from "./as-typed.ts";
import { DEFAULT_CONFIG, DEFAULT_TIERS, DEFAULT_UNDO, NO_JUDGE, withAbsoluteModelPath } from "./defaults.ts";
import { intendedRestriction, nearestKey } from "./misspelt-keys.ts";
import { configSchema, lancetSchema, tiersSchema, undoSchema } from "./schema.ts";
import type { Config, Tiers } from "./settings.ts";

const RESTRICTIONS = new Set(["deny", "denyPaths"]);

type Values = Record<string, unknown>;

interface Block {
  readonly schema: z.ZodObject;
  readonly defaults: object;
}

export const TOP_LEVEL: Block = { schema: configSchema, defaults: DEFAULT_CONFIG };
export const BLOCKS = new Map<string, Block>([
  ["semanticAdjudication", { schema: tiersSchema, defaults: DEFAULT_TIERS }],
  ["tier1Lancet", { schema: lancetSchema, defaults: DEFAULT_TIERS.tier1Lancet }],
  ["undo", { schema: undoSchema, defaults: DEFAULT_UNDO }],
]);
/** What an invalid value acts as, where its default would do more than the user asked for. */
const WHEN_INVALID: Values = { toggleShortcut: null, classifierFallbackMode: "shadow", tier2Model: NO_JUDGE };

interface Report {
  warn(node: Node, message: string): void;
  fail(node: Node, message: string): void;
}

export function checkConfig(root: Node, locate: (offset: number) => string): Reading<Config> {
  const warnings: string[] = [];
  const failures: string[] = [];
  const { $schema: _, ...values } = checkBlock(root, TOP_LEVEL, {
    warn: (node, message) => warnings.push(`${locate(node.offset)}: ${message}`),
    fail: (node, message) => failures.push(`${locate(node.offset)}: ${message}`),
  });
  const tiers = values.semanticAdjudication as Tiers | null;
  const value = { ...values, semanticAdjudication: tiers && withAbsoluteModelPath(tiers) } as Config;
  return { value, warnings, broken: failures[0] };
}

/** The valid values of one object, over its defaults. */
function checkBlock(block: Node, { schema, defaults }: Block, report: Report): Values {
  const values: Values = { ...defaults };
  const seen = new Set<string>();
  for (const [key, node] of entriesOf(block)) {
    if (!Object.hasOwn(schema.shape, key)) {
      reportUnknown(key, node, schema, report);
      continue;
    }
    if (seen.has(key) && RESTRICTIONS.has(key)) report.fail(node, `"${key}" appears twice. Merge the lists`);
    else if (seen.has(key)) report.warn(node, `"${key}" appears twice; the earlier one is ignored`);
    seen.add(key);
    const standIn = key in WHEN_INVALID ? WHEN_INVALID[key] : Reflect.get(defaults, key);
    values[key] = checkValue(key, node, schema.shape[key], standIn, report);
  }
  return values;
}

function checkValue(key: string, node: Node, schema: z.ZodType, standIn: unknown, report: Report): unknown {
  const block = BLOCKS.get(key);
  if (block && node.type === "object") return checkBlock(node, block, report);
  if (schema instanceof z.ZodArray && node.type === "array")
    return (node.children ?? []).flatMap((entry) => checkEntry(key, entry, schema.element, report));

  const result = schema.safeParse(getNodeValue(node));
  if (result.success && block) return result.data ? block.defaults : null;
  if (result.success) return result.data;
  const problem = `"${key}" must be ${result.error.issues[0]?.message}`;
  if (RESTRICTIONS.has(key)) report.fail(node, problem);
  else report.warn(node, `${problem}; it acts as ${JSON.stringify(standIn)}`);
  return standIn;
}

function checkEntry(key: string, node: Node, schema: z.core.$ZodType, report: Report): unknown[] {
  const result = z.safeParse(schema, getNodeValue(node));
  const read = key === "denyPaths" && result.success ? readDenyPath(String(result.data)) : [result.data];
  if (result.success && typeof read !== "string") return read;
  const problem = `an entry of "${key}" must be ${result.error?.issues[0]?.message ?? read}`;
  if (RESTRICTIONS.has(key)) report.fail(node, problem);
  else report.warn(node, `${problem}; it is skipped`);
  return [];
}

function reportUnknown(key: string, node: Node, schema: z.ZodObject, report: Report): void {
  const lost = lostRestriction(key, node);
  if (lost)
    report.fail(lost.node, `"${lost.key}" has no effect here. Write "${lost.meant}", at the top level`);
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
