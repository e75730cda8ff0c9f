// Reads a model's reply. Whatever is not exactly in the form that was asked for is no verdict.
import { VERDICTS, type Verdict } from "../../shared/verdict.ts";
import { type Failure, malformed } from "./failures.ts";

export interface Opinion {
  readonly verdict: Verdict;
  readonly reason: string;
  /** In whole percent. Only judgment models have one. */
  readonly confidence?: number;
}

const LONGEST_REASON = 300;

/** Tier 2's: one JSON object, which may be in a code fence. */
export function readJson(text: string): Opinion | Failure {
  const fenced = /^```(?:json)?(.*)```$/is.exec(text.trim());
  const { verdict: word, reason } = fieldsOf(fenced?.[1] ?? text);
  const verdict = verdictFrom(word);
  return verdict && typeof reason === "string"
    ? { verdict, reason: reasonFrom(reason) }
    : malformed(text, "a reply that was not one JSON object with a verdict and a reason");
}

/** The chat classifier's. The tag must come first, since a later one may be quoted from the call. */
export function readTagged(text: string): Opinion | Failure {
  const [, tagged, rest = ""] = /^\s*<verdict>(\w+)<\/verdict>(.*)$/is.exec(text) ?? [];
  const verdict = verdictFrom(tagged);
  return verdict
    ? { verdict, reason: `classifier: ${reasonFrom(rest)}` }
    : malformed(text, "a reply that did not open with a verdict");
}

/** A judgment model's. */
export function readChoice(text: string, modelName: string): Opinion | Failure {
  const { choice, confidence: share, probabilities } = fieldsOf(text);
  const verdict = verdictFrom(choice);
  if (!verdict || typeof share !== "number" || share < 0 || share > 1)
    return malformed(text, "an answer without a known choice or a confidence");

  // 0.29 * 100 is 28.999… in floating point.
  const confidence = Math.floor(share * 100 + 1e-9);
  const shares = Object.values(Object(probabilities)).every(Number.isFinite) ? Object(probabilities) : {};
  const odds = (each: string): string => `${each} ${Math.round((shares[each] ?? 0) * 100)}%`;
  const others = VERDICTS.filter((other) => other !== verdict).map(odds);
  const family = modelName.split("/").at(-1)?.split("-")[0];
  const reason = `${family}: ${odds(verdict)} (confidence ${confidence}%; ${others.join(", ")})`;
  return { verdict, reason, confidence };
}

/** None, if the text is no JSON object. */
function fieldsOf(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function verdictFrom(word: unknown): Verdict | undefined {
  return VERDICTS.find((verdict) => typeof word === "string" && word.toLowerCase() === verdict);
}

function reasonFrom(text: string): string {
  return text.trim().slice(0, LONGEST_REASON).toWellFormed() || "no reason given";
}
