import type { Verdict } from "../../shared/verdict.ts";
import type { Providers } from "./providers.ts";

/** One call before the judge. */
export interface Hearing {
  readonly id: number;
  readonly transcript: string;
  readonly hasProtectedPaths: boolean;
  readonly dueAt: number;
  /** Fires when omp abandons the call. */
  readonly signal: AbortSignal;
  readonly providers: Providers;
}

export interface Opinion {
  readonly verdict: Verdict;
  readonly reason: string;
  /** In whole percent. Only judgment models have one. */
  readonly confidence?: number;
}

export interface Failure {
  /** A phrase that follows the model's name: "gave no answer in time". */
  readonly error: string;
  /** `outage`: the provider is slow or down for now. `final`: there is no point in trying again. */
  readonly kind: "outage" | "rejected" | "malformed" | "final";
}

/** What came of asking one model, over all attempts. */
export type Consultation = (Opinion | { readonly error: string }) & { readonly rawResponse: string };

export function elapsedSince(started: number): number {
  return Math.round(performance.now() - started);
}
