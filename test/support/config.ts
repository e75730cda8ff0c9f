// Throwaway homes, each with an agent directory, a project and a stand-in for the installed package.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Configuration } from "../../src/config/configuration.ts";
import { configFile, userPolicyFile } from "../../src/omp/locations.ts";

const roots = [];

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  const isText = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(path, isText ? content : JSON.stringify(content));
  return path;
}

/** Call `removeMachines` after the tests. */
export function scratchMachine() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "verdict-config-")));
  roots.push(root);
  const home = join(root, "home");
  const agentDir = join(home, ".omp/agent");
  const project = join(home, "project");
  const pluginsDir = join(home, ".omp/plugins");
  const packageRoot = join(pluginsDir, "node_modules/omp-verdict");
  put(join(project, ".git/HEAD"), "ref: refs/heads/main\n");
  put(join(packageRoot, "package.json"), { name: "omp-verdict" });
  put(join(packageRoot, "src/index.ts"), "export default 1;\n");
  const warnings = [];
  const places = { home, agentDir, project, pluginsDir, packageRoot };
  return {
    ...places,
    root,
    config: configFile(agentDir),
    policy: userPolicyFile(agentDir),
    teamPolicy: join(project, ".omp/verdict.yaml"),
    warnings,
    load: (options = {}) => new Configuration({ ...places, warn: (text) => warnings.push(text), ...options }),
  };
}

export function removeMachines() {
  for (const root of roots.splice(0)) rmSync(root, { recursive: true, force: true });
}
