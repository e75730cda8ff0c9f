import type { Judgement } from "../../shared/judge.ts";
import { type ModelChoice, NO_MODEL, type TieredPanel, unavailable } from "../../shared/judge-protocol.ts";
import { type Consultation, consult, elapsedSince, type Hearing, type Procedure } from "./consult.ts";
import { instructionsFor } from "./instructions.ts";
import { readJson } from "./replies.ts";

const MAX_TOKENS = 4096;
/** Each malformed reply is paid for, and a model that gave this many will not do better. */
const MOST_MALFORMED = 3;

/** A deny is returned as the model gave it. The gate puts it to the person, where there is one. */
export async function tier2(panel: TieredPanel, hearing: Hearing): Promise<Judgement> {
  const started = performance.now();
  const { model, role } = panel;
  const outcome: Consultation = model
    ? await consult(model, procedure(model, panel.timeoutMs, hearing), hearing)
    : { error: NO_MODEL, rawResponse: "" };

  const failed = "error" in outcome;
  const verdict = failed ? "ask" : outcome.verdict;
  const reason = failed ? unavailable(outcome.error) : outcome.reason;
  const own = failed
    ? { verdict: null, reason: null, error: outcome.error }
    : { verdict, reason, error: null };
  return {
    verdict,
    reason,
    failed,
    record: {
      model: model?.name ?? null,
      thinking: model?.thinking ?? null,
      transcript: hearing.transcript,
      rawResponse: outcome.rawResponse,
      verdict,
      reason,
      tier2: { model: model?.name ?? null, role, ...own, durationMs: elapsedSince(started) },
    },
  };
}

function procedure(model: ModelChoice, limitMs: number, hearing: Hearing): Procedure {
  const { transcript, hasProtectedPaths } = hearing;
  const instructions = instructionsFor("json", hasProtectedPaths);
  const request = { kind: "chat", model, instructions, transcript, maxTokens: MAX_TOKENS } as const;
  return { requests: Array(MOST_MALFORMED).fill(request), limitMs, read: readJson };
}
