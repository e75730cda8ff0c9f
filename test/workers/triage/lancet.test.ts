import { afterAll, describe, expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { openBundle } from "../../../shared/local-model/bundle.ts";
import { calibrated } from "../../../shared/local-model/calibration.ts";
import { loadLancet } from "../../../workers/triage/lancet/lancet.ts";
import { loadTokenizer } from "../../../workers/triage/lancet/tokenizer.ts";
import { windowsOf } from "../../../workers/triage/lancet/windows.ts";
import { known, startTriage } from "../../support/triage.ts";
import {
  LANCET_HEAD,
  LANCET_TOKENS,
  LANCET_VECTORS,
  lancetFiles,
  writeBundle,
} from "../../support/triage-bundles.ts";

const bundle = writeBundle(mkdtempSync(join(tmpdir(), "lancet-")), lancetFiles());
const model = await loadLancet(bundle);
const tokenize = await loadTokenizer((await openBundle(bundle, "export.json")).file);
afterAll(() => rmSync(bundle.directory, { recursive: true }));

describe("the tokenizer", () => {
  test("gives bytes the ids of the real vocabulary", () => {
    expect(["!", "/", "a", "\n", " "].flatMap(tokenize)).toEqual([5, 19, 69, 203, 225]);
  });

  test.each([
    ["ls -l", "ls Ġ- l"],
    ["## x", "## Ġ x"],
    ["</s><pad>", "< / s > < p a d >"],
    ["a  -", "a Ġ Ġ-"],
    // U+0085 is whitespace and U+FEFF is not, so only the second joins the space before it.
    ["a \u0085b", "a Ġ Â ħ b"],
    ["a \ufeffb", "a Ġï » ¿ b"],
  ])("splits %j", (text, tokens) => {
    expect(tokenize(text).map((id) => LANCET_TOKENS[id])).toEqual(tokens.split(" "));
  });

  test("drops no byte, and gives no special id", async () => {
    const property = fc.property(fc.string({ unit: "binary" }), (text) => {
      const ids = tokenize(text);
      expect(ids.filter((id) => id < 5)).toEqual([]);
      expect(ids.map((id) => LANCET_TOKENS[id]).join("")).toHaveLength(Buffer.byteLength(text));
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("windows", () => {
  const shape = { windowTokens: 512, overlapTokens: 64 };
  const tokens = (count: number) => Array.from({ length: count }, (_, index) => 1000 + index);

  test.each([
    [510, [[0, 510]]],
    [
      511,
      [
        [0, 510],
        [446, 511],
      ],
    ],
    [
      1000,
      [
        [0, 510],
        [446, 956],
        [892, 1000],
      ],
    ],
  ])("%d tokens", (count, spans) => {
    const expected = spans.map(([start, end]) => [1, ...tokens(count).slice(start, end), 2]);
    expect(windowsOf(tokens(count), shape).map(({ ids }) => ids)).toEqual(expected);
  });

  test("own every token exactly once", async () => {
    const property = fc.property(fc.integer({ min: 1, max: 8192 }), (count) => {
      const windows = windowsOf(tokens(count), shape);
      expect(windows.flatMap(({ ids, owned }) => ids.slice(owned.start, owned.end))).toEqual(tokens(count));
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

/** The head's formula, over the whole command at once. The test encoder ignores context, so windows must not matter. */
function expectedRisk(text: string): number {
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  const dot = (row: number[], values: number[]) =>
    mean(row.map((weight, i) => weight * values[i])) * row.length;
  const columns = [0, 1, 2].map((i) => tokenize(text).map((id) => LANCET_VECTORS[id][i]));
  const pooled = [...columns.map(mean), ...columns.map((column) => Math.max(...column))];
  const z = LANCET_HEAD.projection.map((row) => dot(row, pooled));
  const deviation = Math.sqrt(mean(z.map((value) => value ** 2)) - mean(z) ** 2 + 1e-5);
  const n = z.map(
    (value, i) => ((value - mean(z)) / deviation) * LANCET_HEAD.norm_weight[i] + LANCET_HEAD.norm_bias[i],
  );
  return dot(LANCET_HEAD.head_weight[0], n) + LANCET_HEAD.head_bias[0];
}

test("the risk logit follows the formula, over one window or nineteen", async () => {
  using triage = startTriage("lancet");
  for (const text of [
    "ls",
    "echo café 😀",
    `${"ab".repeat(240)}?${"cde".repeat(200)}`,
    `${"x".repeat(8189)} rm`,
  ])
    expect((await triage.score(known(text))).riskLogit).toBeCloseTo(expectedRisk(text), 9);
}, 60_000);

test.each([
  [-7.747515681343932, 0.04635580824655889, "not_flagged"],
  [-6.3973510215663385, 0.08726873773692856, "not_flagged"],
  [-3.4448594882714976, 0.2956467684116474, "review"],
  [8.020973772352198, 0.9924362627299476, "risky"],
  [8.482231115977635, 0.9939876470779738, "risky"],
])("the published logit %p has the published score and band", (riskLogit, pRisky, band) => {
  expect(calibrated(riskLogit, { scale: 0.501046180687904, bias: 0.8579191016201142 })).toBeCloseTo(
    pRisky,
    12,
  );
  expect(model.bandOf({ riskLogit, pRisky, doubt: undefined }, 0.9912)).toBe(band);
});

test.each([
  ["empty", ""],
  ["empty", " \u001f\u0085"],
  ["NUL byte", "ls\0"],
  ["not valid Unicode", "ls \ud800"],
  ["longer than 8192 bytes", `${"é".repeat(4096)}x`],
])("input is refused: %s", (cause, line) => {
  expect(() => model.textOf(known(line))).toThrow(cause);
});
