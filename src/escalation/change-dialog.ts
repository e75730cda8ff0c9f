// The question about a config or policy that has become looser. It takes its turn on the screen with the asks.
import type { ChangeDialog } from "../guard/ports.ts";
import { escapeForTerminal } from "../ui/escape.ts";
import type { Dialogs } from "./dialogs.ts";

/** Preselected, so that a stray Enter neither accepts the change nor locks the gate. */
const LATER = "Decide later";
const KEEP = "Keep: this change is mine";
const RESTORE = "Restore the earlier file and lock the gate";

export function changeDialog(dialogs: Dialogs, closing: AbortSignal): ChangeDialog {
  return async ({ path, changes, beforeStart }) => {
    const question = {
      heading: "The gate's settings were loosened. Was it you?",
      subject: changes.map(escapeForTerminal).join("\n"),
      notes: [
        `${path} was changed ${beforeStart ? "before this omp started" : "while omp was running"}.`,
        "Until you decide, calls are denied. A lock lasts until omp restarts.",
      ],
      choices: [LATER, KEEP, RESTORE],
    };
    const choice = await dialogs.open(closing, (dialog) => dialog.choose(() => question)).catch(() => LATER);
    return choice === KEEP ? "keep" : choice === RESTORE ? "restore" : undefined;
  };
}
