// Small bundles in the formats of the two Tier 1 models, with weights chosen so that tests can foresee the scores.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { featuresOf, TABLE_SIZE } from "../../shared/local-model/first-stage.ts";
import type { Bundle } from "../../shared/triage.ts";
import type { Tiers } from "../../src/config/settings.ts";
import { lookupEncoder, summingClassifier } from "./onnx.ts";

export type Files = Record<string, string | Buffer>;

export const sha256 = (content: string | Buffer) => Bun.SHA256.hash(content, "hex");

function eachFile<Value>(files: Files, measure: (content: string | Buffer) => Value) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, measure(content)]));
}

export function writeBundle(directory: string, files: Files): Bundle {
  mkdirSync(directory, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  return { directory, digest: sha256(files["export.json"] ?? files["model.json"]) };
}

export function tiersFor(
  tier1Model: Tiers["tier1Model"],
  settings: Partial<Tiers["tier1Lancet"]> = {},
): Tiers {
  return {
    tier1Model,
    tier1Lancet: {
      enabled: true,
      modelPath: "/unused",
      riskyThreshold: 0.9912,
      riskyAction: "ask",
      ...settings,
    },
    tier2Role: "judge",
    tier2TimeoutMs: 1000,
  };
}

const SPECIAL_TOKENS = ["[UNK]", "[CLS]", "[SEP]"];
const CHARACTERS = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

/** What each token adds to the [unsafe, risky] logits. Every other token adds nothing. */
const WEIGHTS: Record<string, number[]> = {
  "[CLS]": [-2, -4],
  "[SEP]": [0, -1],
  odd: [2, 0],
  doubtful: [0, 5],
  destroy: [0, 8],
  overflow: [0, Number.NaN],
};

export const BUILTIN_TOKENS = [
  ...new Set([
    ...SPECIAL_TOKENS,
    ...Object.keys(WEIGHTS),
    ...CHARACTERS,
    ...CHARACTERS.map((one) => `##${one}`),
  ]),
];

export function wordPieceDefinition(preTokenizer = "BertPreTokenizer") {
  const special = (id: string) => ({ SpecialToken: { id, type_id: 0 } });
  return {
    added_tokens: SPECIAL_TOKENS.map((content, id) => ({ content, id, special: true, normalized: false })),
    normalizer: null,
    pre_tokenizer: { type: preTokenizer },
    post_processor: {
      type: "TemplateProcessing",
      single: [special("[CLS]"), { Sequence: { id: "A", type_id: 0 } }, special("[SEP]")],
    },
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(BUILTIN_TOKENS.map((token, id) => [token, id])),
    },
  };
}

/** Only the program `plain` is cleared, with a risky logit of -7, and not when it has the word `destroy`. */
function firstStageWeights(): Buffer {
  const weights = new Int8Array(5 * TABLE_SIZE);
  const [program] = featuresOf("plain");
  weights[program] = -10;
  for (const feature of featuresOf("other destroy")) weights[feature] = 10;
  return Buffer.from(weights.buffer);
}

/** A plain command scores [-2, -5]. `doubtful` is exactly at `review`, `destroy` at `risky`, `odd` at the stricter threshold. */
export function builtinFiles(replaced: Files = {}, format = "omp-verdict-triage-2"): Files {
  const files = {
    "model.onnx": summingClassifier(BUILTIN_TOKENS.map((token) => WEIGHTS[token] ?? [0, 0])),
    "tokenizer.json": JSON.stringify(wordPieceDefinition()),
    "first-stage.bin": firstStageWeights(),
    ...replaced,
  };
  const manifest = {
    format,
    sha256: eachFile(files, sha256),
    maxTokens: 64,
    calibration: { scale: 0.5, bias: 1 },
    thresholds: { unfamiliarUnsafe: 0, review: 0, risky: 3 },
    firstStage: { limit: 0, scale: 0.5, bias: -2 },
  };
  return { ...files, "model.json": JSON.stringify(manifest) };
}

const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, step) => first + step);
const BYTE_TOKENS = [...range(33, 126), ...range(161, 172), ...range(174, 323)].map((code) =>
  String.fromCharCode(code),
);
const MERGES = ["l s", "r m", "# #", "Ġ -", "Ġ Â", "Ġ ï"];

export const LANCET_TOKENS = [
  ...["<pad>", "<s>", "</s>", "<unk>", "<mask>"],
  ...BYTE_TOKENS,
  ...MERGES.map((merge) => merge.replace(" ", "")),
];

/** A token's vector is (danger, 1, a value of its own). The framing ids are loud, to show if they are pooled. */
export const LANCET_VECTORS = LANCET_TOKENS.map((token, id) =>
  id < 5 ? [50, 50, 50] : [{ rm: 4, "?": 1 }[token] ?? 0, 1, (id % 8) / 64],
);

export const LANCET_HEAD = {
  projection: [
    [0.25, 0, 0, 1, 0, 0],
    [0, 1, 0, 0, 0.25, 0],
    [0, 0, 1, 0, 0.5, 0.25],
  ],
  norm_weight: [8, 1, 0.5],
  norm_bias: [0.25, 0.5, -0.5],
  head_weight: [
    [1, 0.25, 0.5],
    [-1, 1, 1],
  ],
  head_bias: [0.5, -1],
};

/** It has the real release's limits, calibration and thresholds. `rm` is risky, and `?` is for review. */
export function lancetFiles(): Files {
  const tensors = [];
  let offset = 0;
  for (const [name, values] of Object.entries(LANCET_HEAD)) {
    tensors.push({ name, offset, bytes: 4 * values.flat().length });
    offset += 4 * values.flat().length;
  }
  const files = {
    "model.json": JSON.stringify({
      format: "semantic-windowed-1",
      input: { maxUtf8Bytes: 8192, windowTokens: 512, overlapTokens: 64 },
      calibration: { scale: 0.501046180687904, bias: 0.8579191016201142 },
      reviewLogitThreshold: -3.4448594882714976,
    }),
    "head.json": JSON.stringify({ format: "lancet-web-head-1", hidden: 3, normEps: 1e-5, tensors }),
    "head.bin": Buffer.from(new Float32Array(Object.values(LANCET_HEAD).flat(2)).buffer),
    "vocab.json": JSON.stringify(Object.fromEntries(LANCET_TOKENS.map((token, id) => [token, id]))),
    "merges.txt": `#version: 0.2\n${MERGES.join("\n")}\n`,
    "encoder-int8.onnx": lookupEncoder(LANCET_VECTORS),
  };
  const manifest = {
    sha256: eachFile(files, sha256),
    bytes: eachFile(files, (one) => Buffer.byteLength(one)),
  };
  return { ...files, "export.json": JSON.stringify(manifest) };
}
