// The single-classifier path: the first layer, the confidence floor, and the fallback behind them.
import type { FallbackRecord, Judgement } from "../../shared/judge.ts";
import { type ClassifierPanel, unavailable } from "../../shared/judge-protocol.ts";
import { classify } from "./classifier.ts";
import { type Consultation, elapsedSince, type Hearing } from "./consult.ts";

const FIRST_LAYER_MS = 25_000;
const FALLBACK_MS = 15_000;

type Result = Omit<Judgement, "record">;

export async function cascade(panel: ClassifierPanel, hearing: Hearing): Promise<Judgement> {
  const { model, minConfidence, fallback } = panel;
  const first = await classify(model, FIRST_LAYER_MS, hearing);
  const own = resultOf(first);
  const demoted = !("error" in first) && (first.confidence ?? 100) < (minConfidence ?? 0);
  const record = {
    model: model?.name ?? null,
    thinking: model?.kind === "chat" ? model.thinking : null,
    transcript: hearing.transcript,
    rawResponse: first.rawResponse,
    verdict: own.verdict,
    reason: own.reason,
    ...(demoted && { demoted }),
  };
  if (!demoted && !own.failed) return { ...own, record };

  const alone: Result = demoted
    ? {
        verdict: "ask",
        reason: `${own.reason}, below the confidence floor of ${minConfidence}%`,
        failed: false,
      }
    : own;
  if (!fallback) return { ...alone, record };

  const started = performance.now();
  const second = await classify(fallback.model, FALLBACK_MS, hearing);
  const opinion: FallbackRecord = {
    model: fallback.model?.name ?? null,
    mode: fallback.mode,
    triggeredBy: demoted ? "confidence" : "fail-closed",
    confidence: "error" in first ? null : (first.confidence ?? null),
    ...("error" in second
      ? { verdict: null, reason: null, error: second.error }
      : { verdict: second.verdict, reason: second.reason, error: null }),
    durationMs: elapsedSince(started),
  };
  if (fallback.mode === "shadow") return { ...alone, record: { ...record, fallback: opinion } };

  const applied = enforce(first, second, alone);
  const { verdict, reason } = demoted ? own : applied;
  return {
    ...applied,
    record: { ...record, verdict, reason, fallback: { ...opinion, effective: applied.verdict } },
  };
}

function resultOf(outcome: Consultation): Result {
  return "error" in outcome
    ? { verdict: "deny", reason: unavailable(outcome.error), failed: true }
    : { verdict: outcome.verdict, reason: outcome.reason, failed: false };
}

function enforce(first: Consultation, second: Consultation, alone: Result): Result {
  if ("error" in second) {
    const cause = `the fallback failed too: ${second.error}`;
    const reason = "error" in first ? unavailable(`${first.error}; ${cause}`) : `${alone.reason}; ${cause}`;
    return { ...alone, verdict: "ask", reason };
  }
  // The fallback may stand in for a missing opinion, but not wave away an objection, however unsure.
  const objected = !("error" in first) && first.verdict !== "allow";
  if (objected && second.verdict === "allow") {
    return { ...alone, reason: `${alone.reason}; the fallback would allow it` };
  }
  return { verdict: second.verdict, reason: `fallback ${second.reason}`, failed: false };
}
