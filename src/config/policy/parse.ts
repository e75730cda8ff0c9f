// From a policy file's text to its rules: syntax, then shape, then examples. Any mistake breaks the file.
import { type Document, isNode, parseDocument } from "yaml";
import type * as z from "zod";
import { messageOf } from "../../../shared/errors.ts";
import { locator, type Reading } from "../../workspace/file-version.ts";
import { checkAllowed, readSubject } from "../as-typed.ts";
import { nearestKey } from "../misspelt-keys.ts";
import type { PolicyRule } from "../settings.ts";
import type { Policy } from "./read.ts";
import { examplesSchema, policySchema, ruleSchema } from "./schema.ts";

type Keys = readonly PropertyKey[];

export function parsePolicy(text: string, path: string): Reading<Policy> {
  const locate = locator(text, path);
  // The parser would read a file with bare CR line ends as one line, and a leading comment would hide it all.
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    prettyErrors: false,
    merge: true,
    logLevel: "error",
  });
  const at = (...keys: Keys): string => locate(offsetOf(document, keys));
  // A warning counts too: an unknown tag, as in `path: !secrets`, silently changes the value.
  const [mistake] = [...document.errors, ...document.warnings];
  if (mistake?.code === "MULTIPLE_DOCS")
    return broken(
      `${locate(mistake.pos[0])}: a second YAML document starts here. Remove the --- and merge them`,
    );
  const hint = text.includes("\u00a0") ? ". The file holds no-break spaces; retype them" : "";
  if (mistake) return broken(`${locate(mistake.pos[0])}: this is not valid YAML: ${mistake.message}${hint}`);

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    const alias = text.search(/[\s[{]\*/) + 1;
    return broken(`${locate(alias)}: ${messageOf(error)}. A value that starts with * needs quotes`);
  }
  const result = policySchema.safeParse(data);
  if (!result.success) {
    const { keys, cause } = explainIssue(result.error.issues);
    return broken(`${at(...keys)}: ${cause}`);
  }

  const rules: PolicyRule[] = [];
  for (const [index, { examples, secret, ...written }] of (result.data.rules ?? []).entries()) {
    const { verdict = "allow", reason } = written;
    const subjects = verdict === "allow" ? checkAllowed(written) : readSubject(written);
    if (typeof subjects === "string")
      return broken(
        `${at("rules", index)}: what this rule ${verdict === "allow" ? "allows" : "restricts"} must be ${subjects}`,
      );
    // A skip example rules out a second reading, and a wider one.
    const skipsAll = (rule: PolicyRule): boolean =>
      (examples?.skip ?? []).every((one) => exampleHolds(rule, "skip", one));
    const readings = subjects
      .map((subject, place) => ({
        ...subject,
        verdict,
        reason,
        guessed: place > 0 || undefined,
        source: at("rules", index),
      }))
      .map((rule) => (skipsAll(rule) ? rule : { ...rule, asTyped: true }))
      .filter((rule) => !rule.guessed || skipsAll(rule));
    for (const kind of ["match", "skip"] as const) {
      const holds = (one: string): boolean =>
        readings[kind === "match" ? "some" : "every"]((rule) => exampleHolds(rule, kind, one));
      const failing = examples?.[kind]?.findIndex((one) => !holds(one));
      if (failing === undefined || failing < 0) continue;
      const outcome = kind === "match" ? "does not match" : "matches";
      const cause = `the rule ${outcome} its ${kind} example ${JSON.stringify(examples?.[kind]?.[failing])}`;
      return broken(`${at("rules", index, "examples", kind, failing)}: ${cause}`);
    }
    if (written.verdict) rules.push(...readings);
    if (secret === false) rules.push({ ...written, verdict: "allow", secret, source: at("rules", index) });
  }
  return { value: { rules, context: result.data.context || undefined }, warnings: [] };
}

/** Trying an example takes the whole shell interpreter, which a policy without any need not wait for. */
function exampleHolds(rule: PolicyRule, kind: "match" | "skip", example: string): boolean {
  const examples: typeof import("./examples.ts") = require("./examples.ts");
  return examples.exampleHolds(rule, kind, example);
}

function broken(message: string): Reading<Policy> {
  return { value: { rules: [] }, warnings: [], broken: message };
}

/** An unknown key comes first, since it is usually why a known one is missing. */
function explainIssue(issues: readonly z.core.$ZodIssue[]): { keys: Keys; cause: string } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const keys = issue?.path ?? [];
  const last = keys.at(-1);
  if (issue?.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const schema = last === undefined ? policySchema : last === "examples" ? examplesSchema : ruleSchema;
    const nearest = nearestKey(key, Object.keys(schema.shape));
    return { keys: [...keys, key], cause: `"${key}" is unknown; the nearest known key is "${nearest}"` };
  }
  if (last === undefined) return { keys, cause: `the file must be ${issue?.message}` };
  const subject = typeof last === "number" ? `an entry of "${String(keys.at(-2))}"` : `"${String(last)}"`;
  return { keys, cause: `${subject} must be ${issue?.message}` };
}

/** Where a value is written, or else the nearest thing around it. */
function offsetOf(document: Document, keys: Keys): number {
  const node = document.getIn(keys, true);
  if (isNode(node) && node.range) return node.range[0];
  return keys.length > 0 ? offsetOf(document, keys.slice(0, -1)) : 0;
}
