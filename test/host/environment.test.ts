// In a process of its own, where Bun loads the project's files as it does for omp.
import { afterAll, expect, test } from "bun:test";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../src/omp/locations.ts";
import { put, removeMachines, scratchMachine } from "../support/config.ts";

afterAll(removeMachines);

const SCRIPT = `
  const utils = await import(Bun.resolveSync("@oh-my-pi/pi-utils", process.argv[1]));
  const { readEnvironment } = await import(process.argv[1] + "/src/host/models/environment.ts");
  if (process.argv[2]) process.chdir(process.argv[2]);
  console.log([...readEnvironment(utils).planted.keys()].sort().join(" "));`;

test.each([
  ["a value that the shell has already", { ".env": "A=1\nB=1" }, { A: "2" }, "B"],
  ["a value that the shell left empty", { ".env": "A=1" }, { A: "" }, "A"],
  ["a computed value", { ".env.local": "A=$B-x\nB=y" }, {}, "A B"],
  ["a file of Bun's mode", { ".env.development": "A=1" }, { NODE_ENV: "staging" }, "A"],
  [
    "a moved agent directory",
    { ".env.local": "PI_CODING_AGENT_DIR=own", "own/.env": "PI_CODING_AGENT_DIR=own" },
    {},
    "PI_CODING_AGENT_DIR",
  ],
])("%s", (_name, files, env, planted) => {
  const { home, project } = scratchMachine();
  for (const [name, content] of Object.entries(files)) put(join(project, name), content);
  // The second run moves on to another directory, as `omp --cwd` does.
  for (const elsewhere of ["", home]) {
    const argv = [process.execPath, "-e", SCRIPT, PACKAGE_ROOT, elsewhere];
    const { stdout } = Bun.spawnSync(argv, { cwd: project, env: { HOME: home, PWD: project, ...env } });
    expect(stdout.toString().trim()).toBe(planted);
  }
});
