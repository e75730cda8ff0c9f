// `omp-verdict doctor`: whether the gate would work here, and how to mend what would not.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import { lineage } from "../../shared/lineage.ts";
import { schemaOf, storeFile } from "../../shared/store-file.ts";
import { keptFailures } from "../bus/judge-failures.ts";
import { TriageClient } from "../bus/triage.ts";
import { Configuration } from "../config/configuration.ts";
import type { Tiers } from "../config/settings.ts";
import { openToRead } from "../grants/stored.ts";
import { type Disabler, projectDisablers, userDisablers } from "../omp/disablers.ts";
import { findPluginsDir, PACKAGE_NAME, PACKAGE_ROOT } from "../omp/locations.ts";
import { readOmpFile } from "../omp/read-file.ts";
import { escapeForTerminal } from "../ui/escape.ts";
import { isMissing } from "../workspace/file-version.ts";
import { realPath } from "../workspace/real-path.ts";
import { findUp } from "../workspace/repository.ts";
import { checkChoiceOfJudge } from "./doctor-judge.ts";

const OLDEST_BUN = "1.3.14";
/** The first version whose restricted subagents keep extension hooks. */
const OLDEST_OMP = "18.2.3";
const OMP_PACKAGE = "@oh-my-pi/pi-coding-agent";

export interface Diagnosis {
  /** A `note` is something that could not be checked. */
  readonly state: "ok" | "note" | "problem";
  readonly text: string;
  readonly fix?: string;
}

/** Prints the diagnoses, and returns the exit code: 1 if there is a problem. */
export async function doctor(agentDir: string): Promise<number> {
  const project = process.cwd();
  const warnings: string[] = [];
  // Pinned, so that files that disable the gate are reported once, under their own heading.
  const configuration = new Configuration({
    agentDir,
    project,
    pinned: true,
    warn: (text) => warnings.push(text),
  });
  const checks: Record<string, Diagnosis[]> = {
    bun: [checkVersion("Bun", Bun.version, OLDEST_BUN, "Run: bun upgrade")],
    omp: [checkOmp()],
    plugin: [checkPlugin(findPluginsDir()), ...userDisablers(agentDir).map(fromDisabler)],
    config: checkConfig(configuration, project, warnings),
    model: [await checkModel(configuration.config.semanticAdjudication)],
    judge: [checkChoiceOfJudge(configuration.config, agentDir), ...failuresOfJudge(agentDir)],
    store: [checkStore(storeFile(agentDir))],
    project: checkProject(project),
  };

  for (const [name, diagnoses] of Object.entries(checks)) {
    for (const { state, text, fix } of diagnoses) {
      console.log(`${state.padEnd(9)}${name.padEnd(9)}${escapeForTerminal(text)}`);
      if (fix) console.log(`${" ".repeat(9)}${"fix".padEnd(9)}${escapeForTerminal(fix)}`);
    }
  }
  const problems = Object.values(checks).flatMap((diagnoses) =>
    diagnoses.filter(({ state }) => state === "problem"),
  );
  console.log(`\nProblems found: ${problems.length || "none"}.`);
  return problems.length > 0 ? 1 : 0;
}

function checkVersion(name: string, version: string, oldest: string, fix: string): Diagnosis {
  if (Bun.semver.order(version, oldest) >= 0) return ok(`${name} ${version}`);
  return problem(`${name} ${version} is too old: the gate needs ${oldest} or newer.`, fix);
}

/** The version is read from omp's package, since this program never runs a command. */
function checkOmp(): Diagnosis {
  const program = Bun.which("omp");
  if (!program) return problem("omp is not on the PATH.", `Install it: bun install --global ${OMP_PACKAGE}`);
  const manifest = findUp(dirname(realPath(program)), "package.json");
  const { name, version } = manifest ? readOmpFile(manifest) : {};
  if (name === OMP_PACKAGE) return checkVersion("omp", String(version), OLDEST_OMP, "Run: omp update");
  return {
    state: "note",
    text: `${program} has no package to read. Check that omp --version is ${OLDEST_OMP} or newer.`,
  };
}

function checkPlugin(pluginsDir: string): Diagnosis {
  const installed = join(pluginsDir, "node_modules", PACKAGE_NAME);
  const state = Object(readOmpFile(join(pluginsDir, "omp-plugins.lock.json")).plugins)[PACKAGE_NAME];
  const declared = Object(readOmpFile(join(pluginsDir, "package.json")).dependencies)[PACKAGE_NAME];
  if (!existsSync(join(installed, "package.json")) || !(state || declared)) {
    return problem(
      `It is not installed in ${pluginsDir}, so omp runs ungated unless it is given --extension.`,
      `Run: omp plugin link ${PACKAGE_ROOT}`,
    );
  }
  if (state && !state.enabled)
    return problem(
      "It is installed but disabled, so omp runs ungated.",
      `Run: omp plugin enable ${PACKAGE_NAME}`,
    );
  return ok(`Enabled, from ${realPath(installed)}`);
}

function checkConfig(
  configuration: Configuration,
  project: string,
  warnings: readonly string[],
): Diagnosis[] {
  const { rules } = configuration.settings(project);
  const lines = warnings.flatMap((warning) => warning.split("\n"));
  if (lines.length > 0)
    return lines.map((line) => problem(line, "Edit that file. The gate picks up the change."));
  const { path, version } = configuration.configFile;
  const source = isMissing(version) ? `There is no ${path} yet, so the starter settings apply` : path;
  return [ok(`${source}; policy rules: ${rules.filter(({ guessed }) => !guessed).length}`)];
}

/** Verifies, loads and runs the model, as a live call would. */
async function checkModel(tiers: Tiers | null): Promise<Diagnosis> {
  if (!tiers?.tier1Lancet.enabled) return ok("Tier 1 is off, so no local model is needed");
  const warnings: string[] = [];
  const triage = new TriageClient({ warn: (text) => warnings.push(text) });
  await triage.warm(tiers);
  triage.stop();
  // The warning names its own fix.
  return warnings[0] ? problem(warnings[0]) : ok(`The ${tiers.tier1Model} model is verified and runs`);
}

function failuresOfJudge(agentDir: string): Diagnosis[] {
  const { at, failing = [] } = keptFailures(agentDir) ?? {};
  return failing.map(({ model, status, remedy }) =>
    problem(`${model} failed at ${at}, and has not answered since: ${status}.`, `You can ${remedy}.`),
  );
}

function checkStore(path: string): Diagnosis {
  const existing = lineage(path).find(existsSync) ?? path;
  try {
    accessSync(existing, constants.W_OK);
  } catch {
    return problem(
      `${existing} is not writable, so no answer can be remembered.`,
      "Check its owner and mode.",
    );
  }
  if (existing !== path) return ok(`${path} will be made at first use`);
  try {
    using database = openToRead(path);
    schemaOf(database);
    const [[result] = []] = database.query("PRAGMA quick_check").values();
    if (result !== "ok") throw new Error(String(result));
    return ok(path);
  } catch (error) {
    return problem(
      `${path} cannot be used: ${messageOf(error)}.`,
      "To start afresh, quit omp and move the file away. Remembered answers go with it.",
    );
  }
}

function checkProject(project: string): Diagnosis[] {
  const diagnoses = projectDisablers(project).map(fromDisabler);
  return diagnoses.length > 0 ? diagnoses : [ok(`Nothing in ${project} would disable the gate`)];
}

function fromDisabler({ path, problem: cause, fix }: Disabler): Diagnosis {
  return problem(`${path} ${cause}.`, fix);
}

function ok(text: string): Diagnosis {
  return { state: "ok", text };
}

function problem(text: string, fix?: string): Diagnosis {
  return { state: "problem", text, fix };
}
