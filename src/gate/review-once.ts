// Lets the calls that would run the same new code share one review, and keeps its outcome.
import { waitWhileWanted } from "../../shared/delay.ts";
import { refusalIn } from "./new-code.ts";
import type { Assessment, GateRequest, Reviews, Settlement } from "./ports.ts";

export interface Steps {
  /** The call with its new code, as that is at some moment after `since`. */
  look(since: number): Promise<Assessment>;
  conclude(assessment: Assessment, since: number): Promise<Settlement>;
}

/** A call that has waited for another's review looks again, and so gets a verdict of its own. */
export async function reviewOnce(
  request: GateRequest,
  reviews: Reviews,
  steps: Steps,
  since: number,
  mayWait = true,
): Promise<Settlement> {
  const assessment = await steps.look(since);
  const { code, ruling } = assessment;
  if (!code || ruling?.verdict === "deny") return steps.conclude(assessment, since);

  const other = mayWait && reviews.underWay(code.found);
  if (other) {
    // After a review that settled nothing, as when the judge is down, the calls do not queue up for the next.
    const wasSettled = (await waitWhileWanted(request, other)) ?? false;
    return reviewOnce(request, reviews, steps, Date.now(), wasSettled);
  }
  const settlement = steps.conclude(assessment, since);
  const kept = settlement.then(
    (settled) => keepOutcome(settled, reviews),
    () => false,
  );
  if (code.isOnlyConcern) reviews.announce(code.found, kept);
  await kept;
  return settlement;
}

async function keepOutcome(settlement: Settlement, reviews: Reviews): Promise<boolean> {
  const code = settlement.assessment?.code;
  const refusal = code && settlement.final.verdict !== "allow" ? refusalIn(settlement, code) : undefined;
  if (!code || (settlement.final.verdict !== "allow" && !refusal)) return false;
  const kept = await Promise.all(
    code.found.map(
      ({ repository, keys }) => keys.length > 0 && reviews.settle({ repository, keys, refusal }),
    ),
  );
  return kept.some(Boolean);
}
