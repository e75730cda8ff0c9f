import { describe } from "../../src/action/describe.ts";
import { Configuration } from "../../src/config/configuration.ts";
import { readStoredGrants } from "../../src/grants/stored.ts";
import { applyRules, type RulesResult } from "../../src/rules/apply.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

/** Steps 0 to 5 alone, for shell commands in one project. */
export function rulesIn(cwd: string, agentDir: string): (command: string) => Promise<RulesResult> {
  const configuration = new Configuration({ agentDir, project: cwd });
  const workspace = new Workspace({ agentDir });
  const grants = readStoredGrants(agentDir);
  return async (command) => {
    const action = await describe({ tool: "bash", input: { command }, cwd }, workspace);
    return applyRules(action, configuration.settings(cwd), grants, workspace);
  };
}
