// The gate's dialogs in an editor, where omp turns a selector into a form. As in the terminal, no timeout is used.
import type { ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import PQueue from "p-queue";
import type { Dialog, Dialogs } from "../escalation/dialogs.ts";
import { formText } from "../ui/question.ts";

/** Undefined where the editor has no forms. */
export function editorDialogs(ui: ExtensionUIContext): Dialogs | undefined {
  if (!hasForms(ui)) return undefined;
  const turns = new PQueue({ concurrency: 1 });
  return {
    open: (signal, converse) => turns.add(() => converse(formsOn(ui, signal)), { signal }),
    // A form cannot be changed once it is sent.
    refresh() {},
  };
}

function formsOn(ui: ExtensionUIContext, signal: AbortSignal): Dialog {
  return {
    async choose(current) {
      const question = current();
      const choices = [...question.refusals, ...question.commitments];
      const choice = await ui.select(formText(question), choices, { signal });
      signal.throwIfAborted();
      return choice;
    },
    type: (prompt) => ui.input(prompt, undefined, { signal }),
  };
}

/**
 * omp does not say, and without forms a selector reads as dismissed. But omp looks at a selector's choices
 * only for an editor that has forms, and it sends no selector that is already cancelled.
 */
function hasForms(ui: ExtensionUIContext): boolean {
  let isLookedAt = false;
  const choice = {
    get label(): string {
      isLookedAt = true;
      return "";
    },
  };
  ui.select("", [choice], { signal: AbortSignal.abort() }).catch(() => undefined);
  return isLookedAt;
}
