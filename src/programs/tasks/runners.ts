// Task runners whose definitions the gate does not read.

import { reaches } from "../language/entries.ts";
import type { Behaviour, Invocation, Program, ProgramTable } from "../language/program.ts";
import { INSTALLS, loads, startsProgram } from "../language/tools.ts";

export const SHELL_SHEBANG = /^#!.*\b(ba|z|da)?sh\b/;

/** The nearest file of one of these names, separated by spaces. */
export function findDefinition(run: Invocation, names: string): string | undefined {
  const found = names.split(" ").flatMap((name) => run.workspace.findUp(run.cwd, name) ?? []);
  const depth = (path: string): number => path.replace(/\/\.config\//, "/").split("/").length;
  return found.toSorted((one, other) => depth(other) - depth(one))[0];
}

/** Leaves a task to the triage model, unless the agent has written one of the files that define it. */
export function definedIn(names: string): Behaviour {
  return (run) =>
    run.unfamiliar(
      ...names.split(" ").map((name) => run.workspace.findUp(run.cwd, name) ?? run.resolve(name)),
    );
}

function taskRunner(definitions: string, options: Program["options"] = {}): Program {
  return { options, does: definedIn(definitions) };
}

/** These have subcommands that run any command in every package. */
function monorepoRunner(definitions: string): Program {
  return {
    subcommands: {
      exec: { does: startsProgram },
      "add migrate bootstrap": INSTALLS,
      "publish release version login link connect": reaches("publishes or talks to a service"),
    },
    otherwise: taskRunner(definitions),
  };
}

export const TASK_RUNNERS: ProgramTable = {
  "task go-task": taskRunner("Taskfile.yml Taskfile.yaml taskfile.yml", {
    "-t --taskfile": loads,
    "-d --dir": "cwd",
  }),
  turbo: monorepoRunner("turbo.json package.json"),
  nx: monorepoRunner("nx.json project.json package.json"),
  "lerna rush moon": monorepoRunner("lerna.json rush.json moon.yml package.json"),
  "gulp grunt": taskRunner("gulpfile.js gulpfile.mjs Gruntfile.js", { "-f --gulpfile --gruntfile": loads }),
  rake: taskRunner("Rakefile", {
    "-f --rakefile -r --require": loads,
    "-e --execute -E --execute-continue -p --execute-print": (run, code) => run.runsCode(code),
  }),
  tox: taskRunner("tox.ini pyproject.toml setup.cfg", { "-c --conf": loads, "-x --override": startsProgram }),
  nox: taskRunner("noxfile.py", { "-f --noxfile": loads }),
  poe: taskRunner("pyproject.toml"),
  "invoke inv": taskRunner("tasks.py", { "-r --search-root": loads }),
  mage: taskRunner("magefile.go"),
  "pre-commit prek": {
    options: { "-c --config": loads },
    subcommands: { "try-repo autoupdate": INSTALLS },
    otherwise: taskRunner(".pre-commit-config.yaml"),
    does: definedIn(".pre-commit-config.yaml"),
  },
  lefthook: taskRunner("lefthook.yml .lefthook.yml"),
  "lint-staged": taskRunner("package.json .lintstagedrc .lintstagedrc.json lint-staged.config.js"),
};
