import type { Health } from "../bus/actor.ts";
import { count } from "./format.ts";

export interface FooterFacts {
  readonly isOn: boolean;
  readonly isLocked: boolean;
  readonly waiting: number;
  readonly workers: readonly Pick<Health, "name" | "state">[];
}

type Paint = (colour: "success" | "warning" | "error", text: string) => string;

export function footerOf({ isOn, isLocked, waiting, workers }: FooterFacts, paint: Paint): string {
  const parts = [
    isOn ? paint("success", "auto mode on") : paint("warning", "auto mode off"),
    isLocked && paint("error", "locked until restart"),
    waiting > 0 && paint("warning", `${count(waiting, "ask")} waiting`),
    ...workers.filter(({ state }) => state === "down").map(({ name }) => paint("error", `${name} down`)),
  ];
  return parts.filter(Boolean).join(" · ");
}
