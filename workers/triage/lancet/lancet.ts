// LANCET-Nano, by Tanner Middleton: a CodeT5+ encoder run over windows, with a small head on top.

import { Abstain } from "../../../shared/local-model/abstention.ts";
import { openBundle, readPinnedJson, requireFormat } from "../../../shared/local-model/bundle.ts";
import { type Calibration, calibrated } from "../../../shared/local-model/calibration.ts";
import type { Bundle } from "../../../shared/triage.ts";
import { bandOfLogit, type Model, requireAtMostBytes, requireTwoLogits } from "../model.ts";
import { loadHead } from "./head.ts";
import { LANCET_FILES, LANCET_MANIFEST } from "./release.ts";
import { loadTokenizer } from "./tokenizer.ts";
import { type WindowShape, windowsOf } from "./windows.ts";

interface LancetSettings {
  readonly format: string;
  readonly input: WindowShape & { readonly maxUtf8Bytes: number };
  readonly calibration: Calibration;
  readonly reviewLogitThreshold: number;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python, which the reference is written in, counts these as whitespace.
const BLANK = /^[\p{White_Space}\x1c-\x1f]*$/u;

export async function loadLancet(bundle: Bundle): Promise<Model> {
  const { file } = await openBundle(bundle, LANCET_MANIFEST);
  const settings = await readPinnedJson<LancetSettings>(file(LANCET_FILES.settings));
  requireFormat(settings.format, "semantic-windowed-1");
  const { input, calibration, reviewLogitThreshold } = settings;
  const tokenize = await loadTokenizer(file);
  const head = await loadHead(file);

  return {
    network: file(LANCET_FILES.encoder),
    textOf({ line }) {
      requireAtMostBytes(line, input.maxUtf8Bytes);
      if (BLANK.test(line)) throw new Abstain("input", "a command is empty");
      if (line.includes("\0")) throw new Abstain("input", "a command holds a NUL byte");
      if (!line.isWellFormed()) throw new Abstain("input", "a command is not valid Unicode");
      return line;
    },
    async score(text, infer) {
      const vectors: Float32Array[] = [];
      for (const { ids, owned } of windowsOf(tokenize(text), input)) {
        const output = await infer(ids);
        for (let position = owned.start; position < owned.end; position++)
          vectors.push(output.subarray(position * head.width, (position + 1) * head.width));
      }
      const [riskLogit] = requireTwoLogits(head.logits(vectors));
      const pRisky = calibrated(riskLogit, calibration);
      return { riskLogit, pRisky, doubt: "is not one that LANCET may vouch for" };
    },
    bandOf({ riskLogit }, riskyThreshold) {
      const risky = (Math.log(riskyThreshold / (1 - riskyThreshold)) - calibration.bias) / calibration.scale;
      return bandOfLogit(riskLogit, { review: reviewLogitThreshold, risky });
    },
  };
}
