// Finds the secrets in what a tool returns, in linear time. An agent must still see its code, so it is choosy.
import { findThroughColours } from "./colours.ts";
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
  return findThroughColours(text, (shown) => {
    const byShape = [...privateKeyParts(shown), ...shapedTokens(shown)];
    const byPlace = [...namedValues(shown), ...unnamedValues(shown), ...kubernetesSecretData(shown)];
    return [
      ...byShape.map(({ at, value }) => ({ at, value, isDoubtful: false })),
      ...byPlace.map(({ at, value }) => ({ at, value, isDoubtful: isDoubtful(value) })),
    ];
  });
}
