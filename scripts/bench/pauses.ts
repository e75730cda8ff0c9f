// Large input and crowds, inside real omp. The calls are ruled on, and never run.
import type { Sandbox } from "../harness/sandbox.ts";
import { atMost, type Figure, type Options, rounded } from "./figure.ts";
import type { Call } from "./live-gate.ts";
import { median, range } from "./measure.ts";
import { createSite, probe } from "./site.ts";

const LONGEST_PAUSE_MS = 25;
const RUNS = 3;
const CROWD = 32;
const CODE = "export const sum = (a: number, b: number): number => a + b;\n";

const lines = (count: number, line: (index: number) => string): string => range(count).map(line).join("\n");
const sourceFile = (index: number): string => `packages/p${index % 50}/src/file${index}.ts`;

/** The calls, by what the table says of them. */
export function largeCalls(files: number): Record<string, Call> {
  const commands = (count: number): string => lines(count, (index) => `grep -c sum ${sourceFile(index)}`);
  return {
    [`a glob of ${rounded(files)} files that are read`]: "wc -l packages/*/src/*.ts",
    "the same files, edited in place": "sed -i s/sum/add/ packages/*/src/*.ts",
    "the same files, removed": "rm packages/*/src/*.ts",
    "the same files, copied": "cp packages/*/src/*.ts /tmp/flat/",
    "their tree, packed": "tar czf /tmp/packages.tgz packages",
    "their tree, removed": "rm -rf packages",
    "a write of 1 MB": { toolName: "write", input: { path: "big.ts", content: CODE.repeat(17_000) } },
    "a here-document of 240 KB": `cat > big.ts <<'END'\n${CODE.repeat(4000)}END`,
    "inline code of 100 KB": `python3 - <<'END'\n${lines(4000, (index) => `print(${index} * 2, "text")`)}\nEND`,
    "a judged command of 200 KB": `curl -d '${"some text, ".repeat(18_000)}' https://example.com/`,
    "100 commands in one call": commands(100),
    "5,000 commands in one call": commands(5000),
  };
}

/** By the thread's own clock, so that other programs do not count. */
export async function* pauses({ scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite();
  const files = Math.ceil(5000 * scale);
  for (const index of range(files)) site.write(sourceFile(index), CODE);
  await commit(site);
  const calls = Object.entries(largeCalls(files));
  const readings = await probe(site, "pauses", { calls: calls.map(([, call]) => call), runs: RUNS });
  for (const [index, [name]] of calls.entries()) {
    const longest = readings[index] ?? [];
    yield {
      name: `Longest pause of the main thread: ${name}`,
      measured: `${rounded(median(longest))} ms (worst of ${RUNS} runs ${rounded(Math.max(...longest))} ms)`,
      target: atMost(LONGEST_PAUSE_MS, Math.max(...longest), " ms"),
    };
  }
}

/** Each of the calls is settled locally when it comes alone. */
export async function* crowd({ scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite();
  const files = Math.ceil(240_000 * scale);
  for (const index of range(files)) site.write(`lib/${index % 1000}/${index}.ts`, "");
  for (const index of range(CROWD)) site.write(`dist/${index}/app.js`, CODE);
  site.write(".gitignore", "dist\n");
  await commit(site);
  for (const start of ["rm -rf dist/", "rm -rf lib/", "git clean -fd lib/"]) {
    const before = site.model.judged.length;
    const totalMs = await probe(
      site,
      "allAtOnce",
      range(CROWD).map((index) => start + index),
    );
    const judged = site.model.judged.length - before;
    yield {
      name: `${CROWD} of \`${start}N\` at once, among ${rounded(files)} files`,
      measured: `${judged} go to the judge, and all are settled in ${rounded(totalMs)} ms`,
      target: atMost(0, judged, ""),
    };
  }
}

async function commit(site: Sandbox): Promise<void> {
  const settings = ["user.name=bench", "user.email=bench@example.com", "gc.auto=0"].flatMap((each) => [
    "-c",
    each,
  ]);
  await Bun.$`git add . && git ${settings} commit -qm More`.cwd(site.project).env(site.env);
  // A file that is under a second old is read again each time.
  await Bun.sleep(1100);
}
