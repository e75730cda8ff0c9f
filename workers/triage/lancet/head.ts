// From the encoder's vectors to two logits: pool, project, normalise, classify. All sums are in float64.
import { Abstain } from "../../../shared/local-model/abstention.ts";
import {
  type PinnedFile,
  readPinned,
  readPinnedJson,
  requireFormat,
} from "../../../shared/local-model/bundle.ts";
import { LANCET_FILES } from "./release.ts";

interface Layout {
  readonly format: string;
  readonly hidden: number;
  readonly normEps: number;
  readonly tensors: readonly { name: string; offset: number; bytes: number }[];
}

export interface Head {
  /** The length of one token's vector. */
  readonly width: number;
  /** Takes one vector for each token. The first logit is the risk. */
  logits(vectors: readonly Float32Array[]): Float64Array;
}

export async function loadHead(file: (name: string) => PinnedFile): Promise<Head> {
  const layout = await readPinnedJson<Layout>(file(LANCET_FILES.headLayout));
  requireFormat(layout.format, "lancet-web-head-1");
  const weights = await readPinned(file(LANCET_FILES.headWeights));

  function tensor(name: string): Float32Array {
    const place = layout.tensors.find((entry) => entry.name === name);
    if (!place) throw new Abstain("bundle", `the model's head has no ${name}`);
    const length = place.bytes / Float32Array.BYTES_PER_ELEMENT;
    return new Float32Array(weights.buffer, weights.byteOffset + place.offset, length);
  }

  const projection = tensor("projection");
  const normWeight = tensor("norm_weight");
  const normBias = tensor("norm_bias");
  const headWeight = tensor("head_weight");
  const headBias = tensor("head_bias");
  return {
    width: layout.hidden,
    logits(vectors) {
      const projected = multiply(projection, meanThenMaximum(vectors, layout.hidden));
      const normalised = standardise(projected, layout.normEps).map(
        (value, index) => value * at(normWeight, index) + at(normBias, index),
      );
      return multiply(headWeight, normalised).map((value, index) => value + at(headBias, index));
    },
  };
}

/** A read out of range spoils the logits, which makes the model abstain. */
function at(values: Float32Array | Float64Array, index: number): number {
  return values[index] ?? Number.NaN;
}

function meanThenMaximum(vectors: readonly Float32Array[], width: number): Float64Array {
  const pooled = new Float64Array(2 * width).fill(Number.NEGATIVE_INFINITY, width);
  for (const vector of vectors) {
    for (let index = 0; index < width; index++) {
      pooled[index] = at(pooled, index) + at(vector, index) / vectors.length;
      pooled[width + index] = Math.max(at(pooled, width + index), at(vector, index));
    }
  }
  return pooled;
}

/** `matrix` is row-major. */
function multiply(matrix: Float32Array, vector: Float64Array): Float64Array {
  const columns = vector.length;
  return new Float64Array(matrix.length / columns).map((_, row) => {
    let sum = 0;
    for (let column = 0; column < columns; column++)
      sum += at(matrix, row * columns + column) * at(vector, column);
    return sum;
  });
}

function standardise(values: Float64Array, epsilon: number): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
  return values.map((value) => (value - mean) / Math.sqrt(variance + epsilon));
}
