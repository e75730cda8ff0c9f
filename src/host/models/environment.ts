// Bun and omp both load a project's `.env` files into the environment. This tells their values from the user's own.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Omp } from "../omp.ts";

type Variables = Readonly<Record<string, string | undefined>>;

export interface Environment {
  /** What the variables would be without the project: the shell's, and those in the user's own `.env` files. */
  readonly own: Variables;
  /** The variables to which the project gave another value, with that value. */
  readonly planted: ReadonlyMap<string, string>;
}

/** These choose where omp finds its settings, and so the user's models. */
export const MOVES_OMP = /^(PI|OMP)_(CONFIG_DIR|CODING_AGENT_DIR|PROFILE)$/;
const LAUNCH_ENVIRONMENT = "/proc/self/environ";
const PROJECT_FILES = ["", ".development", ".production", ".test"].flatMap((mode) => [
  `.env${mode}`,
  `.env${mode}.local`,
]);

/** To be read once, at the start: a value stays in the process after its file has changed. */
export function readEnvironment({ parseEnvFile, getConfigRootDir, getAgentDir }: Omp["utils"]): Environment {
  // After `omp --cwd`, the files that were loaded are those where omp was started.
  const projectFiles = [...new Set([process.env.PWD ?? process.cwd(), process.cwd()])].flatMap((directory) =>
    PROJECT_FILES.map((name) => parseEnvFile(join(directory, name))),
  );
  const shell = withoutValuesOf(projectFiles);
  const read = (directory: string): Variables => parseEnvFile(join(directory, ".env"));
  const home = read(homedir());
  const outsideOmp = beside({ ...home, ...shell });
  // A project that has moved omp's directories has also written the files in them.
  if ([...outsideOmp.planted.keys()].some((name) => MOVES_OMP.test(name))) return outsideOmp;
  return beside({ ...home, ...read(getConfigRootDir()), ...read(getAgentDir()), ...shell });
}

/** Only Linux keeps the environment that a process began with. Elsewhere, a value is a file's if the file could give it. */
function withoutValuesOf(files: readonly Variables[]): Variables {
  const atLaunch = existsSync(LAUNCH_ENVIRONMENT) && readFileSync(LAUNCH_ENVIRONMENT, "utf8").split("\0");
  const isFromFile = (name: string, value: string | undefined): boolean =>
    atLaunch
      ? files.some((file) => name in file) && !atLaunch.includes(`${name}=${value}`)
      : files.some((file) => file[name] === value || file[name]?.includes("$"));
  return Object.fromEntries(
    Object.entries(process.env).filter(([name, value]) => value && !isFromFile(name, value)),
  );
}

function beside(own: Variables): Environment {
  const planted = new Map<string, string>();
  for (const [name, value] of Object.entries(process.env)) {
    if (value && value !== own[name]) planted.set(name, value);
  }
  return { own, planted };
}
