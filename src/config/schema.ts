// What a config file may hold; `defaults.ts` fills in what it leaves out.
// Each error completes the sentence "<key> must be …".
import * as z from "zod";
import { MAX_PATH_LENGTH } from "../workspace/paths.ts";
import { NO_JUDGE } from "./defaults.ts";

const NAMED_KEY =
  "f[1-9]|f1[0-2]|escape|esc|enter|return|tab|space|backspace|delete|insert|clear|home|end|pageup|pagedown|up|down|left|right";
const KEY_COMBO = new RegExp(`^(?:(?:(?:ctrl|shift|alt|super)\\+)+(?:[!-~]|${NAMED_KEY})|${NAMED_KEY})$`);

const flag = z.boolean("true or false, without quotes");
const name = (error: string): z.ZodString => z.string(error).trim().min(1, error);
const list = (entry: z.ZodString): z.ZodArray<z.ZodString> => z.array(entry, "a list, in square brackets");
const wholeNumber = (least: number, most: number): z.ZodInt =>
  z.int(`a whole number from ${least} to ${most}`).min(least).max(most);

const pattern = z.string("a regular expression in quotes").superRefine((source, context) => {
  // These compile, look right in the file, and never match what was meant.
  if (source.includes("\b")) context.addIssue("written with \\\\b, since JSON reads \\b as a backspace");
  if (source.includes("\u00a0"))
    context.addIssue("free of no-break spaces. Retype its spaces, or write \\\\u00a0");
  if (/^(Bash|Read|Edit|Write)\([^|]*\)$|^\/\^|\$\/[gim]*$|^[“‘].*[”’]$|[\u200b\ufeff]/.test(source))
    context.addIssue(
      "a bare regular expression such as ^git push, with no Bash( ), slashes, quotes or hidden characters",
    );
  try {
    new RegExp(source);
  } catch (error) {
    context.addIssue(`a regular expression that compiles (${(error as SyntaxError).message})`);
  }
});

const modelSpec = z
  .string('a model such as "provider/id" or "@smol", or null')
  .trim()
  .transform((spec) => spec || null)
  .nullable();

const KEY_COMBO_ERROR = 'a key combination such as "ctrl+shift+a", or null';
const keyCombo = z
  .string(KEY_COMBO_ERROR)
  .transform((combo) => combo.replace(/\s/g, "").toLowerCase() || null)
  .refine((combo) => combo === null || KEY_COMBO.test(combo), KEY_COMBO_ERROR)
  .nullable();

export const lancetSchema = z.strictObject(
  {
    enabled: flag.describe("Triage shell commands on this machine, with either model."),
    modelPath: name("a path").describe("The directory of the LANCET bundle."),
    riskyThreshold: z
      .number("a number above 0 and at most 1")
      .gt(0)
      .max(1)
      .describe("The probability from which LANCET calls a command risky."),
    riskyAction: z
      .enum(["ask", "block"], '"ask" or "block"')
      .describe("What happens to a command that the local model calls risky."),
  },
  "{ }",
);

export const tiersSchema = z.strictObject({
  tier1Model: z
    .enum(["builtin", "lancet"], '"builtin" or "lancet"')
    .describe("The local model that triages shell commands."),
  tier1Lancet: lancetSchema.describe("How the local model is used."),
  tier2Model: z
    .string('a model such as "provider/id", "none" or null')
    .trim()
    .transform((spec) => (spec.toLowerCase() === NO_JUDGE ? NO_JUDGE : spec || null))
    .nullable()
    .describe(
      'The judge. With "none" you are asked instead, and nothing is sent. Null leaves it to tier2Role.',
    ),
  tier2Role: z
    .string('a role name such as "adjudicator"')
    .regex(/^\s*@?[^\s@]/)
    .transform((role) => role.trim().replace(/^@/, ""))
    .describe("The omp model role that supplies the judge."),
  tier2TimeoutMs: wholeNumber(100, 60_000).describe(
    "The judge's deadline in milliseconds, queueing and retries included.",
  ),
});

export const undoSchema = z.strictObject({
  days: wholeNumber(1, 3650).describe("How long a copy is kept."),
  megabytes: wholeNumber(1, 1_000_000).describe("The most room that all copies may take."),
});

export const configSchema = z.strictObject({
  $schema: z.string("a URL or a path").describe("Lets an editor check and complete this file."),
  allow: list(pattern.regex(/\S/, "a regular expression that is not blank")).describe(
    "Regular expressions. A command or path that matches runs without a model.",
  ),
  deny: list(pattern).describe(
    "Regular expressions. A command or path that matches is blocked, whatever allows it.",
  ),
  denyPaths: list(
    name("a path that is not blank").max(MAX_PATH_LENGTH, "no longer than a path can be"),
  ).describe("Plain paths, not patterns. A call that touches one is put to you."),
  ignoreTools: list(name("a tool's name")).describe(
    "Tools that need no model's verdict. It has no effect on bash and the file tools.",
  ),
  builtinDenyFloor: flag.describe(
    "Stop dangerous commands and sensitive paths by rule. When false, the judge decides on them.",
  ),
  classifierModel: modelSpec.describe("The single classifier. Null means the session's own model."),
  toggleShortcut: keyCombo.describe("The keys that switch the gate on and off. Null means none."),
  audit: flag.describe("Log every ask and every model's verdict."),
  auditRedactSecrets: flag.describe("Keep secrets out of the audit log."),
  hideSecrets: flag.describe("Show models placeholders instead of the secrets in what tools return."),
  notifyAllows: flag.describe("Announce what a model allows."),
  classifierMinConfidence: z
    .number("a number from 0 to 100, or null")
    .min(0)
    .max(100)
    .nullable()
    .describe("A judgment model's verdict with less confidence than this goes to the fallback or to you."),
  classifierFallbackModel: modelSpec.describe(
    "The model to consult when the classifier fails or lacks confidence.",
  ),
  classifierFallbackMode: z
    .enum(["enforce", "shadow"], '"enforce" or "shadow"')
    .describe("In shadow mode the fallback's opinion is only recorded."),
  semanticAdjudication: z
    .union([tiersSchema, z.null(), z.literal(false)], "{ }, or null")
    .describe("Selects tiered mode: a local model first, then the judge."),
  judgeConcurrency: wholeNumber(1, 128).describe("The most model requests in flight at once."),
  askTimeoutMs: wholeNumber(1000, 86_400_000).describe(
    "An ask that is unanswered for this many milliseconds is denied.",
  ),
  undo: z
    .union([undoSchema, z.boolean()], "true, false or { }")
    .describe("Keep copies of what a call changes, so that it can be undone."),
});
