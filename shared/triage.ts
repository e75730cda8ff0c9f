import type { Health } from "./bus/health.ts";

export type Band = "not_flagged" | "review" | "risky";

export const REASONS: Record<Band, string> = {
  not_flagged: "the local model flagged nothing",
  review: "the local model is unsure about a command",
  risky: "the local model rates a command as risky",
};

/** One simple command, as a local model is given it. */
export interface TriageCommand {
  /** The command in full. */
  readonly line: string;
  /** The command with its prose (messages, search patterns) elided. The built-in model is trained on this. */
  readonly outline: string;
  /** An unknown program or an unreadable task, which must pass the stricter threshold. */
  readonly unfamiliar: boolean;
}

/** The worst band among a call's commands. A model that abstains gives `review` with no score. */
export interface TriageResult {
  readonly model: "builtin" | "lancet-nano";
  readonly band: Band;
  readonly pRisky: number | null;
  readonly riskLogit: number | null;
  readonly reason: string;
  readonly durationMs: number;
}

/** A model's files and the digest of the one file that lists the digests of the rest. */
export interface Bundle {
  readonly directory: string;
  readonly digest: string;
}

/** Which model to use. What is left out of `bundle` is the worker's own pinned value. */
export type ModelChoice =
  | { readonly model: "builtin"; readonly bundle: Partial<Bundle> }
  | { readonly model: "lancet-nano"; readonly bundle: Partial<Bundle> & Pick<Bundle, "directory"> };

/** Why a model abstained. */
export interface Abstention {
  readonly cause: "bundle" | "runtime" | "input" | "deadline" | "failure";
  readonly detail: string;
}

export interface TriageRequest {
  readonly choice: ModelChoice;
  readonly commands: readonly TriageCommand[];
  /** The probability at which LANCET's `risky` starts. */
  readonly riskyThreshold: number;
}

export interface TriageAnswer {
  readonly result: Omit<TriageResult, "model" | "durationMs">;
  /** One for each command that could not be scored, even when another's `risky` decided the result. */
  readonly abstentions: readonly Abstention[];
}

export interface TriageApi {
  score(request: TriageRequest, deadline: number): Promise<TriageAnswer>;
}

export interface TriageCallbacks {
  /** The process that runs the network has entered a new state. */
  inferenceChanged(health: Health): void;
}

/** How long scoring may take once the model has loaded. */
export const SCORING_MS = 3000;
/** How long a call waits in all when the model has yet to load. */
export const LOADING_MS = 10_000;

export function abstained(abstention: Abstention): TriageAnswer {
  const reason = `the local model abstained: ${abstention.detail}`;
  return { result: { band: "review", pRisky: null, riskLogit: null, reason }, abstentions: [abstention] };
}

/** Whether the cause lasts until somebody mends the installation. */
export function isLasting({ cause }: Abstention): boolean {
  return cause === "bundle" || cause === "runtime";
}

/** Timers and the clock round differently, so a timer can fire just before its time. */
export function isDue(deadline: number): boolean {
  return Date.now() >= deadline - 5;
}
