// What the dialog for an ask says and offers.
import type { Ruling } from "../../shared/verdict.ts";
import type { Ask, UnreviewedCode } from "../gate/ports.ts";
import { type Scope, scopeLabel } from "../grants/scope.ts";
import { clip, wholeAction } from "../ui/action-text.ts";
import { codeText } from "../ui/code-text.ts";
import { CHOICE_WIDTH, type Question } from "../ui/question.ts";

export const CHOICES = {
  deny: "Deny",
  explain: "Deny and tell the agent why",
  once: "Allow once",
  session: "Allow for this session",
  always: "Always allow in this project",
} as const;

/** For a scope whose name is too long for a choice, and so is given in a note. */
const ALL_OF_THE_KIND = "Always allow calls of its kind in this project";

const GRANTS_OFFERED: Readonly<Record<Ask["grantable"], readonly string[]>> = {
  never: [],
  session: [CHOICES.session],
  always: [CHOICES.session, CHOICES.always],
};

/** The call, as a diff if it writes or edits, and the new code that it would run. */
export async function askSubject(ask: Ask): Promise<string> {
  const { call } = ask.request;
  const changesFile = call.tool === "write" || call.tool === "edit";
  const text = changesFile ? await (await import("../ui/change-text.ts")).changeText(ask) : wholeAction(call);
  return [text, ...codeText(ask.code?.found ?? [], ask.action.layout)].join("\n");
}

/** `sharing` counts the asks that this dialog stands for, and `behind` the others in the queue. */
export function askQuestion(
  ask: Ask,
  subject: string,
  sharing: number,
  behind: number,
  scope?: Scope,
): Question {
  const { request, ruling, action } = ask;
  const crowd = [
    sharing > 1 && `${sharing} agents wait on this; Allow once answers only the first.`,
    behind > 0 && `${behind} more ${behind === 1 ? "ask waits" : "asks wait"} behind it.`,
  ];
  const notes = [
    `Why: ${clip(ruling.reason, 400)}`,
    ruling.wouldDeny && "Allow it only if you are sure that the judge is wrong.",
    ask.irreversible && `Take care: ${clip(ask.irreversible, 400)}`,
    ruling.protectedPath && `Protected path: ${ruling.protectedPath}`,
    ask.code ? codeNote(ask.code) : adviceOf(ruling),
    request.call.cwd !== action.layout.repository && `In: ${request.call.cwd}`,
    ...crowd,
    scope && scopeChoice(scope) === ALL_OF_THE_KIND && `Its kind: ${scopeLabel(scope)}`,
  ];
  return {
    heading: ruling.wouldDeny
      ? `WARNING: Allow ${clip(request.call.tool, 32)} for agent ${clip(request.agent, 15)}?`
      : `Allow ${clip(request.call.tool, 36)} for agent ${clip(request.agent, 20)}?`,
    subject,
    notes: notes.filter((note): note is string => Boolean(note)),
    refusals: [CHOICES.deny, CHOICES.explain],
    commitments: [CHOICES.once, ...GRANTS_OFFERED[ask.grantable], ...(scope ? [scopeChoice(scope)] : [])],
  };
}

function codeNote({ summary, isOnlyConcern }: UnreviewedCode): string {
  if (!summary) return "";
  return `${isOnlyConcern ? "Your answer holds" : "An allow holds"} for these lines until they change.`;
}

export function scopeChoice(scope: Scope): string {
  const inFull = `Always allow ${scopeLabel(scope)} in this project`;
  return inFull.length <= CHOICE_WIDTH ? inFull : ALL_OF_THE_KIND;
}

/** A ruling's advice is worded for the agent. When the gate itself is in trouble, the person needs other words. */
function adviceOf({ origin, stage, advice }: Ruling): string | undefined {
  if (origin !== "fail-closed") return advice && `Safer: ${advice}`;
  return stage === "judge"
    ? "Nothing objected to this call, but it is unchecked, so you decide. If this goes on, choose another judge with /verdict-judge."
    : "Mend that file, and calls are checked normally again.";
}
