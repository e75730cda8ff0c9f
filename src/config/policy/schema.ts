// What a policy file may hold. Each error completes the sentence "<key> must be …".
import * as z from "zod";
import { VERDICTS } from "../../../shared/verdict.ts";
import { MAX_PATH_LENGTH } from "../../workspace/paths.ts";

const VERDICT = "allow, ask or deny";
const SUBJECTS = ["command", "path", "tool", "url", "push"] as const;

const text = z.string("text (put it in quotes)").trim().min(1, "text that is not blank");
const subject = text.max(MAX_PATH_LENGTH, `at most ${MAX_PATH_LENGTH} characters`);
const examples = z.array(text, "a list").optional();

export const examplesSchema = z.strictObject(
  {
    match: examples.describe("Commands, paths, tool names, addresses or branches that the rule must match."),
    skip: examples.describe("Commands, paths, tool names, addresses or branches that it must not match."),
  },
  "a mapping with match and skip",
);

export const ruleSchema = z
  .strictObject(
    {
      command: subject.optional().describe("The leading words of a command. A word may be a glob."),
      path: subject.optional().describe("A glob, relative to the project unless it starts with / or ~."),
      access: z.enum(["read", "write"], "read or write").optional().describe("For a path. Default: both."),
      tool: subject.optional().describe("A glob on the tool's name."),
      url: subject.optional().describe("A host, with an optional port and path."),
      push: subject.optional().describe("A glob on the branch that a push would update."),
      verdict: z.enum(VERDICTS, VERDICT).optional().describe("What happens to a call that matches."),
      secret: z
        .literal(false, "false. To guard a path, give its rule the verdict deny")
        .optional()
        .describe("For a path: it holds no secret, whatever its name. Ignored in a team's policy."),
      reason: text.optional().describe("Shown to you and to the agent."),
      examples: examplesSchema.optional().describe("Checked whenever the file is loaded."),
    },
    "a mapping, such as { command: terraform apply, verdict: ask }",
  )
  .refine(
    (rule) => SUBJECTS.filter((key) => rule[key] !== undefined).length === 1,
    "about exactly one of command, path, tool, url and push",
  )
  .refine(({ access, path }) => !access || path, { path: ["access"], error: "used together with path" })
  .refine(({ secret, path }) => secret === undefined || path, {
    path: ["secret"],
    error: "used together with path",
  })
  .refine(({ secret, verdict }) => verdict || secret === false, { path: ["verdict"], error: VERDICT })
  .meta({
    oneOf: SUBJECTS.map((key) => ({ required: [key] })),
    anyOf: [{ required: ["verdict"] }, { required: ["secret"] }],
  });

export const policySchema = z.strictObject(
  {
    context: z.string("text").trim().nullish().describe("Told to the judge. Ignored in a team's policy."),
    rules: z
      .array(ruleSchema, "a list, each rule starting with a dash")
      .nullish()
      .describe("The strictest rule that matches wins. A team's policy cannot allow."),
  },
  "a mapping with rules and context",
);
