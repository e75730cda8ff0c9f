// Kills the store worker, and then omp itself, while copies are being written. Whatever ran must be undoable.
// All that omp is asked to run is `rm`, on made-up files in a throwaway project.
import { Database } from "bun:sqlite";
import { randomBytes } from "node:crypto";
import { readFileSync, watch } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { entriesOf } from "../../shared/stat.ts";
import { copiesDirectory, storeFile } from "../../shared/store-file.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { bash, play } from "../harness/script.ts";
import { until } from "../harness/until.ts";
import { PATIENCE_MS } from "./plan.ts";
import { Random } from "./random.ts";
import { Rpc } from "./real-omp.ts";
import { type Findings, Report } from "./report.ts";

const CALLS = 5;
const FILES_A_CALL = 40;
const FILE_BYTES = 100_000;
/** The copies that are made before the first kill of a round, and before omp's own. */
const [SPARED, LAST] = [FILES_A_CALL, 3 * FILES_A_CALL];

export async function killInMidCopy(seed: number, rounds: number): Promise<Findings> {
  const report = new Report();
  const random = new Random(seed, "mid-copy");
  const directories = Array.from({ length: CALLS }, (_, index) => `work/${index}`);
  await using sandbox = await Sandbox.create({
    // With no judge, a call whose copies fail is denied. The files are ignored, so each call copies only its own.
    config: { allow: ["^rm -r work/"] },
    files: { ".gitignore": "work\n" },
    scripts: { main: directories.map((directory) => [bash(`rm -r ${directory}`)]) },
  });
  const copies = copiesDirectory(sandbox.agentDir);
  await mkdir(copies, { recursive: true });

  for (let round = 0; round < rounds; round++) {
    const files = new Map<string, string>();
    for (const directory of directories) {
      for (let index = 0; index < FILES_A_CALL; index++)
        files.set(`${directory}/${index}`, randomBytes(FILE_BYTES / 2).toString("hex"));
    }
    for (const [path, content] of files) sandbox.write(path, content);

    const omp = new Rpc(sandbox);
    const begun = new Set(entriesOf(copies).map(({ name }) => name));
    const storeAt = begun.size + SPARED + 1 + random.below(FILES_A_CALL / 2);
    const ompAt = begun.size + LAST + 1 + random.below(FILES_A_CALL);
    const watcher = watch(copies, (_event, name) => {
      if (!name || begun.has(name)) return;
      const { size } = begun.add(name);
      if (size === storeAt) omp.prompt("/smart-approve restart store");
      if (size === ompAt) omp.child.kill("SIGKILL");
    });
    omp.prompt(play("main"));
    await until(
      () => omp.child.signalCode,
      () => `omp's death:\n${omp.output.slice(-2000)}`,
      PATIENCE_MS,
    );
    await omp.ended;
    watcher.close();
    report.count("omp killed");
    if (omp.output.includes("store worker is restarting")) report.count("store killed");

    checkRecordedCopies(sandbox, report);
    for (const directory of directories) {
      const missing = [...files.keys()].filter((path) => path.startsWith(directory) && !sandbox.has(path));
      if (missing.length > 0) await undo(sandbox, directory);
      report.count("files restored", missing.length);
    }
    for (const [path, content] of files)
      report.require("records", sandbox.has(path) && sandbox.read(path) === content, `${path} was lost`);
  }
  return report;
}

function checkRecordedCopies({ agentDir }: Sandbox, report: Report): void {
  using database = new Database(storeFile(agentDir));
  const rows = database.query<{ hash: string; name: string }, []>("SELECT hash, name FROM copies").all();
  for (const { hash, name } of rows) {
    const content = readFileSync(join(copiesDirectory(agentDir), name));
    report.require("records", Bun.SHA256.hash(content, "hex") === hash, `the copy ${name} is torn`);
  }
  report.most(
    "copies cut short, and never recorded",
    entriesOf(copiesDirectory(agentDir)).length - rows.length,
  );
}

function undo({ plugin, project, env }: Sandbox, path: string): Promise<number> {
  const command = [process.execPath, join(plugin, "src/cli/main.ts"), "undo", path];
  return Bun.spawn(command, { cwd: project, env, stdout: "ignore" }).exited;
}
