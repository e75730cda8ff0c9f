// The text of a dry run: the outcome, and everything that the analysis saw on the way to it.

import { abridged } from "../../shared/strings.ts";
import type { Stage, Verdict } from "../../shared/verdict.ts";
import type { Target } from "../action/action.ts";
import type { Access, Command } from "../effects/effects.ts";
import type { Assessment } from "../gate/ports.ts";
import { reasonsAgainst } from "../rules/containment.ts";
import type { Layout } from "../workspace/layout.ts";
import { relativeToAny } from "../workspace/paths.ts";
import { escapeForTerminal } from "./escape.ts";

const MAX_ROWS = 20;
const LABEL_WIDTH = 11;
const ACCESS_LABELS: Readonly<Record<Access | "overwrite", string>> = {
  read: "reads",
  use: "uses",
  probe: "measures",
  write: "writes",
  overwrite: "overwrites",
  delete: "deletes",
  move: "moves",
  "change-mode": "sets mode",
  mention: "is given",
  name: "looks at",
};

export interface DryRunResult {
  /** `judge`: the call would go to the hosted model. */
  readonly verdict: Verdict | "judge";
  readonly stage: Stage;
  readonly reason: string;
}

export function dryRunResult({ ruling, containment, triage }: Assessment): DryRunResult {
  if (ruling) return { verdict: ruling.verdict, stage: ruling.stage, reason: ruling.reason };
  const flagged = triage?.band === "review" ? triage.reason : undefined;
  return {
    verdict: "judge",
    stage: "judge",
    reason: reasonsAgainst(containment)[0] ?? flagged ?? "no local model may settle it",
  };
}

export function explain(assessment: Assessment): string {
  const { action, ruling, containment, triage, code } = assessment;
  const { verdict, stage, reason } = dryRunResult(assessment);
  const touched = Object.entries(ACCESS_LABELS).flatMap(([access, label]) =>
    rows(
      label,
      action.targets
        .filter((target) => (target.overwrites ? "overwrite" : target.access) === access)
        .map((target) => targetText(target, action.layout)),
    ),
  );
  return [
    escapeForTerminal(
      `${verdict === "judge" ? "judge (the hosted model would decide)" : `${verdict} (${stage})`}: ${reason}`,
    ),
    ...rows("safer", ruling?.advice ? [ruling.advice] : []),
    ...rows("runs", action.commands.map(commandText)),
    ...touched,
    ...rows("new code", code?.lines ?? []),
    ...rows(
      "doubts",
      ruling?.protectedPath ? [] : reasonsAgainst(containment).filter((doubt) => doubt !== reason),
    ),
    ...rows("tier 1", triage ? [`${triage.band} (${triage.model})`] : []),
  ].join("\n");
}

function commandText({ line, role, unfamiliar }: Command): string {
  const note =
    role === "wrapper" ? "wrapper" : unfamiliar ? "not known" : role === "indirect" ? "indirectly" : "";
  return note ? `${line}  (${note})` : line;
}

function targetText({ spelled, real, recursive }: Target, layout: Layout): string {
  const short = (path: string): string => {
    const own = relativeToAny(path, layout.project);
    return own === undefined ? path : own || ".";
  };
  return `${short(spelled)}${short(real) === short(spelled) ? "" : ` -> ${short(real)}`}${recursive ? "  (and all beneath)" : ""}`;
}

function rows(label: string, texts: readonly string[]): string[] {
  return abridged([...new Set(texts)], MAX_ROWS).map(
    (text, index) => `  ${(index === 0 ? label : "").padEnd(LABEL_WIDTH)}${escapeForTerminal(text)}`,
  );
}
