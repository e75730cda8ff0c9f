// The gate's dialogs, in the main agent's terminal UI. They are built on omp's selector, which takes its turn
// with omp's own prompts. Its timeout is never used, because it answers with whatever is highlighted.
import type { ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import PQueue from "p-queue";
import type { Dialog, Dialogs } from "../../escalation/dialogs.ts";
import { pagesOf, type Question } from "../../ui/question.ts";
import type { Keyboard } from "./keyboard.ts";

const STRAY_KEYS = "Those keys may have been meant for the editor. Choose again.";
const UNSEEN_END = "You had not seen how this ends. Choose again, or press ← to go back.";

interface View {
  /** Past the last page means the last. */
  readonly page: number;
  /** Why the last choice was not taken. */
  readonly caution?: string;
}

/** A selector ends in a choice, or is replaced by another view. */
type Ending = { readonly choice: string | undefined } | { readonly next: View };

export class TerminalDialogs implements Dialogs {
  readonly #ui: ExtensionUIContext;
  readonly #keyboard: Keyboard;
  readonly #alert: () => Promise<void>;
  readonly #turns = new PQueue({ concurrency: 1 });
  #redraw: (() => void) | undefined;
  #hasShownEnd = false;

  constructor(ui: ExtensionUIContext, keyboard: Keyboard, alert: () => Promise<void>) {
    this.#ui = ui;
    this.#keyboard = keyboard;
    this.#alert = alert;
  }

  open<Result>(signal: AbortSignal, converse: (dialog: Dialog) => Promise<Result>): Promise<Result> {
    return this.#turns.add(async () => {
      await this.#keyboard.idle(signal);
      signal.throwIfAborted();
      await this.#alert();
      return converse({
        choose: (question) => this.#choose(question, signal),
        type: (prompt) => this.#ui.input(prompt, undefined, { signal }),
      });
    });
  }

  refresh(): void {
    this.#redraw?.();
  }

  /** A selector's text is fixed, so another page, or fresher text, is shown by replacing the selector. */
  async #choose(question: () => Question, signal: AbortSignal): Promise<string | undefined> {
    this.#keyboard.shield();
    this.#hasShownEnd = false;
    try {
      let view: View = { page: 0 };
      for (;;) {
        const ending = await this.#show(question(), view, signal);
        signal.throwIfAborted();
        if ("choice" in ending) return ending.choice;
        view = ending.next;
      }
    } finally {
      this.#keyboard.unshield();
      this.#redraw = undefined;
    }
  }

  async #show(question: Question, view: View, signal: AbortSignal): Promise<Ending> {
    const pages = pagesOf(question, process.stdout);
    const lastPage = pages.count - 1;
    const page = Math.min(view.page, lastPage);
    this.#hasShownEnd ||= page === lastPage;
    const replaced = new AbortController();
    let next: View | undefined;
    const replaceWith = (target: View): void => {
      next = target;
      replaced.abort();
    };
    // Once a key has been pressed the cursor may have moved, and replacing the selector would move it back.
    const presses = this.#keyboard.presses;
    this.#redraw = () => {
      if (this.#keyboard.presses === presses) replaceWith(view);
    };
    const layOutAfresh = (): void => replaceWith({ page: 0 });
    process.stdout.once("resize", layOutAfresh);
    const { refusals, commitments } = question;
    let numbered: string | undefined;
    this.#keyboard.onDigit = (digit) => {
      numbered = question.isNumbered && this.#hasShownEnd ? commitments[digit - 1] : undefined;
      if (numbered) replaced.abort();
      return numbered !== undefined;
    };
    const choice = await this.#ui
      .select(pages.text(page), [...refusals, ...commitments], {
        signal: AbortSignal.any([signal, replaced.signal]),
        helpText: view.caution
          ? this.#ui.theme.fg("warning", view.caution)
          : `${question.isNumbered ? "number choose  " : ""}↑/↓ move  enter choose  esc ${refusals[0].toLowerCase()}`,
        onLeft: page > 0 ? () => replaceWith({ page: page - 1 }) : undefined,
        onRight: page < lastPage ? () => replaceWith({ page: page + 1 }) : undefined,
      })
      .finally(() => process.stdout.off("resize", layOutAfresh));

    if (numbered) return { choice: numbered };
    if (next) return { next };
    if (choice === undefined || refusals.includes(choice)) return { choice };
    if (!this.#keyboard.isDeliberate) return { next: { page, caution: STRAY_KEYS } };
    return this.#hasShownEnd ? { choice } : { next: { page: Infinity, caution: UNSEEN_END } };
  }
}
