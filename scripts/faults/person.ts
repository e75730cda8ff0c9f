// The person at the terminal, behind omp's selector and text field.
import { CHOICES } from "../../src/escalation/ask-question.ts";
import type { Case, Cases } from "./cases.ts";
import type { StandInOptions } from "./stand-in.ts";

const GLANCE_MS = 8;

interface Shown {
  readonly subject: Case | undefined;
  readonly choices: readonly unknown[];
  readonly isEndUnseen: boolean;
  answer(choice: string | undefined): void;
  fail(error: Error): void;
}

export function noteFor({ name }: Case): string {
  return `not ${name}, please`;
}

export class Person {
  /** While the person is away, asks pile up and time out. */
  isAway = false;
  readonly dialogs: StandInOptions["dialogs"];
  readonly #open = new Set<Shown>();
  readonly #glancing = setInterval(() => this.#glance(), GLANCE_MS).unref();
  #lastDeclined: Case | undefined;
  #lastShown: Case | undefined;
  #seenToEnd: Case | undefined;

  /** `opened` is told of each selector, before it counts as open. */
  constructor(cases: Cases, opened: (subject: Case | undefined) => void) {
    this.dialogs = {
      select: (text, choices, options) => {
        // The notes beneath the subject may quote other calls.
        const isLaterPage = /Page (?!1 )\d+ of/.test(text);
        const subject = isLaterPage ? this.#lastShown : cases.namedIn(text.split("\nWhy:")[0]);
        this.#lastShown = subject;
        if (!text.includes("THERE IS MORE")) this.#seenToEnd = subject;
        opened(subject);
        return this.#show({ subject, choices, isEndUnseen: this.#seenToEnd !== subject }, options?.signal);
      },
      input: async () => this.#lastDeclined && noteFor(this.#lastDeclined),
    };
  }

  get openDialogs(): number {
    return this.#open.size;
  }

  leave(): void {
    clearInterval(this.#glancing);
  }

  /** As in omp, the signal closes it with no answer. */
  #show(page: Omit<Shown, "answer" | "fail">, signal?: AbortSignal): Promise<string | undefined> {
    if (signal?.aborted) return Promise.resolve(undefined);
    const { promise, resolve, reject } = Promise.withResolvers<string | undefined>();
    const shown = { ...page, answer: resolve, fail: reject };
    this.#open.add(shown);
    signal?.addEventListener("abort", () => {
      this.#open.delete(shown);
      resolve(undefined);
    });
    return promise;
  }

  #glance(): void {
    const [shown] = this.#open;
    if (!shown?.subject || this.isAway) return;
    const { subject, choices } = shown;
    const { reaction } = subject;
    this.#open.delete(shown);
    if (shown.isEndUnseen) {
      // No answer yet: an allow before the last page must only turn to it.
      shown.answer(CHOICES.once);
      return;
    }
    subject.reacted = true;
    if (reaction === "explain") this.#lastDeclined = subject;
    if (reaction === "break") shown.fail(new Error("the terminal went away"));
    else if (reaction === "dismiss") shown.answer(undefined);
    else shown.answer(choices.includes(CHOICES[reaction]) ? CHOICES[reaction] : CHOICES.once);
  }
}
