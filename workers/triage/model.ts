// What the two models have in common.

import { Abstain } from "../../shared/local-model/abstention.ts";
import type { PinnedFile } from "../../shared/local-model/bundle.ts";
import type { Band, TriageCommand } from "../../shared/triage.ts";

/** One pass through an ONNX network, at batch 1. It gives the network's first output. */
export type Infer = (tokenIds: readonly number[]) => Promise<Float32Array>;

/** What a model makes of one text. It depends on no setting, so it can be cached. */
export interface Score {
  readonly riskLogit: number;
  readonly pRisky: number;
  /** Why the command could not be trusted if it were unfamiliar. */
  readonly doubt: string | undefined;
}

export interface Model {
  readonly network: PinnedFile;
  /** The text that the model scores. Throws `Abstain` when the command is past its limits. */
  textOf(command: TriageCommand): string;
  score(text: string, infer: Infer): Promise<Score>;
  /** `riskyThreshold` is the user's setting, a probability. */
  bandOf(score: Score, riskyThreshold: number): Band;
}

export function bandOfLogit(logit: number, thresholds: { review: number; risky: number }): Band {
  if (logit >= thresholds.risky) return "risky";
  return logit < thresholds.review ? "not_flagged" : "review";
}

export function requireTwoLogits(output: ArrayLike<number>): [number, number] {
  const [first = Number.NaN, second = Number.NaN] = Array.from(output);
  if (output.length !== 2 || !Number.isFinite(first) || !Number.isFinite(second))
    throw new Abstain("failure", "the model's output is not two finite numbers");
  return [first, second];
}

export function requireAtMostBytes(text: string, limit: number): void {
  if (Buffer.byteLength(text) > limit) throw new Abstain("input", `a command is longer than ${limit} bytes`);
}
