// One layer of the single-classifier path, with a model of either kind.
import { type ModelChoice, NO_MODEL } from "../../shared/judge-protocol.ts";
import { consult, type Procedure } from "./consult.ts";
import type { Consultation, Hearing } from "./hearing.ts";
import { CRITERIA, instructionsFor } from "./instructions.ts";
import { readChoice, readTagged } from "./replies.ts";

/** One for each attempt. A reasoning model can spend the small one and say nothing. */
const TOKEN_BUDGETS = [512, 4096];

export async function classify(
  model: ModelChoice | undefined,
  limitMs: number,
  hearing: Hearing,
): Promise<Consultation> {
  if (!model) return { error: NO_MODEL, rawResponse: "" };
  if (model.kind === "chat") return consult(model, chat(model, limitMs, hearing), hearing);

  const outcome = await consult(model, judgment(model, limitMs, hearing), hearing);
  return "error" in outcome
    ? outcome
    : { ...outcome, rawResponse: `<verdict>${outcome.verdict}</verdict> ${outcome.reason}` };
}

function chat(model: ModelChoice, limitMs: number, { transcript, hasProtectedPaths }: Hearing): Procedure {
  const instructions = instructionsFor("tag", hasProtectedPaths);
  return {
    read: readTagged,
    next(failures) {
      const maxTokens = TOKEN_BUDGETS[failures.length];
      return maxTokens
        ? { request: { kind: "chat", model, instructions, transcript, maxTokens }, limitMs }
        : undefined;
    },
  };
}

function judgment(
  model: ModelChoice,
  limitMs: number,
  { transcript, hasProtectedPaths }: Hearing,
): Procedure {
  const instructions = instructionsFor("choice", hasProtectedPaths);
  const request = { kind: "judgment", model, instructions, transcript, criteria: CRITERIA } as const;
  return {
    read: (text) => readChoice(text, model.name),
    next: (failures) => (failures.length === 0 ? { request, limitMs } : undefined),
  };
}
