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
const addition = (index: number): string => `*** Add File: new/${index}.ts\n${`+${CODE}`.repeat(10).trim()}`;
const sourceFile = (index: number): string => `packages/p${index % 50}/src/file${index}.ts`;

/** The calls, by what the table says of them. */
function largeCalls(files: number): Record<string, Call> {
  const commands = (count: number): string => lines(count, (index) => `grep -c sum ${sourceFile(index)}`);
  return {
    [`a glob of ${rounded(files)} files that are read`]: "wc -l packages/*/src/*.ts",
    "the same files, edited in place": "sed -i s/sum/add/ packages/*/src/*.ts",
    "the same files, removed": "rm packages/*/src/*.ts",
    "the same files, copied": "cp packages/*/src/*.ts /tmp/flat/",
    "the same files, moved": "mv packages/*/src/*.ts src/",
    "the same files, in a loop": 'for file in packages/*/src/*.ts; do wc -l "$file"; done',
    "their tree, packed": "tar czf /tmp/packages.tgz packages",
    "their tree, removed": "rm -rf packages",
    "a write of 1 MB": { toolName: "write", input: { path: "big.ts", content: CODE.repeat(17_000) } },
    "a patch of 500 files": {
      toolName: "apply_patch",
      input: { input: `*** Begin Patch\n${lines(500, addition)}\n*** End Patch` },
    },
    "a here-document of 240 KB": `cat > big.ts <<'END'\n${CODE.repeat(4000)}END`,
    "inline code of 100 KB": `python3 - <<'END'\n${lines(4000, (index) => `print(${index} * 2, "text")`)}\nEND`,
    "a judged command of 200 KB": `curl -d '${"some text, ".repeat(18_000)}' https://example.com/`,
    "500 commands in one call": commands(500),
    "5,000 commands in one call": commands(5000),
    "a script of 3,000 lines": "sh long.sh",
    "a Makefile with 900 goals": "make",
    "256 KB of the shortest commands": "ls;".repeat(85_000),
    "256 KB of one command's files": `touch ${range(36_000)
      .map((index) => `f${index}`)
      .join(" ")}`,
    "256 KB of pushes": lines(8000, (index) => `git push origin HEAD:topic-${index}`),
    "256 KB of redirects": lines(15_000, (index) => `echo >out${index}`),
    "256 KB of unknown programs": lines(20_000, (index) => `tool${index} x`),
    "loops that multiply past the budget": `${"for x in 1 2 3 4 5 6 7 8 9; do ".repeat(6)}ls $x${"; done".repeat(6)}`,
    "140 steps that can fail": lines(70, (index) => `A${index}=$(mktemp -d); rm -r "$A${index}"/*`),
    "commands nested 31 deep": `${"echo $(".repeat(31)}ls${")".repeat(31)}`,
    "plain inline code of 32 KB": `python3 - <<'END'\n${lines(1400, (index) => `print(${index} * 2, "text")`)}\nEND`,
    "1 MB of code for eval": {
      toolName: "eval",
      input: { language: "py", code: lines(40_000, (index) => `open("data/${index}.csv")`) },
    },
    "a patch of 5,000 files": {
      toolName: "apply_patch",
      input: { input: `*** Begin Patch\n${lines(5000, addition)}\n*** End Patch` },
    },
    "1 MB for an unknown tool": {
      toolName: "notes",
      input: { pages: range(17_000).map((index) => CODE + index) },
    },
  };
}

/** By the thread's own clock, so that other programs do not count. */
export async function* pauses({ scale }: Options): AsyncGenerator<Figure> {
  await using site = await createSite({ rules: 20, grants: 20 });
  const files = Math.ceil(5000 * scale);
  for (const index of range(files)) site.write(sourceFile(index), CODE);
  site.write(
    "long.sh",
    lines(3000, (index) => `mkdir -p build/${index}`),
  );
  const goals = lines(900, (index) => `all: part${index}\npart${index}:\n\tcc -c ${index}.c`);
  site.write("Makefile", goals);
  await commit(site);
  yield* pausesIn(site, largeCalls(files));
}

async function* pausesIn(site: Sandbox, named: Record<string, Call>): AsyncGenerator<Figure> {
  const calls = Object.entries(named);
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
  yield* pausesIn(site, {
    [`${rounded(files)} files, removed`]: "rm -rf lib",
    "the same files, reset": "git reset --hard",
    "the same files, packed": "tar czf /tmp/lib.tgz lib",
  });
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
