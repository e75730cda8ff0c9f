// The dialog that shows what an undo would change.
import type { Preview } from "../../shared/undo.ts";
import { diffLines } from "./diff.ts";
import { escapeForTerminal } from "./escape.ts";
import { count } from "./format.ts";
import type { Question } from "./question.ts";
import { shown } from "./undo-text.ts";

const MOST_FILES = 40;
const MOST_LINES_OF_A_FILE = 40;

export function undoQuestion(steps: readonly Preview[], cwd: string): Question {
  const lines = steps
    .slice(0, MOST_FILES)
    .flatMap((step) => [escapeForTerminal(`${shown(step.path, cwd)} ${fateOf(step)}`), ...diffOf(step)]);
  if (steps.length > MOST_FILES) lines.push(`and ${count(steps.length - MOST_FILES, "more file")}`);
  return {
    heading: `Put back ${count(steps.length, "file")}?`,
    subject: lines.join("\n"),
    notes: ["What this replaces is kept first, so you can take it back."],
    refusals: ["Cancel"],
    commitments: ["Put back"],
  };
}

function fateOf({ now, wanted }: Preview): string {
  if (wanted.kind === "unkept") return `cannot come back: it ${wanted.why}`;
  if (wanted.kind === "absent") return "is removed";
  if (wanted.kind === "link") return `becomes a link to ${wanted.to}`;
  if (now.kind === "absent") return "comes back";
  return "mode" in now && now.mode !== wanted.mode
    ? `is put back, with mode ${wanted.mode.toString(8)}`
    : "is put back";
}

function diffOf({ texts }: Preview): string[] {
  const lines = (texts && diffLines(...texts)) ?? [];
  const more = lines.length - MOST_LINES_OF_A_FILE;
  const kept =
    more > 0 ? [...lines.slice(0, MOST_LINES_OF_A_FILE), `and ${count(more, "more line")}`] : lines;
  return kept.map((line) => `  ${line.slice(0, 400)}`);
}
