// The model that ships in the package.
import { join } from "node:path";
import type { Bundle } from "../../shared/triage.ts";
import { Abstain } from "./abstention.ts";
import { BUILTIN_DIGEST } from "./builtin-digest.ts";
import { type Manifest, openBundle, readPinnedJson, requireFormat } from "./bundle.ts";
import {
  bandOfLogit,
  type Calibration,
  calibrated,
  type Model,
  requireAtMostBytes,
  requireTwoLogits,
} from "./model.ts";
import { wordPieceTokenizer } from "./word-piece.ts";

export const BUILTIN_BUNDLE: Bundle = {
  directory: join(import.meta.dir, "../../model"),
  digest: BUILTIN_DIGEST,
};

const MAX_BYTES = 8192;

interface BuiltinManifest extends Manifest {
  readonly format: string;
  /** Special tokens included. */
  readonly maxTokens: number;
  readonly calibration: Calibration;
  /** All are raw logits. */
  readonly thresholds: { readonly unfamiliarUnsafe: number; readonly review: number; readonly risky: number };
}

export async function loadBuiltin(bundle: Bundle): Promise<Model> {
  const { manifest, file } = await openBundle<BuiltinManifest>(bundle, "model.json");
  requireFormat(manifest.format, "omp-verdict-triage-1");
  const { maxTokens, calibration, thresholds } = manifest;
  const tokenize = wordPieceTokenizer(await readPinnedJson(file("tokenizer.json")));

  function doubtAbout(unsafeLogit: number, hasUnknown: boolean): string | undefined {
    if (hasUnknown) return "holds text that the model cannot read";
    return unsafeLogit < thresholds.unfamiliarUnsafe ? undefined : "does not look plainly harmless";
  }

  return {
    network: file("model.onnx"),
    textOf({ line, outline }) {
      requireAtMostBytes(line, MAX_BYTES);
      return outline;
    },
    async score(text, infer) {
      const { ids, hasUnknown } = tokenize(text);
      if (ids.length > maxTokens) throw new Abstain("input", `a command is longer than ${maxTokens} tokens`);
      const [unsafeLogit, riskLogit] = requireTwoLogits(await infer(ids));
      return {
        riskLogit,
        pRisky: calibrated(riskLogit, calibration),
        doubt: doubtAbout(unsafeLogit, hasUnknown),
      };
    },
    bandOf: ({ riskLogit }) => bandOfLogit(riskLogit, thresholds),
  };
}
