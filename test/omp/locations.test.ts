import { afterAll, expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { findAgentDir, findPluginsDir, PACKAGE_ROOT } from "../../src/omp/locations.ts";
import { removeMachines, scratchMachine } from "../support/config.ts";

afterAll(removeMachines);
const { home } = scratchMachine();
mkdirSync(join(home, "data/omp"), { recursive: true });
const ASK_OMP = `const omp = await import("@oh-my-pi/pi-utils/dirs");
console.log(JSON.stringify([omp.getAgentDir(), omp.getPluginsDir()]))`;

test.each([
  {},
  { PI_CONFIG_DIR: ".other" },
  { PI_CODING_AGENT_DIR: "/srv/agent", XDG_DATA_HOME: join(home, "data") },
  { OMP_PROFILE: "work", PI_CODING_AGENT_DIR: "/srv/agent", XDG_DATA_HOME: join(home, "data") },
  { PI_PROFILE: "work" },
  { OMP_PROFILE: "", PI_PROFILE: "work", PI_CODING_AGENT_DIR: join(home, ".omp/profiles/work/agent") },
  { OMP_PROFILE: "default", XDG_DATA_HOME: join(home, "data") },
])("finds the directories that omp finds, case %#", (env) => {
  const omp = Bun.spawnSync([process.execPath, "-e", ASK_OMP], {
    cwd: PACKAGE_ROOT,
    env: { ...env, HOME: home },
  });
  expect([findAgentDir(env, home), findPluginsDir(env, home)]).toEqual(JSON.parse(omp.stdout.toString()));
});
