// Turns a decision into its audit record.
import type { AuditRecord } from "../../shared/audit.ts";
import type { TriageResult } from "../../shared/triage.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Config } from "../config/settings.ts";
import type { Decision } from "../gate/ports.ts";
import type { Store } from "./store.ts";

type Draft = Omit<AuditRecord, "actionLine">;

/** Call it for every decision. With `audit` on, it logs the gray ones, the asks and the denials, and it never waits. */
export function logDecision(
  store: Store,
  decision: Decision,
  sessionId: string,
  config: Pick<Config, "audit" | "auditRedactSecrets">,
): void {
  const isGray = decision.judgement !== undefined || decision.assessment?.triage !== undefined;
  if (!config.audit || !(isGray || decision.asked || decision.final.verdict === "deny")) return;
  const json = serialise(recordOf(decision, sessionId));
  store.log({ id: decision.id, sessionId, json, redact: config.auditRedactSecrets });
}

function recordOf(decision: Decision, sessionId: string): Draft {
  const { id, request, asked, answer, judgement } = decision;
  const ruling = asked ?? decision.final;
  const triage = decision.assessment?.triage;
  const exchange = judgement?.record;
  const degraded = asked !== undefined && answer === undefined;
  return {
    id,
    ts: new Date(Date.now() - decision.durationMs).toISOString(),
    sessionId,
    agent: request.agent,
    cwd: request.call.cwd,
    stage: ruling.stage,
    tool: request.call.tool,
    input: request.call.input ?? null,
    toolCallId: request.toolCallId ?? null,
    model: exchange ? exchange.model : (triage?.model ?? null),
    thinking: exchange?.thinking ?? null,
    transcript: exchange?.transcript ?? "",
    rawResponse: exchange?.rawResponse ?? "",
    verdict: degraded ? "deny" : (exchange && !exchange.tier2 ? exchange : ruling).verdict,
    reason: (exchange ?? ruling).reason,
    source: sourceOf(ruling),
    degraded,
    ...answerFields(decision),
    detail: ruling.protectedPath,
    demoted: exchange?.demoted,
    fallback: exchange?.fallback,
    tier1: triage && tier1Of(triage),
    tier2: exchange?.tier2,
  };
}

function sourceOf({ origin }: Ruling): Draft["source"] {
  if (origin === "fail-closed" || origin === "protected-path") return origin;
  return origin === "classifier" ? "model" : "rule";
}

function answerFields({ answer }: Decision): Pick<Draft, "userAnswer" | "answeredAt"> {
  if (!answer || answer.kind === "unanswered") return {};
  return {
    userAnswer: answer.kind === "declined" ? "declined" : "allowed",
    answeredAt: new Date(answer.at).toISOString(),
  };
}

function tier1Of({ band, pRisky, riskLogit, reason, durationMs }: TriageResult): Draft["tier1"] {
  return { band, pRisky: pRisky === null ? null : Number(pRisky.toFixed(4)), riskLogit, reason, durationMs };
}

/** An input that JSON cannot hold is blanked, and the record is kept. */
function serialise(record: Draft): string {
  try {
    return JSON.stringify(record);
  } catch {
    return JSON.stringify({ ...record, input: "" });
  }
}
