import { makesEnvironment } from "../development/python.ts";
import { reachesExcept, reaching } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import {
  fetchesCommand,
  INSTALLS,
  installs,
  loads,
  PUBLISHES,
  replaces,
  runsCommand,
  SHOWS_SETTINGS,
  usesToolchain,
  worksHere,
} from "../language/tools.ts";
import { definedIn } from "../tasks/runners.ts";
import { PIP_INSTALL, PYTHON_PROJECT } from "./declared.ts";

const CHANGES_PACKAGES = "installs or removes packages";

const PIP = reachesExcept("list show freeze check inspect tree index help hash", CHANGES_PACKAGES, {
  runsProjectCode: false,
  switches: "-eflouv --user --local --files --editable --exclude-editable --not-required --invert",
  options: { "--log": "write", "--python": usesToolchain },
  subcommands: {
    "install sync": PIP_INSTALL,
    cache: reachesExcept("dir info list", "empties a cache"),
    config: SHOWS_SETTINGS,
  },
});

const UV_RUN: Program = {
  openEnded: true,
  optionsFirst: true,
  options: {
    "--with -w --with-editable --with-requirements --index --index-url --default-index": installs,
    "--env-file": "use",
    "--extra --group --only-group --no-group --package": "value",
  },
  does: (run) => {
    const [first] = run.operands;
    if (first === undefined) return;
    if (/^https?:/.test(first)) run.raise("runs-download");
    else if (run.has("-m --module")) run.delegates(["python", "-m", ...run.operands]);
    else if (run.has("-s --script") || /^-$|\.pyw?$/.test(first)) run.delegates(["python", ...run.operands]);
    else run.delegates(run.operands);
  },
};

const UV_TOOL_RUN = fetchesCommand({ options: { "--from --with -w -p --python": "value" } });

/** Poetry and its kin. */
const PROJECT_MANAGER: Program = {
  options: { "-C --directory": "cwd", "-P --project": loads },
  switches: "--lock --path --latest --top-level --strict",
  subcommands: {
    "show list check about search graph verify info help outdated": {},
    "version fmt test": { openEnded: true, does: worksHere },
    build: { options: { "-o --output -d --dest": replaces, "-f": "value" }, does: worksHere },
    // Except in Poetry, the name may also be one of the project's own scripts.
    run: runsCommand({
      does: (run) => run.name === "poetry run" || definedIn("pyproject.toml pixi.toml Pipfile")(run),
    }),
    "install sync lock": PYTHON_PROJECT,
    "add remove update upgrade uninstall self plugin": INSTALLS,
    "env venv": reachesExcept("info list show find", "changes the virtual environments"),
    publish: PUBLISHES,
    config: SHOWS_SETTINGS,
  },
};

export const PYTHON_PACKAGES: ProgramTable = {
  pip: PIP,
  uv: reachesExcept("tree version help", CHANGES_PACKAGES, {
    switches: "--frozen --locked --invert --only-installed",
    options: {
      "--directory": "cwd",
      "--project --config-file": loads,
      "-p --python": usesToolchain,
      "--cache-dir -o --out-dir --output-file": "write",
      "--color --package": "value",
    },
    subcommands: {
      run: UV_RUN,
      pip: PIP,
      "build export format": { openEnded: true, operands: loads, does: worksHere },
      init: { switches: "--app --bare --lib --package", operands: "write", does: worksHere },
      venv: { does: makesEnvironment },
      sync: PYTHON_PROJECT,
      lock: { does: (run) => run.has("--check --locked --dry-run") || PYTHON_PROJECT.does?.(run) },
      "python cache": reachesExcept("list find dir", "changes what is installed"),
      tool: reachesExcept("list dir", CHANGES_PACKAGES, { subcommands: { run: UV_TOOL_RUN } }),
      publish: PUBLISHES,
      auth: SHOWS_SETTINGS,
    },
  }),
  uvx: UV_TOOL_RUN,
  pipx: reachesExcept("list environment", CHANGES_PACKAGES, {
    subcommands: { run: fetchesCommand({ options: { "--spec --python": "value" } }) },
  }),
  "poetry pdm pipenv hatch rye pixi": PROJECT_MANAGER,
  "conda mamba micromamba": reachesExcept("list search doctor", CHANGES_PACKAGES, {
    switches: "-e --base --envs --export",
    options: { "-n --name": "value" },
    subcommands: {
      info: { flags: { "--all --json": reaching("may print tokens") } },
      env: reachesExcept("list", "changes the environments"),
      run: runsCommand({ options: { "-p --prefix": loads, "--cwd": "cwd" } }),
    },
  }),
  "twine flit": reachesExcept("check build", "publishes or installs a package"),
  "pip-compile pip-sync easy_install": INSTALLS,
  "pipdeptree pip-audit": { options: { "-o --output": "write", "-p --packages": "value" } },
};
