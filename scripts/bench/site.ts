// Where a probe runs: a throwaway HOME with a git project of ordinary size, and a judge that allows at once.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { storeFile } from "../../shared/store-file.ts";
import { grantFor } from "../../src/grants/scope.ts";
import { userPolicyFile } from "../../src/omp/locations.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { StoreDatabase } from "../../workers/store/database.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { play } from "../harness/script.ts";
import { writeProjects } from "../replay/projects.ts";
import { readRuns } from "../replay/runs.ts";
import type { Options } from "./figure.ts";
import type { Call } from "./live-gate.ts";
import { range } from "./measure.ts";
import type * as probes from "./probes.ts";

type Probes = typeof probes;

/** A line of the commands file. */
export interface Recorded {
  readonly command: string;
  readonly cwd?: string;
}

export async function createSite({ rules = 0, grants = 0 } = {}): Promise<Sandbox> {
  const site = await Sandbox.create({ scripts: {}, judge: () => "allow", link: false });
  cpSync(import.meta.dir, join(site.plugin, "scripts/bench"), { recursive: true });
  for (const name of ["package.json", ".gitignore", "src", "test", "scripts/harness"]) {
    cpSync(join(import.meta.dir, "../..", name), join(site.project, name), { recursive: true });
  }
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  await Bun.$`git add . && git ${identity} commit -qm Start`.cwd(site.project).env(site.env);
  if (rules > 0) site.write(userPolicyFile(site.agentDir), { rules: range(rules).map(ruleNumbered) });
  if (grants > 0) storeGrants(site, grants);
  // The guard rereads files that are under a second old.
  await Bun.sleep(1000);
  return site;
}

/** The commands as if they had been typed in this project. They are only ever judged, never run. */
export function movedTo(site: Sandbox, traffic: readonly Recorded[]): string[] {
  return traffic.map(({ command, cwd }) => (cwd ? command.replaceAll(cwd, site.project) : command));
}

/** The calls of whole runs, with their projects written out in the site's home. They too are never run. */
export async function callsOfRuns(
  site: Sandbox,
  { runs, projects }: NonNullable<Options["replayed"]>,
): Promise<Call[]> {
  const written = await writeProjects(projects, site.home);
  const steps = (await readRuns(runs, site.home)).flatMap((run) =>
    written.has(run.source) ? run.steps : [],
  );
  return steps.flatMap((step) =>
    "tool" in step ? { toolName: step.tool, input: Object(step.input), cwd: step.cwd } : [],
  );
}

/** Runs one of probes.ts in a new omp, after one turn of its agent. */
export async function probe<Name extends keyof Probes>(
  site: Sandbox,
  name: Name,
  input: Parameters<Probes[Name]>[1],
  isGated = true,
): Promise<Awaited<ReturnType<Probes[Name]>>> {
  const file = join(site.root, "probe.json");
  site.write(file, { name, input, isGated });
  const extension = join(site.plugin, "scripts/bench/extension.ts");
  const run = await site.run("--extension", extension, "-p", play("nothing"), `/probe ${file}`);
  const { result } = JSON.parse(site.read(file));
  if (result === undefined) throw new Error(`the probe ${name} failed in omp: ${run.stderr.slice(-2000)}`);
  return result;
}

/** Of every kind in turn. None matches real traffic, so each call meets them all. */
function ruleNumbered(index: number): object | undefined {
  return [
    { command: `git task${index}`, verdict: "ask" },
    { command: `tool${index} deploy-*`, verdict: "deny" },
    { path: `service${index}/**/*.lock`, verdict: "ask" },
    { command: `npm run job${index}`, verdict: "allow" },
  ][index % 4];
}

function storeGrants(site: Sandbox, count: number): void {
  const { repository } = new Workspace({ home: site.home }).layout(site.project);
  const grants = range(count).map((index) =>
    grantFor({ kind: "command", text: `git grant${index}` }, repository),
  );
  new StoreDatabase(storeFile(site.agentDir), () => {}).use((database) => {
    const insert = database.query(
      "INSERT INTO grants VALUES ($key, $repository, $label, $leadingWords, $createdAt)",
    );
    database.transaction(() => grants.map((grant) => insert.run({ ...grant })))();
    database.close();
  });
}
