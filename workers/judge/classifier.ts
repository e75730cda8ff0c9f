// One layer of the single-classifier path, with a model of either kind.
import { type ModelChoice, NO_MODEL } from "../../shared/judge-protocol.ts";
import { type Consultation, consult, type Hearing } from "./consult.ts";
import { CRITERIA, instructionsFor } from "./instructions.ts";
import { readChoice, readTagged } from "./replies.ts";

/** One for each request. A reasoning model can spend the small one and say nothing. */
const TOKEN_BUDGETS = [512, 4096];

export async function classify(
  model: ModelChoice | undefined,
  limitMs: number,
  hearing: Hearing,
): Promise<Consultation> {
  if (!model) return { error: NO_MODEL, rawResponse: "" };
  const { transcript, hasProtectedPaths } = hearing;
  const instructions = instructionsFor(model.kind === "chat" ? "tag" : "choice", hasProtectedPaths);
  const question = { model, instructions, transcript };
  if (model.kind === "chat") {
    const requests = TOKEN_BUDGETS.map((maxTokens) => ({ ...question, kind: "chat", maxTokens }) as const);
    return consult(model, { requests, limitMs, read: readTagged }, hearing);
  }

  const requests = [{ ...question, kind: "judgment", criteria: CRITERIA }] as const;
  const outcome = await consult(
    model,
    { requests, limitMs, read: (text) => readChoice(text, model.name) },
    hearing,
  );
  return "error" in outcome
    ? outcome
    : { ...outcome, rawResponse: `<verdict>${outcome.verdict}</verdict> ${outcome.reason}` };
}
