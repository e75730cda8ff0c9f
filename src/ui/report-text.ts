// A run's report, for a later step of a job and for the people who read its summary. Both may be public.
import { maskerFor } from "../../shared/mask.ts";
import { REDACTED_CHARACTERS, redactForModel } from "../../shared/secrets/redact.ts";
import { mapStrings } from "../../shared/strings.ts";
import type { Stage } from "../../shared/verdict.ts";
import type { Settings } from "../config/settings.ts";
import type { Decision } from "../gate/ports.ts";
import { clip, wholeAction } from "./action-text.ts";
import { count, lines } from "./format.ts";

export interface BlockedCall {
  readonly agent: string;
  readonly tool: string;
  readonly action: string;
  readonly stage: Stage;
  readonly reason: string;
}

export interface Report {
  /** False until the run has ended, and so for good if omp was killed. */
  readonly finished: boolean;
  /** Why the gate could not do its work. */
  readonly problem: string | null;
  readonly counts: Readonly<Partial<Record<Stage, { allowed: number; denied: number }>>>;
  readonly blocked: readonly BlockedCall[];
}

/** Takes secrets and protected paths out of every string in a value. */
export type Censor = <Value>(value: Value) => Value;

export const FIELD_WIDTH = 1000;
const NAME_WIDTH = 100;
/** GitHub drops a step's whole summary when it is over 1 MiB. */
const CALLS_IN_SUMMARY = 100;

/** Its markers carry no fingerprint, with which a reader could confirm a guess. */
export function censorFor(
  { protectedPaths }: Settings,
  bases: readonly string[],
  hideKnown: (text: string) => string,
): Censor {
  const paths = protectedPaths.flatMap(({ spelled, real }) => [spelled, real]);
  const mask = maskerFor(paths, bases);
  const hide = (text: string): string => hideKnown(text.slice(0, REDACTED_CHARACTERS));
  return (value) => mapStrings(redactForModel(mapStrings(value, hide)), mask);
}

export function blockedCall({ request, final, asked, answer }: Decision, censor: Censor): BlockedCall {
  const { call } = request;
  const action = final.protectedPath
    ? "(on a protected path)"
    : wholeAction({ ...call, input: censor(call.input) });
  const neededPerson = asked && !answer && final.origin !== "fail-closed";
  return {
    agent: clip(censor(request.agent), NAME_WIDTH),
    tool: clip(censor(call.tool), NAME_WIDTH),
    // The second pass is for the names of fields.
    action: clip(censor(action), FIELD_WIDTH),
    stage: final.stage,
    reason: clip(`${neededPerson ? "needs approval: " : ""}${censor(final.reason)}`, FIELD_WIDTH),
  };
}

/** Whatever an agent or a repository wrote is on indented lines, which Markdown shows as they are. */
export function jobSummary({ problem, counts, blocked }: Report): string {
  const rows = Object.entries(counts).map(([stage, n]) => `| ${stage} | ${n.allowed} | ${n.denied} |`);
  const entries = blocked
    .slice(0, CALLS_IN_SUMMARY)
    .map(({ agent, tool, action, stage, reason }) =>
      lines(`    ${agent}, ${tool}: ${action}`, `      ${stage}: ${reason}`),
    );
  const omitted = blocked.length - entries.length;
  const blocks = [
    `### omp-verdict blocked ${count(blocked.length, "call")}`,
    problem && `**The gate could not do its work.**\n\n    ${problem}`,
    rows.length > 0 && lines("| Stage | Allowed | Denied |", "|---|--:|--:|", ...rows),
    ...entries,
    omitted > 0 && `And ${count(omitted, "more call")}. \`--auto-mode-report FILE\` lists them all.`,
  ];
  return `\n\n${blocks.filter(Boolean).join("\n\n")}\n`;
}
