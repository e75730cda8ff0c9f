// What each model's opinion and each answer of the person means for a call.

import type { Judgement } from "../../shared/judge.ts";
import type { TriageResult } from "../../shared/triage.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action } from "../action/action.ts";
import { NO_JUDGE } from "../config/defaults.ts";
import type { Settings, Tiers } from "../config/settings.ts";
import { includesObjection, type Objection } from "../effects/objections.ts";
import type { Scored } from "../rules/apply.ts";
import { objectionsIn } from "../rules/containment.ts";
import type { Answer, Ask, Assessment } from "./ports.ts";

export function failClosed(reason: string): Ruling {
  const advice = "Try the call again; if it fails the same way, the user can run omp-verdict doctor.";
  return { verdict: "deny", stage: "self-protection", origin: "fail-closed", reason, advice };
}

/** Undefined escalates. The local model can only allow a call that is contained. */
export function fromTriage(
  triage: TriageResult,
  { action: { commands }, containment: { contained }, besides }: Scored,
  tiers: Tiers,
): Ruling | undefined {
  const ruling = { stage: "triage", origin: "classifier", reason: triage.reason } as const;
  if (triage.band === "risky")
    return { ...ruling, verdict: tiers.tier1Lancet.riskyAction === "block" ? "deny" : "ask" };
  const mayDecide = triage.model === "builtin" || !commands.some(({ unfamiliar }) => unfamiliar);
  return triage.band === "not_flagged" && contained && mayDecide
    ? {
        ...ruling,
        verdict: "allow",
        reason: besides ? `${besides}; as for the rest, ${triage.reason}` : triage.reason,
      }
    : undefined;
}

/** No stated limit and no new code sets such an allow aside. */
export function isUsersAllow(ruling: Ruling | undefined): boolean {
  return ruling?.verdict === "allow" && ruling.stage === "user-rule";
}

/** The call with these as all its objections: it is not contained, and an allow no longer stands. */
export function inDoubt(assessment: Assessment, objections: readonly Objection[]): Assessment {
  const ruling = assessment.ruling?.verdict === "allow" ? undefined : assessment.ruling;
  return { ...assessment, ruling, containment: { contained: false, objections } };
}

/** With no judge, the person decides what would have gone to one. */
export function withoutJudge({ containment }: Assessment, { config }: Settings): Ruling | undefined {
  if (config.semanticAdjudication?.tier2Model !== NO_JUDGE) return undefined;
  const doubt = objectionsIn(containment)[0]?.reason;
  const reason = `${doubt ?? "nothing on this machine could settle it"}, and the user has chosen to have no judge`;
  return { verdict: "ask", stage: "judge", origin: "rule", reason };
}

/** In tiered mode the person has the last word on what the judge would deny. */
export function fromJudgement({ verdict, reason, failed }: Judgement, { config }: Settings): Ruling {
  if (failed) {
    const advice = "This is not a refusal: the call could not be checked. It can be tried again later.";
    return { verdict, stage: "judge", origin: "fail-closed", reason, advice };
  }
  const ruling = { stage: "judge", origin: "classifier" } as const;
  if (verdict === "allow" || !config.semanticAdjudication) return { ...ruling, verdict, reason };
  if (verdict === "ask") return { ...ruling, verdict, reason: reason.trim() || "the judge is unsure" };
  return { ...ruling, verdict: "ask", wouldDeny: true, reason: `the judge would deny it: ${reason}` };
}

export function fromAnswer(answer: Answer, asked: Ruling): Ruling {
  switch (answer.kind) {
    case "allowed":
      return { ...asked, verdict: "allow", stage: "human", reason: "the user allowed it" };
    case "granted":
      return {
        ...asked,
        verdict: "allow",
        stage: "grant",
        reason: "the user allowed it, and the answer is remembered",
      };
    case "declined": {
      const reason = `the user declined it${answer.note ? `, and said: ${answer.note}` : ""}`;
      // The user's own words replace the gate's advice, and their refusal is no failure to try again after.
      const advice = answer.note || asked.origin === "fail-closed" ? undefined : asked.advice;
      return { ...asked, verdict: "deny", stage: "human", origin: "user-declined", reason, advice };
    }
    case "unanswered":
      return {
        ...asked,
        verdict: "deny",
        stage: "human",
        origin: "fail-closed",
        reason: `the user was asked, but ${answer.why}`,
      };
  }
}

/** What a rule stopped cannot be granted. What was not understood, or the judge would deny, cannot be for good. */
export function grantable({ stage, wouldDeny }: Ruling, { objections, targets }: Action): Ask["grantable"] {
  if (stage !== "triage" && stage !== "judge") return "never";
  if (includesObjection(objections, "awaits-write")) return "never";
  return wouldDeny ||
    includesObjection(objections, "not-understood") ||
    targets.some(({ unbounded }) => unbounded)
    ? "session"
    : "always";
}
