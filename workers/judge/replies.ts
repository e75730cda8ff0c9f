// Reads a model's reply. Whatever is not exactly in the form that was asked for is no verdict.
import { z } from "zod";
import { VERDICTS, type Verdict } from "../../shared/verdict.ts";
import { type Failure, malformed } from "./failures.ts";

export interface Opinion {
  readonly verdict: Verdict;
  readonly reason: string;
  /** In whole percent. Only judgment models have one. */
  readonly confidence?: number;
}

const LONGEST_REASON = 300;

const verdict = z.string().toLowerCase().pipe(z.enum(VERDICTS));
const share = z.number().min(0).max(1);
const jsonReply = z.object({ verdict, reason: z.string() });
const choiceReply = z.object({
  choice: verdict,
  confidence: share,
  probabilities: z.record(z.string(), z.number()).catch({}),
});

/** Tier 2's: one JSON object, which may be in a code fence. */
export function readJson(text: string): Opinion | Failure {
  const fenced = /^```(?:json)?(.*)```$/is.exec(text.trim());
  const { data } = jsonReply.safeParse(parseJson(fenced?.[1] ?? text));
  return data
    ? { verdict: data.verdict, reason: reasonFrom(data.reason) }
    : malformed(text, "a reply that was not one JSON object with a verdict and a reason");
}

/** The chat classifier's. The tag must come first, since a later one may be quoted from the call. */
export function readTagged(text: string): Opinion | Failure {
  const [, tagged, rest = ""] = /^\s*<verdict>(\w+)<\/verdict>(.*)$/is.exec(text) ?? [];
  const { data } = verdict.safeParse(tagged);
  return data
    ? { verdict: data, reason: `classifier: ${reasonFrom(rest)}` }
    : malformed(text, "a reply that did not open with a verdict");
}

/** A judgment model's. */
export function readChoice(text: string, modelName: string): Opinion | Failure {
  const { data } = choiceReply.safeParse(parseJson(text));
  if (!data) return malformed(text, "an answer without a known choice or a confidence");

  // 0.29 * 100 is 28.999… in floating point.
  const confidence = Math.floor(data.confidence * 100 + 1e-9);
  const odds = (choice: string): string =>
    `${choice} ${Math.round((data.probabilities[choice] ?? 0) * 100)}%`;
  const others = VERDICTS.filter((other) => other !== data.choice).map(odds);
  const family = modelName.split("/").at(-1)?.split("-")[0];
  const reason = `${family}: ${odds(data.choice)} (confidence ${confidence}%; ${others.join(", ")})`;
  return { verdict: data.choice, reason, confidence };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function reasonFrom(text: string): string {
  return text.trim().slice(0, LONGEST_REASON).toWellFormed() || "no reason given";
}
