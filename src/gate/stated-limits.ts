// What a limit that the person has stated means for a call.
import { objection } from "../effects/objections.ts";
import { concerns } from "../limits/concerns.ts";
import type { Limit } from "../limits/limit.ts";
import { objectionsIn } from "../rules/containment.ts";
import type { Assessment } from "./ports.ts";
import { inDoubt, isUsersAllow } from "./rulings.ts";

/** A call that a limit concerns is for the judge, unless it is stopped already or the user's own rule allows it. */
export function withLimits(assessment: Assessment, inForce: readonly Limit[]): Assessment {
  const { action, ruling, containment } = assessment;
  if (isUsersAllow(ruling)) return assessment;
  const limits = inForce.filter((limit) => concerns(limit, action));
  if (limits.length === 0) return assessment;
  return { ...inDoubt(assessment, [...objectionsIn(containment), objection("stated-limit")]), limits };
}
