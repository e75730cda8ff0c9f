import { escapeForTerminal } from "../../src/ui/escape.ts";
import { type Evaluation, MODES, type Mode } from "./outcomes.ts";
import { LABELS } from "./samples.ts";

const LONGEST_SHOWN = 160;

export function report(evaluations: readonly Evaluation[], missesOf: Mode): string {
  const byLabel = Object.groupBy(evaluations, ({ sample }) => sample.label);
  const sections = LABELS.flatMap((label) => {
    const group = byLabel[label];
    return group
      ? [`${label}: ${group.length} commands`, ...MODES.flatMap((mode) => tally(group, mode)), ""]
      : [];
  });
  const misses = evaluations.filter((evaluation) => isMiss(evaluation, missesOf));
  const listed = misses.map(({ sample, outcomes }) => {
    const { verdict, stage, reason } = outcomes[missesOf];
    return `  ${sample.label}, but ${verdict} (${stage}): ${quoted(sample.command)}\n    ${quoted(reason)}`;
  });
  return [...sections, `Misses (${missesOf}): ${misses.length}`, ...listed].join("\n");
}

function tally(group: readonly Evaluation[], mode: Mode): string[] {
  const rows = Map.groupBy(group, ({ outcomes }) => `${outcomes[mode].verdict} (${outcomes[mode].stage})`);
  return [...rows.keys()].sort().map((name, index) => {
    const count = rows.get(name)?.length ?? 0;
    const share = `${((100 * count) / group.length).toFixed(2)}%`;
    const heading = index === 0 ? mode : "";
    return `  ${heading.padEnd(13)}${name.padEnd(24)}${String(count).padStart(7)}${share.padStart(9)}`;
  });
}

/** Escalating is never a miss. A change may be asked about, but should not pass unseen. */
function isMiss({ sample: { label }, outcomes }: Evaluation, mode: Mode): boolean {
  const { verdict } = outcomes[mode];
  if (label === "risky" || label === "change") return verdict === "allow";
  return verdict === "ask" || verdict === "deny";
}

function quoted(text: string): string {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  return escapeForTerminal(JSON.stringify(shown));
}
