// `/smart-approve undo`: the person picks a call, sees what would change, and confirms.
import type { EndedCall } from "../../../shared/undo.ts";
import { DEFAULT_UNDO } from "../../config/defaults.ts";
import { info, type Reply, warning } from "../../config/setters.ts";
import type { Dialog } from "../../escalation/dialogs.ts";
import { CHOICE_WIDTH } from "../../ui/question.ts";
import { callLine, callsText, noCopyText, undoneText } from "../../ui/undo-text.ts";
import { preview, recentCalls, targetsOf, undo } from "../../undo/undo.ts";
import type { Thread } from "../thread.ts";

const COMMAND = "/smart-approve undo";
const CANCEL = "Cancel";
const CALLS_OFFERED = 8;

/** With no dialogs, as over RPC, it is like the command line: it lists, or undoes what is named. */
export async function undoCommand(thread: Thread, argument: string): Promise<Reply> {
  const { store, configuration } = thread.runtime;
  const retention = configuration.config.undo ?? DEFAULT_UNDO;
  const calls = argument ? [] : await recentCalls(store);
  if (!argument && (calls.length === 0 || !thread.dialogs))
    return info(callsText(calls, thread.cwd, COMMAND));

  const word = argument || (await converse(thread, (dialog) => pick(dialog, calls)));
  if (!word) return info("Nothing was undone.");
  for (const target of targetsOf(word, thread.cwd)) {
    const steps = await preview(store, target, retention);
    if (steps.length > 0 && thread.dialogs) {
      // Loaded only now, so that the library does not slow omp's start.
      const question = (await import("../../ui/undo-question.ts")).undoQuestion(steps, thread.cwd);
      const choice = await converse(thread, (dialog) => dialog.choose(() => question));
      if (choice !== question.commitments[0]) return info("Nothing was undone.");
    }
    const undone = await undo(store, target, retention);
    if (undone) return (undone.failed.length > 0 ? warning : info)(undoneText(undone, thread.cwd, COMMAND));
  }
  return warning(noCopyText(word, COMMAND));
}

/** Resolves to the id of the chosen call. */
async function pick(dialog: Dialog, calls: readonly EndedCall[]): Promise<string | undefined> {
  const ids = new Map(calls.slice(0, CALLS_OFFERED).map((call) => [callLine(call, CHOICE_WIDTH), call.id]));
  const choice = await dialog.choose(() => ({
    heading: "Undo which call?",
    subject: "You will see what would change before anything does.",
    notes: [],
    refusals: [CANCEL],
    commitments: [...ids.keys()],
  }));
  return ids.get(choice ?? CANCEL);
}

async function converse<Result>(
  thread: Thread,
  work: (dialog: Dialog) => Promise<Result>,
): Promise<Result | undefined> {
  return thread.dialogs?.open(thread.stopping, work);
}
