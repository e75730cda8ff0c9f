import { reaches, reaching } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import {
  checker,
  installs,
  listens,
  loads,
  replaces,
  runner,
  runsInput,
  sets,
  startsProgram,
  usesToolchain,
  withTasks,
  writesOperands,
} from "../language/tools.ts";

/** With `--clear`, whatever the directory holds is deleted first. */
export function makesEnvironment(run: Invocation): void {
  const role = run.has("-c --clear") ? replaces : "write";
  for (const directory of run.operands.length > 0 ? run.operands : [".venv"]) run.treats(directory, role);
}

export const PYTHON_TOOLS: ProgramTable = {
  "pytest py.test": runner({
    options: {
      "-k -m --deselect -W": "text",
      "-r -n --tb --maxfail --durations": "value",
      "-c -p --rootdir --confcutdir --cov-config": loads,
      "--junitxml --junit-xml --html --log-file": "write",
      "--basetemp": replaces,
      "--cov-report": (run, report) => run.touches("write", report.split(":")[1] ?? ""),
      // `-o addopts=…` and `-o pythonpath=…` stand for other options.
      "-o --override-ini": (run, setting) =>
        /^(addopts|pythonpath|cache_dir)=./.test(setting) ? startsProgram(run) : sets(run, setting),
      "--tx": startsProgram,
    },
    flags: { "--pastebin": reaching("sends results to a paste service"), "--pdb --trace": runsInput },
  }),
  unittest: runner({ options: { "-k -p --pattern": "text" } }),
  "nose2 behave doctest": runner(),
  "pyproject-build": runner({ options: { "-o": "write" } }),
  "virtualenv venv": {
    options: { "-p --python": usesToolchain, "--prompt": "value" },
    switches: "--system-site-packages --without-pip --copies --symlinks",
    does: makesEnvironment,
  },
  coverage: withTasks("report html xml json lcov combine erase annotate", {
    options: { "-o -d --data-file": "write" },
    subcommands: {
      run: {
        optionsFirst: true,
        options: { "--source --include --omit --context --concurrency": "value" },
        does: (run) => run.delegates(["python", ...(run.has("-m --module") ? ["-m"] : []), ...run.operands]),
      },
    },
  }),
  ruff: checker({ executesNothing: true, options: { "-o": "write", "--select --extend-select": "value" } }),
  "black isort pyflakes pycodestyle pydocstyle pyupgrade bandit vulture radon deptry interrogate": checker({
    executesNothing: true,
  }),
  // Its settings can name plugins in the project.
  flake8: checker(),
  "autoflake autopep8 yapf docformatter": checker({ flags: { "-i": writesOperands } }),
  pylint: checker({ options: { "--init-hook": (run, code) => run.runsCode(code), "--load-plugins": loads } }),
  "mypy pyright basedpyright ty pyrefly": checker({
    options: { "--python-executable --pythonpath --python": usesToolchain },
    flags: { "--install-types": installs },
  }),
  "sphinx-build pdoc": runner(),
  mkdocs: withTasks("build serve", {
    options: {
      "-d --site-dir": replaces,
      "-f": loads,
      "-a --dev-addr": (run, address) => /^(localhost|127\.0\.0\.1):/.test(address) || listens(run),
    },
    subcommands: { "gh-deploy": reaches("publishes the site") },
  }),
};
