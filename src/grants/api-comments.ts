// `gh` can answer a review thread only through `gh api`, whose first words say nothing of what it does.
import type { Command } from "../effects/effects.ts";
import { findProgram } from "../programs/index.ts";
import { wordSet } from "../programs/language/alarming-words.ts";
import { ArgumentView } from "../programs/language/argument-view.ts";
import { readArguments } from "../programs/language/arguments.ts";

/** A grant for these words also covers the same comment made through the API. */
export const COMMENT_WORDS = "gh pr comment";

const COMMENTS =
  /^\/?repos(\/(\w[\w.-]*|\{\w+\})){2}\/(issues\/\d+\/comments|pulls\/\d+\/comments(\/\d+\/replies)?)$/;
/** Any other option might change the server or the method. */
const PLAIN_OPTIONS = wordSet("-X --method -f --raw-field -F --field -q --jq --silent");

export function commentsThroughApi({ argv: [program = "", ...args] }: Command): boolean {
  if (program !== "gh" || args[0] !== "api") return false;
  const entry = findProgram(program);
  if (!entry) return false;
  const parsed = readArguments(program, args, entry);
  const run = new ArgumentView(parsed);
  return (
    run.operands.length === 1 &&
    COMMENTS.test(run.operands[0] ?? "") &&
    run.has("-f --raw-field -F --field") &&
    run.values("-X --method").every((method) => method.toUpperCase() === "POST") &&
    parsed.options.every(({ name }) => PLAIN_OPTIONS.has(name))
  );
}
