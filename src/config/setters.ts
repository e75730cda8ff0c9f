// The slash commands that change one setting each, as plain functions from an argument to a message.
import { join } from "node:path";
import type * as z from "zod";
import { messageOf } from "../../shared/errors.ts";
import { readOmpFile } from "../omp/read-file.ts";
import { NO_JUDGE } from "./defaults.ts";
import type { Change } from "./edit-config.ts";
import type { Config } from "./settings.ts";

/** The guard is one: it saves a change as its own, so that no omp takes it for tampering. */
export interface ConfigEditor {
  readonly config: Config;
  /** Rejects, with the reason, when nothing was saved. */
  save(changes: readonly Change[]): Promise<void>;
}

/** What any slash command answers. */
export interface Reply {
  readonly level: "info" | "warning";
  readonly message: string;
}

interface Setter {
  /** Without the slash. */
  readonly name: string;
  readonly description: string;
  /** The values to offer for what has been typed so far. */
  complete(typed: string, agentDir: string): string[];
  /** Never rejects. */
  run(argument: string, editor: ConfigEditor): Promise<Reply>;
}

interface Definition {
  readonly name: string;
  readonly description: string;
  readonly usage: string;
  /** Which mode consults the setting. */
  readonly mode: "tiered" | "classifier";
  offers(agentDir: string): readonly string[];
  /** Undefined for a bad argument. */
  parse(argument: string): Change | undefined;
  /** Why an argument that would parse is meant for another command. */
  misplaced?(argument: string): string | undefined;
  /** The setting that would outrank this one, and so is cleared. */
  readonly replaces?: "tier2Model";
  show(config: Config): string;
}

const TIERS = "semanticAdjudication";
const TIER1_SWITCH = [TIERS, "tier1Lancet", "enabled"];
const CHAT_ROLES = ["adjudicator", "smol", "slow", "default", "task", "advisor"];
/** Their models cannot answer in JSON. */
const OTHER_ROLES = new Set(["judge", "image", "web", "speech", "dictation"]);
const NOT_TIERED = "Tiered mode is off.";
/** What `/verdict-judge` takes besides a model. */
export const JUDGE_WORDS: readonly string[] = [NO_JUDGE, "auto"];

const DEFINITIONS: readonly Definition[] = [
  {
    name: "verdict-judge",
    description: "Choose the model that judges, or none",
    usage: "<model|none|auto>",
    mode: "tiered",
    offers: () => JUDGE_WORDS,
    parse: (argument) => checked([TIERS, "tier2Model"], argument === "auto" ? null : argument),
    show: () => "",
  },
  {
    name: "verdict-timeout",
    description: "Set the judge's deadline, in milliseconds",
    usage: "<100-60000>",
    mode: "tiered",
    offers: () => ["5000", "10000", "20000", "60000"],
    parse: (argument) => checked([TIERS, "tier2TimeoutMs"], decimal(argument)),
    show: ({ [TIERS]: tiers }) =>
      tiers ? `The judge's deadline is ${tiers.tier2TimeoutMs} ms.` : NOT_TIERED,
  },
  {
    name: "verdict-role",
    description: "Take the judge from one of omp's model roles",
    usage: "<role>",
    mode: "tiered",
    offers: roles,
    parse: (argument) => checked([TIERS, "tier2Role"], argument),
    misplaced: (argument) =>
      argument.includes("/")
        ? `That is a model and not a role, so nothing changed. Use: /verdict-judge ${argument}`
        : undefined,
    replaces: "tier2Model",
    show: ({ [TIERS]: tiers }) => (tiers ? `The judge's role is @${tiers.tier2Role}.` : NOT_TIERED),
  },
  {
    name: "verdict-model",
    description: "Set the single classifier's model",
    usage: "<spec|@role|none>",
    mode: "classifier",
    offers: (agentDir) => ["none", ...roles(agentDir).map((role) => `@${role}`)],
    parse: (argument) =>
      argument === "@" ? undefined : checked(["classifierModel"], isNone(argument) ? null : argument),
    show: ({ classifierModel }) => `The classifier is ${classifierModel ?? "the session's own model"}.`,
  },
  {
    name: "verdict-floor",
    description: "Set the single classifier's least confidence",
    usage: "<0-100|none>",
    mode: "classifier",
    offers: () => ["none", "50", "70", "90"],
    parse: (argument) => checked(["classifierMinConfidence"], isNone(argument) ? null : decimal(argument)),
    show: ({ classifierMinConfidence: floor }) =>
      `The confidence floor is ${floor === null ? "off" : `${floor}%`}.`,
  },
  {
    name: "verdict-tier1",
    description: "Switch the local model on or off, or choose it",
    usage: "on|off|builtin|lancet",
    mode: "tiered",
    offers: () => ["on", "off", "builtin", "lancet"],
    parse: (argument) => {
      const word = argument.toLowerCase();
      if (word === "on" || word === "off") return { keys: TIER1_SWITCH, value: word === "on" };
      return checked([TIERS, "tier1Model"], word);
    },
    show: ({ [TIERS]: tiers }) =>
      tiers
        ? `Tier 1 is ${tiers.tier1Lancet.enabled ? "on" : "off"}, with the ${tiers.tier1Model} model.`
        : NOT_TIERED,
  },
];

export const SETTERS: readonly Setter[] = DEFINITIONS.map((definition) => ({
  name: definition.name,
  description: definition.description,
  complete: (typed, agentDir) =>
    definition.offers(agentDir).filter((value) => bare(value).startsWith(bare(typed.trim()))),
  run: (argument, editor) => run(definition, argument.trim(), editor),
}));

async function run(setter: Definition, argument: string, editor: ConfigEditor): Promise<Reply> {
  const usage = `Usage: /${setter.name} ${setter.usage}`;
  if (!argument) return info(setter.show(editor.config), uselessness(setter, editor.config), usage);
  const misplaced = setter.misplaced?.(argument);
  if (misplaced) return warning(misplaced);
  const change = /\s/.test(argument) ? undefined : setter.parse(argument);
  if (!change)
    return warning(`${JSON.stringify(argument)} is not a valid value, so nothing changed. ${usage}`);

  const opensTiers = setter.mode === "tiered" && !editor.config[TIERS];
  const { replaces } = setter;
  const cleared =
    replaces && editor.config[TIERS]?.[replaces] ? [{ keys: [TIERS, replaces], value: null }] : [];
  try {
    await editor.save([...(opensTiers ? [newTiers(setter)] : []), ...cleared, change]);
  } catch (error) {
    return warning(`Nothing was saved: ${messageOf(error)}`);
  }
  const opened = opensTiers ? tieredNotice(setter) : undefined;
  return info("Saved.", setter.show(editor.config), opened, uselessness(setter, editor.config));
}

/** Choosing the judge's role or deadline must not also let a local model start allowing commands. */
function newTiers(setter: Definition): Change {
  const enabled = setter.name === "verdict-tier1";
  return { keys: [TIERS], value: { tier1Model: "builtin", tier1Lancet: { enabled } } };
}

function tieredNotice(setter: Definition): string {
  const hint = setter.name === "verdict-tier1" ? "" : " Tier 1 stays off until you run /verdict-tier1 on.";
  return `Tiered mode is now on.${hint}`;
}

function uselessness(setter: Definition, config: Config): string | undefined {
  if (setter.mode === "tiered" || !config[TIERS]) return undefined;
  return "It has no effect in tiered mode, where /verdict-judge chooses the judge.";
}

/** The change, if the config's schema takes the value. */
function checked(
  keys: readonly [string] | readonly [typeof TIERS, string],
  value: unknown,
): Change | undefined {
  const { configSchema, tiersSchema }: typeof import("./schema.ts") = require("./schema.ts");
  const shape: Record<string, z.ZodType> = keys.length === 1 ? configSchema.shape : tiersSchema.shape;
  const result = shape[keys[1] ?? keys[0]]?.safeParse(value);
  return result?.success ? { keys, value: result.data } : undefined;
}

function roles(agentDir: string): string[] {
  const custom = Object.keys(Object(readOmpFile(join(agentDir, "config.yml")).modelRoles));
  return [...new Set([...CHAT_ROLES, ...custom])].filter((role) => !OTHER_ROLES.has(role));
}

function decimal(argument: string): number {
  return /^\d+(\.\d+)?$/.test(argument) ? Number(argument) : Number.NaN;
}

function isNone(argument: string): boolean {
  return argument.toLowerCase() === "none";
}

function bare(value: string): string {
  return value.replace(/^@/, "").toLowerCase();
}

export function info(...sentences: (string | undefined)[]): Reply {
  return { level: "info", message: sentences.filter(Boolean).join(" ") };
}

export function warning(message: string): Reply {
  return { level: "warning", message };
}
