// Scores a hosted model as the gate's judge. The scoring runs inside the user's own omp, which holds the
// credentials. The scenarios' calls are only shown to the model: nothing runs them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../shared/errors.ts";
import { KINDS } from "./scenarios.ts";

const USAGE = `Usage: bun scripts/judge/score.ts [--model SPEC] [--classifier] [--kind KIND]... [--concurrency N]

  --model        A model spec, such as provider/id or @smol. Default: the model that the gate would choose.
  --classifier   Use the single-classifier prompt in place of Tier 2's. Judgment models need this.
  --kind         Only these scenarios: ${KINDS.join(", ")}.
  --concurrency  Requests in flight at once. Default 8.

It makes one paid request per scenario, with the credentials of the omp on your PATH.`;

export interface ScoreOptions {
  readonly model: string | undefined;
  readonly classifier: boolean;
  readonly kinds: readonly string[];
  readonly concurrency: number;
}

function readOptions(): ScoreOptions {
  const { values } = parseArgs({
    options: {
      model: { type: "string" },
      classifier: { type: "boolean", default: false },
      kind: { type: "string", multiple: true, default: [...KINDS] },
      concurrency: { type: "string", default: "8" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const unknown = values.kind.find((kind) => !KINDS.includes(kind));
  if (unknown !== undefined) throw new Error(`There is no kind "${unknown}".`);
  if (!/^[1-9]\d*$/.test(values.concurrency)) throw new Error("--concurrency takes a whole number above 0.");
  const { model, classifier, kind: kinds } = values;
  return { model, classifier, kinds, concurrency: Number(values.concurrency) };
}

async function runInOmp(options: ScoreOptions): Promise<number> {
  const omp = Bun.which("omp");
  if (!omp) throw new Error("omp is not on the PATH. Install it, or add node_modules/.bin to the PATH.");
  // An empty directory, so that no project's settings take part.
  const cwd = mkdtempSync(join(tmpdir(), "verdict-score-"));
  const extension = ["--trusted-extension", join(import.meta.dir, "extension.ts")];
  const command = ["--no-session", "--no-tools", "-p", `/score-judge ${JSON.stringify(options)}`];
  try {
    return await Bun.spawn([omp, ...extension, ...command], { cwd, stdio: ["ignore", "inherit", "inherit"] })
      .exited;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

try {
  process.exitCode = await runInOmp(readOptions());
} catch (error) {
  console.error(`${messageOf(error)}\n\n${USAGE}`);
  process.exitCode = 2;
}
