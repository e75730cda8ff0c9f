// Finds the secrets in what a tool returns, in linear time. An agent must still see its code, so it is choosy.
import { withoutColours } from "./colours.ts";
import { kubernetesSecretData } from "./kubernetes.ts";
import { namedValues } from "./named-values.ts";
import { privateKeyParts } from "./private-keys.ts";
import { shapedTokens } from "./shapes.ts";
import type { Span } from "./span.ts";
import { unnamedValues } from "./unnamed-values.ts";
import { isDoubtful } from "./values.ts";

export interface Finding extends Span {
  /** It only stands where a secret would, so it may be a fixture's or a development setup's. */
  readonly isDoubtful: boolean;
}

/** In no order, and they may overlap. */
export function findSecrets(text: string): Finding[] {
  return [...findSecretsInSteps(text)].flat();
}

/** The same, for a caller that must be able to pause. Each step is short. */
export function* findSecretsInSteps(text: string): Generator<Finding[]> {
  const { shown, inText } = withoutColours(text);
  for (const search of [privateKeyParts, shapedTokens]) {
    for (const spans of search(shown)) yield spans.map((span) => ({ ...inText(span), isDoubtful: false }));
  }
  for (const search of [namedValues, unnamedValues, kubernetesSecretData]) {
    for (const spans of search(shown))
      yield spans.map((span) => ({ ...inText(span), isDoubtful: isDoubtful(span.value) }));
  }
}
