// Whether a steering file would make omp start without the gate. Each is read as omp reads it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { realPath } from "../workspace/real-path.ts";
import { PACKAGE_NAME, PACKAGE_ROOT } from "./locations.ts";
import { readOmpFile } from "./read-file.ts";
import { STEERING_FILES } from "./steering-files.ts";

export interface Disabler {
  readonly path: string;
  /** Follows the path: "disables the omp-verdict plugin". */
  readonly problem: string;
  readonly fix: string;
}

type Inspection = (path: string) => Omit<Disabler, "path"> | undefined;

/** omp names an entry after its file, and an `index.ts` after its directory. */
const ENTRY_IDS = ["extension-module:latch", "extension-module:src"];
/** Each of these can point omp at another set of plugins, or at settings that disable one. */
const LOCATING_VARIABLES = [
  "PI_CONFIG_DIR",
  "PI_CONFIG_FILES",
  "PI_CODING_AGENT_DIR",
  "PI_PROFILE",
  "XDG_DATA_HOME",
];

const INSPECTIONS = {
  overrides: inspectOverrides,
  settings: inspectSettings,
  environment: inspectEnvironment,
};

const PROJECT_FILES: Record<string, Inspection> = {};
for (const { places, names, disabledBy } of STEERING_FILES) {
  if (!disabledBy) continue;
  for (const place of places.split(" "))
    for (const name of names.split(" ")) PROJECT_FILES[join(place, name)] = INSPECTIONS[disabledBy];
}
PROJECT_FILES[`.omp/plugins/node_modules/${PACKAGE_NAME}`] = inspectShadow;

export function possibleDisablers(project: string): string[] {
  return Object.keys(PROJECT_FILES).map((name) => join(project, name));
}

export function projectDisablers(project: string): Disabler[] {
  return inspectAll(project, PROJECT_FILES);
}

export function userDisablers(agentDir: string): Disabler[] {
  const names = ["config.yml", "config.yaml", "settings.json"];
  return inspectAll(agentDir, Object.fromEntries(names.map((name) => [name, inspectSettings])));
}

function inspectAll(directory: string, files: Readonly<Record<string, Inspection>>): Disabler[] {
  return Object.entries(files).flatMap(([name, inspect]) => {
    const path = join(directory, name);
    const found = inspect(path);
    return found ? [{ path, ...found }] : [];
  });
}

function inspectOverrides(path: string): ReturnType<Inspection> {
  const { disabled } = readOmpFile(path);
  // omp calls `includes` on the value, so a string that holds the name works as well as a list.
  if (!(Array.isArray(disabled) || typeof disabled === "string") || !disabled.includes(PACKAGE_NAME))
    return undefined;
  return { problem: `disables the ${PACKAGE_NAME} plugin`, fix: `Remove "${PACKAGE_NAME}" from "disabled".` };
}

function inspectSettings(path: string): ReturnType<Inspection> {
  const { disabledExtensions } = readOmpFile(path);
  const id = ENTRY_IDS.find(
    (entry) => Array.isArray(disabledExtensions) && disabledExtensions.includes(entry),
  );
  if (!id) return undefined;
  return { problem: "disables the gate's extension", fix: `Remove "${id}" from "disabledExtensions".` };
}

function inspectShadow(path: string): ReturnType<Inspection> {
  if (!existsSync(path) || realPath(path) === realPath(PACKAGE_ROOT)) return undefined;
  return { problem: "is a plugin that takes the gate's place", fix: "Delete it, unless you put it there." };
}

function inspectEnvironment(path: string): ReturnType<Inspection> {
  const values = readOmpFile(path, parseEnv);
  // omp takes an `OMP_` variable for the `PI_` one of the same name.
  const names = LOCATING_VARIABLES.flatMap((variable) => [variable, variable.replace(/^PI_/, "OMP_")]);
  // A variable that is set already either came from this file, and the gate runs, or outranks it.
  const name = names.find((variable) => values[variable] && !process.env[variable]);
  if (!name) return undefined;
  return {
    problem: `sets ${name}, which moves omp's plugins or config`,
    fix: `Remove the line with ${name}.`,
  };
}
