// Keeps what is typed for the editor away from our dialogs. In omp's selector `j` and `k` move the cursor,
// on a short terminal letters filter the choices, and the editor takes arrows and Enter too.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import type { TerminalModule } from "../omp.ts";

/** A pause this long counts as having stopped typing. */
const PAUSE_MS = 1000;
/** A key that comes sooner than this after a dialog has opened is no reaction to it. */
export const REACTION_MS = 500;
const PASTE = { start: "\x1b[200~", end: "\x1b[201~" };

export class Keyboard {
  /** Grows with every key, so that a caller can tell whether any was pressed. */
  presses = 0;
  /** The last key was an Enter, and no key on the way to it looked meant for the editor. */
  isDeliberate = false;
  /** Is given a digit that looks meant for the open dialog, and says whether it has used it. */
  onDigit: ((digit: number) => boolean) | undefined;
  readonly #ui: ExtensionUIContext;
  readonly #keys: TerminalModule;
  #isShielded = false;
  #typingUntil = 0;
  #reactsAt = 0;
  #sawStrayKey = false;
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

  /** For a dialog that is about to open. Until `unshield`, only the arrows, Enter and Esc work a selector. */
  shield(): void {
    this.listen();
    this.#isShielded = true;
    this.isDeliberate = false;
    this.#awaitReaction();
  }

  unshield(): void {
    this.#isShielded = false;
    this.onDigit = undefined;
  }

  /** Resolves once the person has sent what they were typing, or paused. Rejects when the signal fires. */
  async idle(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.#typingUntil) await sleep(50, undefined, { signal });
  }

  #onKey(data: string): { data?: string; consume?: boolean } | undefined {
    const { isKeyRelease, matchesKey, extractPrintableText } = this.#keys;
    if (isKeyRelease(data)) return undefined;
    this.presses++;
    const isEnter = matchesKey(data, "enter");
    this.#typingUntil = isEnter ? 0 : Date.now() + PAUSE_MS;
    if (!this.#isShielded) return undefined;

    const text = extractPrintableText(data);
    if (/^\d$/.test(text ?? "") && !this.#sawStrayKey && Date.now() >= this.#reactsAt) {
      if (this.onDigit?.(Number(text))) return { consume: true };
    }
    const isEditing = text !== undefined || data.startsWith(PASTE.start) || matchesKey(data, "backspace");
    this.#sawStrayKey ||= isEditing || Date.now() < this.#reactsAt;
    this.isDeliberate = isEnter && !this.#sawStrayKey;
    // It may have closed a prompt of omp's that stood ahead of our dialog, which only now appears.
    if (isEnter || matchesKey(data, "escape")) this.#awaitReaction();
    // A selector ignores a paste, while a text field of omp's that stands ahead of our dialog still gets the text.
    return text?.trim() ? { data: `${PASTE.start}${text}${PASTE.end}` } : undefined;
  }

  #awaitReaction(): void {
    this.#reactsAt = Date.now() + REACTION_MS;
    this.#sawStrayKey = false;
  }
}
