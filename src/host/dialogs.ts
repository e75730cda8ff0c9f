// The gate's dialogs, in the main agent's terminal UI. They are built on omp's selector, which takes its turn
// with omp's own prompts. Its timeout is never used, because it answers with whatever is highlighted.
import type { ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import type { Dialog, Dialogs } from "../escalation/dialogs.ts";
import { pagesOf, type Question } from "../ui/question.ts";
import type { Keyboard } from "./keyboard.ts";

const HELP = "↑/↓ move  enter choose  esc dismiss";

export class TerminalDialogs implements Dialogs {
  readonly #ui: ExtensionUIContext;
  readonly #keyboard: Keyboard;
  readonly #alert: () => Promise<void>;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #redraw: (() => void) | undefined;

  constructor(ui: ExtensionUIContext, keyboard: Keyboard, alert: () => Promise<void>) {
    this.#ui = ui;
    this.#keyboard = keyboard;
    this.#alert = alert;
  }

  open<Result>(signal: AbortSignal, converse: (dialog: Dialog) => Promise<Result>): Promise<Result> {
    const turn = this.#lastTurn.then(async () => {
      await this.#keyboard.idle(signal);
      signal.throwIfAborted();
      await this.#alert();
      return converse({
        choose: (question) => this.#choose(question, signal),
        type: (prompt) => this.#ui.input(prompt, undefined, { signal }),
      });
    });
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }

  refresh(): void {
    this.#redraw?.();
  }

  /** A selector's text is fixed, so another page, or fresher text, is shown by replacing the selector. */
  async #choose(question: () => Question, signal: AbortSignal): Promise<string | undefined> {
    this.#keyboard.listen();
    this.#keyboard.shielded = true;
    try {
      let page = 0;
      for (;;) {
        const shown = await this.#show(question(), page, signal);
        signal.throwIfAborted();
        if (shown.nextPage === undefined) return shown.choice;
        page = shown.nextPage;
      }
    } finally {
      this.#keyboard.shielded = false;
      this.#redraw = undefined;
    }
  }

  async #show(
    question: Question,
    wantedPage: number,
    signal: AbortSignal,
  ): Promise<{ choice?: string; nextPage?: number }> {
    const pages = pagesOf(question, process.stdout);
    const page = Math.min(wantedPage, pages.count - 1);
    const replaced = new AbortController();
    let nextPage: number | undefined;
    const turnTo = (target: number): void => {
      nextPage = target;
      replaced.abort();
    };
    // Once a key has been pressed the cursor may have moved, and replacing the selector would move it back.
    const presses = this.#keyboard.presses;
    this.#redraw = () => {
      if (this.#keyboard.presses === presses) turnTo(page);
    };
    const choice = await this.#ui.select(pages.text(page), [...question.choices], {
      signal: AbortSignal.any([signal, replaced.signal]),
      helpText: HELP,
      onLeft: page > 0 ? () => turnTo(page - 1) : undefined,
      onRight: page + 1 < pages.count ? () => turnTo(page + 1) : undefined,
    });
    return { choice, nextPage };
  }
}
