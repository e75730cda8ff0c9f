// `/smart-approve suggest`: the grants that would have saved the most, of which the person picks one.
import { info, type Reply } from "../../config/setters.ts";
import { scopeOf } from "../../grants/scope.ts";
import {
  grantedText,
  NO_SUGGESTIONS,
  SUGGESTIONS_HEADING,
  suggestionLine,
  suggestionsText,
} from "../../ui/grant-text.ts";
import { CHOICE_WIDTH, type Question } from "../../ui/question.ts";
import type { Thread } from "../thread.ts";

export async function suggestCommand(thread: Thread): Promise<Reply> {
  const { repository } = thread.workspace.layout(thread.cwd);
  const suggestions = await thread.runtime.tallies.suggestions(repository);
  if (suggestions.length === 0) return info(NO_SUGGESTIONS);
  if (!thread.dialogs) return info(suggestionsText(suggestions));

  const rows = suggestions.map(suggestionLine);
  const scopes = suggestions.map(({ scope }) => scopeOf(scope));
  const question: Question = {
    heading: "Allow one of these for good?",
    // A choice that is too long is cut short, so it is shown whole here.
    subject: [SUGGESTIONS_HEADING, ...rows.filter((row) => row.length > CHOICE_WIDTH)].join("\n"),
    notes: [],
    refusals: ["None of them"],
    commitments: rows.map((row) => (row.length > CHOICE_WIDTH ? `${row.slice(0, CHOICE_WIDTH - 1)}…` : row)),
    isNumbered: true,
  };
  const choice = await thread.dialogs.open(thread.stopping, (dialog) => dialog.choose(() => question));
  const scope = scopes[question.commitments.indexOf(choice ?? "")];
  if (!scope) return info("Nothing was allowed.");
  return info(grantedText(scope, (await thread.grants.allow(scope, repository)).id));
}
