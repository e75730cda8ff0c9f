/** From the most lenient to the strictest: the call runs, a person decides, the call is blocked. */
export const VERDICTS = ["allow", "ask", "deny"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The steps of the pipeline, in order. */
export const STAGES = [
  "self-protection",
  "floor",
  "user-rule",
  "protected-path",
  "grant",
  "routine",
  "triage",
  "new-code",
  "judge",
  "human",
] as const;
export type Stage = (typeof STAGES)[number];

/** What a blocked agent is told stopped its call. */
export type Origin = "rule" | "classifier" | "fail-closed" | "protected-path" | "user-declined" | "tamper";

/** One step's answer, with its explanation. */
export interface Ruling {
  readonly verdict: Verdict;
  readonly stage: Stage;
  readonly origin: Origin;
  /** Safe to show the agent: it never holds a protected path. */
  readonly reason: string;
  /** A safer way to the same end. */
  readonly advice?: string;
  /** The reason quotes a policy rule's own, which may name a safer way. */
  readonly hasUsersReason?: boolean;
  /** The judge would deny it, and only the person may overrule that. */
  readonly wouldDeny?: boolean;
  /** The protected path that was hit. For the dialog and the audit log only. */
  readonly protectedPath?: string;
}

/** The strictest of the rulings; of equals, the first. */
export function strictest(rulings: Iterable<Ruling | undefined>): Ruling | undefined {
  let worst: Ruling | undefined;
  for (const ruling of rulings) {
    if (ruling && (!worst || VERDICTS.indexOf(ruling.verdict) > VERDICTS.indexOf(worst.verdict)))
      worst = ruling;
  }
  return worst;
}
