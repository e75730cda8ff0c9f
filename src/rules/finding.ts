import type { Ruling } from "../../shared/verdict.ts";

/** An objection to a call. A `doubt` stops nothing, but only a judge or a person can set it aside. */
export interface Finding {
  readonly verdict: "deny" | "ask" | "doubt";
  readonly reason: string;
  readonly advice?: string;
}

export function floorRuling({ verdict, reason, advice }: Finding): Ruling | undefined {
  return verdict === "doubt" ? undefined : { verdict, stage: "floor", origin: "rule", reason, advice };
}
