import type { ProviderCondition } from "../../shared/judge-protocol.ts";
import type { Health } from "../bus/actor.ts";
import { count } from "./format.ts";

export interface FooterFacts {
  readonly isOn: boolean;
  readonly isLocked: boolean;
  readonly waiting: number;
  readonly provider: ProviderCondition;
  readonly workers: readonly Pick<Health, "name" | "state">[];
}

type Paint = (colour: "success" | "warning" | "error", text: string) => string;

export function footerOf(facts: FooterFacts, paint: Paint): string {
  const { isOn, isLocked, waiting, provider, workers } = facts;
  const parts = [
    isOn ? paint("success", "auto mode on") : paint("warning", "auto mode off"),
    isLocked && paint("error", "locked until restart"),
    waiting > 0 && paint("warning", `${count(waiting, "ask")} waiting`),
    ...workers.filter(({ state }) => state === "down").map(({ name }) => paint("error", `${name} down`)),
    ...provider.failing.map(({ status, remedy }) =>
      paint("warning", `judge unavailable: ${status}; ${remedy}`),
    ),
  ];
  return parts.filter(Boolean).join(" · ");
}
