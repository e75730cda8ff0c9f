// The gate's rules with the starter config, untouched by the settings of whoever runs them.
import { join } from "node:path";
import type { Action } from "../../src/action/action.ts";
import { describe } from "../../src/action/describe.ts";
import { Configuration } from "../../src/config/configuration.ts";
import { applyRules, type RulesResult } from "../../src/rules/apply.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import type { Sample } from "./samples.ts";

/** It does not exist, so no task's body can be read there. */
const NO_PROJECT = "/home/dev/project";
const HOME_IN_PATH = /^\/(home|Users)\/[^/]+/;
const NO_GRANTS = { covering: () => undefined };

const machines = new Map<string, { workspace: Workspace; configuration: Configuration }>();

export async function applyStarterRules({
  command,
  cwd = NO_PROJECT,
}: Sample): Promise<RulesResult & { action: Action }> {
  const { workspace, configuration } = machineWith(HOME_IN_PATH.exec(cwd)?.[0] ?? "/home/dev");
  const action = await describe({ tool: "bash", input: { command }, cwd }, workspace);
  return { action, ...(await applyRules(action, configuration.settings(cwd), NO_GRANTS, workspace)) };
}

function machineWith(home: string): { workspace: Workspace; configuration: Configuration } {
  const agentDir = join(home, ".omp", "profiles", "verdict-evaluation", "agent");
  const machine = machines.get(home) ?? {
    workspace: new Workspace({ home, temp: "/tmp", agentDir }),
    configuration: new Configuration({ home, agentDir }),
  };
  machines.set(home, machine);
  return machine;
}
