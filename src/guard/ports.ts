// What the guard is handed.
import type { AcceptedFiles, Lookout } from "../../shared/store.ts";
import type { Configuration } from "../config/configuration.ts";

interface ChangeQuestion {
  readonly path: string;
  /** One line each, those that loosen first. Anyone may have written them, so escape them before showing. */
  readonly changes: readonly string[];
  /** The change was made while this omp was not running. */
  readonly beforeStart: boolean;
}

/** Asks whether a looser config or policy is the user's own. Undefined means that it was dismissed. */
export type ChangeDialog = (question: ChangeQuestion) => Promise<"keep" | "restore" | undefined>;

export interface GuardParts {
  readonly configuration: Configuration;
  readonly store: AcceptedFiles & Lookout;
  /** Undefined when headless. */
  dialog(): ChangeDialog | undefined;
  /** Tells the person; when headless, on standard error. */
  warn(message: string): void;
}
