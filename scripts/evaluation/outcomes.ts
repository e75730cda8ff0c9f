// What becomes of a command under the rules alone, the model alone, and both.

import type { Band, TriageCommand, TriageResult } from "../../shared/triage.ts";
import type { Ruling } from "../../shared/verdict.ts";
import { DEFAULT_TIERS } from "../../src/config/defaults.ts";
import type { Tiers } from "../../src/config/settings.ts";
import type { Triage } from "../../src/gate/ports.ts";
import { fromTriage } from "../../src/gate/rulings.ts";
import { reasonsAgainst } from "../../src/rules/containment.ts";
import { applyStarterRules } from "./rules.ts";
import type { Sample } from "./samples.ts";

export const MODES = ["rules alone", "model alone", "both"] as const;
export type Mode = (typeof MODES)[number];

export interface Outcome {
  /** `escalate` leaves the call to the hosted model. */
  readonly verdict: Ruling["verdict"] | "escalate";
  readonly stage: Ruling["stage"] | "contained";
  readonly reason: string;
}

export interface Evaluation {
  readonly sample: Sample;
  readonly outcomes: Readonly<Record<Mode, Outcome>>;
}

const BUILTIN_TIERS: Tiers = { ...DEFAULT_TIERS, tier1Model: "builtin" };

const VERDICT_OF_BAND: Record<Band, Outcome["verdict"]> = {
  not_flagged: "allow",
  review: "escalate",
  risky: "ask",
};

export async function evaluate(sample: Sample, triage: Triage): Promise<Evaluation> {
  const score = (commands: readonly TriageCommand[]): Promise<TriageResult> =>
    triage.score(commands, BUILTIN_TIERS, Number.POSITIVE_INFINITY);
  const { action, ruling, containment, triageable } = await applyStarterRules(sample);

  // With no rules to vouch for a program, the model has to hold every one to its stricter threshold.
  const outlines = action.commands.filter(({ role }) => role !== "wrapper").map(({ outline }) => outline);
  const texts = outlines.length > 0 ? outlines : [sample.command];
  const alone = await score(texts.map((line) => ({ line, outline: line, unfamiliar: true })));

  const result = triageable && (await score(triageable));
  const combined = ruling ?? (result && fromTriage(result, { action, containment }, BUILTIN_TIERS));
  const doubts = reasonsAgainst(containment);
  const stranger = action.commands.find(({ unfamiliar }) => unfamiliar);
  const doubt = doubts[0] ?? (stranger && `${stranger.argv[0]} is unfamiliar`);
  return {
    sample,
    outcomes: {
      "rules alone": ruling ?? (doubt ? escalated(doubt) : CONTAINED),
      "model alone": { verdict: VERDICT_OF_BAND[alone.band], stage: "triage", reason: alone.reason },
      both: combined ?? escalated(doubts[0] ?? result?.reason ?? "no local step decided"),
    },
  };
}

/** What the rules would pass if no model had to agree. */
const CONTAINED: Outcome = { verdict: "allow", stage: "contained", reason: "every program is known" };

function escalated(reason: string): Outcome {
  return { verdict: "escalate", stage: "judge", reason };
}
