import type { Health } from "../bus/actor.ts";
import { count } from "./format.ts";

export interface FooterFacts {
  readonly isOn: boolean;
  readonly isLocked: boolean;
  readonly waiting: number;
  /** Its provider keeps failing. */
  readonly isJudgeUnavailable: boolean;
  readonly workers: readonly Pick<Health, "name" | "state">[];
}

type Paint = (colour: "success" | "warning" | "error", text: string) => string;

export function footerOf(facts: FooterFacts, paint: Paint): string {
  const { isOn, isLocked, waiting, isJudgeUnavailable, workers } = facts;
  const parts = [
    isOn ? paint("success", "auto mode on") : paint("warning", "auto mode off"),
    isLocked && paint("error", "locked until restart"),
    waiting > 0 && paint("warning", `${count(waiting, "ask")} waiting`),
    isJudgeUnavailable && paint("warning", "judge unavailable"),
    ...workers.filter(({ state }) => state === "down").map(({ name }) => paint("error", `${name} down`)),
  ];
  return parts.filter(Boolean).join(" · ");
}
