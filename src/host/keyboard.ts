// Keeps what is typed for the editor away from our dialogs. In omp's selector `j` and `k` move the cursor,
// and on a short terminal letters filter the choices, so a sentence that ends in Enter could approve a call.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import type { TerminalModule } from "./omp.ts";

/** A pause this long counts as having stopped typing. */
const PAUSE_MS = 1000;

export class Keyboard {
  /** While true, only the arrows, Enter and Esc work a selector. */
  shielded = false;
  /** Grows with every key, so that a caller can tell whether any was pressed. */
  presses = 0;
  readonly #ui: ExtensionUIContext;
  readonly #keys: TerminalModule;
  #typingUntil = 0;
  #stopListening: (() => void) | undefined;

  constructor(ui: ExtensionUIContext, keys: TerminalModule) {
    this.#ui = ui;
    this.#keys = keys;
  }

  /** To be called again whenever omp may have dropped its listeners, as it does on changing session. */
  listen(): void {
    this.#stopListening?.();
    this.#stopListening = this.#ui.onTerminalInput((data) => this.#onKey(data));
  }

  /** Resolves once the person has sent what they were typing, or paused. Rejects when the signal fires. */
  async idle(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.#typingUntil) await sleep(50, undefined, { signal });
  }

  #onKey(data: string): { data: string } | undefined {
    const { isKeyRelease, matchesKey, extractPrintableText } = this.#keys;
    if (isKeyRelease(data)) return undefined;
    this.presses++;
    this.#typingUntil = matchesKey(data, "enter") ? 0 : Date.now() + PAUSE_MS;
    const text = this.shielded ? extractPrintableText(data) : undefined;
    // A selector ignores a paste, while a text field of omp's that stands ahead of our dialog still gets the text.
    return text?.trim() ? { data: `\x1b[200~${text}\x1b[201~` } : undefined;
  }
}
