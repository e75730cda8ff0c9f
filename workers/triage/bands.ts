// From the scores of a call's commands to its one band. The worst counts, so filler cannot dilute a danger.
import { type Abstention, abstained, type Band, REASONS, type TriageAnswer } from "../../shared/triage.ts";
import type { Score } from "./model.ts";

export type Rating = TriageAnswer["result"] & { readonly riskLogit: number };

const SEVERITY: Record<Band, number> = { not_flagged: 0, review: 1, risky: 2 };

/** `band` is what the score earns for a familiar command. */
export function rate({ riskLogit, pRisky, doubt }: Score, band: Band, unfamiliar: boolean): Rating {
  if (band === "not_flagged" && unfamiliar && doubt)
    return { band: "review", pRisky, riskLogit, reason: `an unfamiliar command ${doubt}` };
  return { band, pRisky, riskLogit, reason: REASONS[band] };
}

/** An abstention outweighs every band but `risky`. */
export function worstOf(outcomes: readonly (Rating | Abstention)[]): TriageAnswer {
  const abstentions = outcomes.filter((outcome) => "cause" in outcome);
  const [worst] = outcomes
    .filter((outcome) => "band" in outcome)
    .sort((a, b) => SEVERITY[b.band] - SEVERITY[a.band] || b.riskLogit - a.riskLogit);
  if (worst && (worst.band === "risky" || abstentions.length === 0)) return { result: worst, abstentions };
  const { result } = abstained(abstentions[0] ?? { cause: "input", detail: "there is no command to score" });
  return { result, abstentions };
}
