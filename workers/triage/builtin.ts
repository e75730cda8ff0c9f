// The network of the model that ships in the package.
import { Abstain } from "../../shared/local-model/abstention.ts";
import { FIRST_STAGE_FILE, LONGEST_LINE_BYTES, openBuiltin } from "../../shared/local-model/builtin.ts";
import { readPinned, readPinnedJson } from "../../shared/local-model/bundle.ts";
import { calibrated } from "../../shared/local-model/calibration.ts";
import type { Bundle } from "../../shared/triage.ts";
import { bandOfLogit, type Model, requireAtMostBytes, requireTwoLogits } from "./model.ts";
import { wordPieceTokenizer } from "./word-piece.ts";

export async function loadBuiltin(bundle: Partial<Bundle>): Promise<Model> {
  const { manifest, file } = await openBuiltin(bundle);
  // A first stage that does not load sends every command here, where its fault is reported like any other file's.
  await readPinned(file(FIRST_STAGE_FILE));
  const { maxTokens, calibration, thresholds } = manifest;
  const tokenize = wordPieceTokenizer(await readPinnedJson(file("tokenizer.json")));

  function doubtAbout(unsafeLogit: number, hasUnknown: boolean): string | undefined {
    if (hasUnknown) return "holds text that the model cannot read";
    return unsafeLogit < thresholds.unfamiliarUnsafe ? undefined : "does not look plainly harmless";
  }

  return {
    network: file("model.onnx"),
    textOf({ line, outline }) {
      requireAtMostBytes(line, LONGEST_LINE_BYTES);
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
