// The question about a config or policy that has become looser. It takes its turn on the screen with the asks.
import type { ChangeDialog } from "../guard/ports.ts";
import { escapeForTerminal } from "../ui/escape.ts";
import type { Question } from "../ui/question.ts";
import type { Dialogs } from "./dialogs.ts";

/** Preselected, so that a stray Enter neither accepts the change nor locks the gate. */
const LATER = "Decide later";
const KEEP = "Keep: this change is mine";
const RESTORE = "Restore the earlier file and lock the gate";

export function changeDialog(dialogs: Dialogs, closing: AbortSignal): ChangeDialog {
  return async ({ path, changes, beforeStart }) => {
    const question: Question = {
      heading: "The gate's settings were loosened. Was it you?",
      subject: changes.map(escapeForTerminal).join("\n"),
      notes: [
        `${path} was changed ${beforeStart ? "before this omp started" : "while omp was running"}.`,
        "Calls are denied until you decide. If it was not you, restore the file: every call is then denied until you restart omp.",
      ],
      refusals: [LATER],
      commitments: [KEEP, RESTORE],
    };
    const choice = await dialogs.open(closing, (dialog) => dialog.choose(() => question)).catch(() => LATER);
    return choice === KEEP ? "keep" : choice === RESTORE ? "restore" : undefined;
  };
}
