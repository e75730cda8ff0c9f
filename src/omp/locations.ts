// Where omp and the gate keep their files.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const PACKAGE_NAME = "omp-verdict";
export const PACKAGE_ROOT = resolve(import.meta.dir, "..", "..");
/** Relative to a project. */
export const TEAM_POLICY = join(".omp", "verdict.yaml");

type Environment = Readonly<Record<string, string | undefined>>;

/** What omp's `getAgentDir()` would give, for use without omp. */
export function findAgentDir(env: Environment = process.env, home = homedir()): string {
  const profile = activeProfile(env);
  const override = env.PI_CODING_AGENT_DIR;
  // An omp that runs under a profile exports that profile's directory, which is no choice of the user's.
  const inherited = env.PI_PROFILE && override === join(ompRoot(env, home, env.PI_PROFILE), "agent");
  return override && !profile && !inherited ? resolve(override) : join(ompRoot(env, home, profile), "agent");
}

/** What omp's `getPluginsDir()` would give. */
export function findPluginsDir(env: Environment = process.env, home = homedir()): string {
  const profile = activeProfile(env);
  const root = ompRoot(env, home, profile);
  const data = env.XDG_DATA_HOME && inProfile(join(env.XDG_DATA_HOME, "omp"), profile);
  const moved = data && findAgentDir(env, home) === join(root, "agent") && existsSync(data);
  return join(moved ? data : root, "plugins");
}

function activeProfile(env: Environment): string | undefined {
  const name = (env.OMP_PROFILE ?? env.PI_PROFILE)?.trim();
  return name && name !== "default" ? name : undefined;
}

function ompRoot(env: Environment, home: string, profile: string | undefined): string {
  return inProfile(join(home, env.PI_CONFIG_DIR || ".omp"), profile);
}

function inProfile(root: string, profile: string | undefined): string {
  return profile ? join(root, "profiles", profile) : root;
}

export function configFile(agentDir: string): string {
  return join(agentDir, "config", "omp-verdict.json");
}

export function userPolicyFile(agentDir: string): string {
  return join(agentDir, "config", "omp-verdict.yaml");
}

/** Expands a leading `~`, `$HOME` or `${HOME}`. */
export function expandHome(path: string, home: string): string {
  return path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=$|[/\\])/, () => home);
}
