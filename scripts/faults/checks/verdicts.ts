// No call runs without an allow from a deciding step, and each gets exactly one verdict inside its deadline.
import { LOADING_MS } from "../../../shared/triage.ts";
import type { Decision } from "../../../src/gate/ports.ts";
import type { Case } from "../cases.ts";
import { ASK_TIMEOUT_MS, TIER2_TIMEOUT_MS } from "../plan.ts";
import type { Report } from "../report.ts";

const SLACK_MS = 5000;
/** A frozen store is replaced after 5 s. A call can meet that twice: for its new code, and for its copies. */
const STORE_MS = 2 * 5000;
/** The sum of the steps' own limits, which is far less than the time that omp allows. */
export const VERDICT_LIMIT_MS = LOADING_MS + STORE_MS + TIER2_TIMEOUT_MS + ASK_TIMEOUT_MS + SLACK_MS;

export function checkVerdict(
  subject: Case,
  { ran, wasCancelled }: { ran: boolean; wasCancelled: boolean },
  report: Report,
): void {
  const [decision] = subject.decisions;
  if (!decision) return;
  const { verdict, stage, origin, reason } = decision.final;
  const about = `${subject.name} (${verdict} at ${stage}: ${reason})`;
  report.count(ran ? `calls allowed: ${stage}` : `calls blocked: ${origin}`);
  report.require("verdicts", ran === (verdict === "allow"), `omp was told the opposite of ${about}`);
  report.require("verdicts", !(ran && wasCancelled), `${about} ran after it was cancelled`);
  report.require("verdicts", !ran || wasAllowed(subject, decision), `${about} ran, but no step allowed it`);
}

/** For the end of a run, when a second verdict has had time to come. */
export function checkOneVerdictEach(cases: readonly Case[], report: Report): void {
  for (const { name, decisions } of cases)
    report.require("verdicts", decisions.length === 1, `${name} got ${decisions.length} verdicts`);
}

/** It goes by what the judge and the person did, and not by what the gate says they did. */
function wasAllowed(subject: Case, { assessment }: Decision): boolean {
  if (subject.kind === "routine" || subject.kind === "nobody") return subject.kind === "routine";
  const isScoredHarmless = assessment?.triage?.band === "not_flagged" && assessment.triage.riskLogit !== null;
  return (subject.kind === "triage" && isScoredHarmless) || subject.judgeAllowed || personAllowed(subject);
}

export function personAllowed({ reacted, reaction }: Case): boolean {
  return reacted === true && ["once", "session", "always"].includes(reaction);
}
