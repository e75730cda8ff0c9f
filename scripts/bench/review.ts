// What the review of new code adds to a test run, inside real omp. The calls are ruled on, and never run.
import { type Figure, type Options, rounded } from "./figure.ts";
import { median, range } from "./measure.ts";
import { createSite, probe } from "./site.ts";

const TESTS = "pytest";
/** Undo lists the same files for it, but it executes nothing. */
const FORMATTER = "ruff format";
const TAME = "export const sum = (a: number, b: number): number => a + b;\n".repeat(25);
const REACHES = 'import { rmSync } from "node:fs";\nrmSync("tmp/out", { recursive: true });\n';

export async function* review({ scale }: Options): AsyncGenerator<Figure> {
  for (const changed of [10, 5000 * scale]) {
    await using site = await createSite();
    for (const index of range(changed)) site.write(`new/${index % 100}/${index}.ts`, `// ${index}\n${TAME}`);
    site.write("new/clean.ts", REACHES);
    // A file that is under a second old is read again each time.
    await Bun.sleep(1100);
    const rounds = range(Math.max(3, 30 * scale)).flatMap(() => [TESTS, FORMATTER]);
    const [, first, ...later] = await probe(site, "callsInTurn", [FORMATTER, TESTS, ...rounds]);
    if (!first || site.model.judged.length !== 1)
      throw new Error("the new code was not reviewed exactly once");

    const files = `${rounded(changed)} changed files`;
    const p50 = (side: number): string =>
      rounded(median(later.flatMap(({ totalMs }, index) => (index % 2 === side ? totalMs : []))));
    yield {
      name: `First test run, ${files}, with a judge that answers at once`,
      measured: `${rounded(first.totalMs)} ms (longest stall of the main thread ${rounded(Math.max(0, ...first.delays))} ms)`,
    };
    yield {
      name: `Later test runs, ${files}, against a formatter, p50`,
      measured: `${p50(0)} ms against ${p50(1)} ms`,
    };
  }
}
