export type Band = "not_flagged" | "review" | "risky";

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
