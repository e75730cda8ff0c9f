import type { Question } from "../ui/question.ts";

/** The person's screen, which shows one dialog at a time. */
export interface Dialogs {
  /** Waits for the screen and holds it until `converse` ends. The signal closes the dialog and rejects. */
  open<Result>(signal: AbortSignal, converse: (dialog: Dialog) => Promise<Result>): Promise<Result>;
  /** Says that the open question's text has changed. */
  refresh(): void;
}

/** Each method gives undefined when the person dismisses it. */
export interface Dialog {
  choose(question: () => Question): Promise<string | undefined>;
  type(prompt: string): Promise<string | undefined>;
}
