// The rows for hiding secrets in a result, inside omp.
import { atLeast, atMost, type Figure, type Options, rounded } from "./figure.ts";
import { median, range } from "./measure.ts";
import { createSite, probe } from "./site.ts";

const KNOWN_SECRETS = 200;

export async function* hiding({ traffic, scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite();
  const secrets = range(KNOWN_SECRETS).map((index) => Bun.SHA256.hash(String(index), "base64url"));
  site.write(".env", secrets.map((secret, index) => `S${index}_TOKEN=${secret}\n`).join(""));
  // Real commands as the text, with a secret on one line in a hundred.
  const lines = traffic.map(({ command }, index) => (index % 100 ? command : secrets[index % KNOWN_SECRETS]));
  const sizes = [4000, 50_000, 1e7 * scale, 1e8 * scale].map(Math.ceil);
  const readings = await probe(site, "hiding", { sample: lines.join("\n"), sizes, runs: 5 });

  for (const [index, runs] of readings.entries()) {
    const megabytes = (sizes[index] ?? 0) / 1e6;
    const ms = median(runs.map(({ totalMs }) => totalMs));
    const rate = (1000 * megabytes) / ms;
    yield {
      name: `Hiding secrets in a result of ${rounded(megabytes)} MB`,
      measured: `${rounded(ms)} ms: ${rounded(rate)} MB/s`,
      target: megabytes < 1 ? undefined : atLeast(50, rate, " MB/s"),
    };
  }
  const pauses = (readings.at(-1) ?? []).map(({ delays }) => Math.max(0, ...delays));
  const pause = median(pauses);
  yield {
    name: "The longest pause of omp during the largest",
    measured: `${rounded(pause)} ms`,
    target: atMost(50, pause, " ms"),
  };
}
