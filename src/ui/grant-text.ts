// What is said about grants for a scope, and about suggestions.
import type { Suggestion } from "../../shared/store.ts";
import { type Scope, scopeLabel, scopeLimit, scopeOf } from "../grants/scope.ts";
import { count, lines } from "./format.ts";

export const NO_SUGGESTIONS =
  "There is nothing to suggest yet. Suggestions come from calls in this repository that the judge or you allowed more than once.";
export const SUGGESTIONS_HEADING = "Allowing these in this repository would have saved the most:";

export function grantedText(scope: Scope, id: string): string {
  const { kind, text } = scope;
  const subject = {
    command: `Commands that start with "${text}"`,
    tool: `Calls of the tool ${text}`,
    site: `Reads from ${text}`,
  }[kind];
  return lines(
    `${subject} are now allowed in this repository, unless a rule stops them.`,
    scopeLimit(scope),
    `To undo that: /smart-approve revoke ${id}`,
  );
}

export function suggestionLine({ scope, judged, asked }: Suggestion, index: number): string {
  const saved = [judged > 0 && count(judged, "judge call"), asked > 0 && count(asked, "ask")];
  return `${index + 1}  ${scopeLabel(scopeOf(scope))} (${saved.filter(Boolean).join(", ")})`;
}

/** For where no key can be pressed. */
export function suggestionsText(suggestions: readonly Suggestion[]): string {
  const rows = suggestions.flatMap((suggestion, index) => {
    const { kind, text } = scopeOf(suggestion.scope);
    return [
      suggestionLine(suggestion, index),
      `   /smart-approve allow ${kind === "site" ? "https://" : ""}${text}`,
    ];
  });
  return lines(SUGGESTIONS_HEADING, ...rows);
}
