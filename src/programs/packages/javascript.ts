import { edits } from "../files/overwrite.ts";
import { reaches, reachesExcept } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import {
  INSTALLS,
  installs,
  listens,
  loads,
  PUBLISHES,
  runner,
  runsInput,
  SHOWS_SETTINGS,
  startsProgram,
  usesRegistry,
} from "../language/tools.ts";
import { runsProgram, runsScript } from "../tasks/package-commands.ts";
import { followScript, manifestPath, nearestPackage } from "../tasks/package-scripts.ts";
import { definedIn } from "../tasks/runners.ts";
import { installsJavaScript, JAVASCRIPT_SWITCHES } from "./declared.ts";

const INSTALL: Program = { switches: JAVASCRIPT_SWITCHES, does: installsJavaScript };

const RUN: Program = { openEnded: true, optionsFirst: true, does: (run) => runsScript(run, run.operands) };

/** Whatever is not a command of the package manager is a script. */
const SCRIPT_BY_NAME: Program = { openEnded: true, syntax: "raw", does: (run) => runsScript(run, run.args) };

function lifecycle(script: string, entry: Program = {}): Program {
  return {
    ...entry,
    openEnded: true,
    does: (run) => runsScript(run, [script, ...(entry.syntax ? run.args : run.operands)]),
  };
}

function executes(mayFetch: boolean): Program {
  return {
    optionsFirst: true,
    openEnded: true,
    switches: "-y --yes",
    options: { "-p --package": installs, "--call": "shell", "--prefix": loads },
    does: (run) => runsProgram(run, run.operands, mayFetch),
  };
}

const FETCHES_AND_RUNS: Program = {
  ...executes(true),
  does: (run) => {
    installs(run);
    runsProgram(run, run.operands, false);
  },
};

const OPTIONS: Program["options"] = {
  "--script-shell --node-options --userconfig --globalconfig --shell": startsProgram,
  "--registry --proxy --https-proxy": usesRegistry,
  "--logs-dir --cache": "write",
  "--loglevel --audit-level --omit --reporter --filter -F --workspace": "value",
};

/** A package may also be named by a URL or a repository, which is then fetched. */
const QUERY: Program = {
  runsProjectCode: false,
  switches: "-a -g -l -r -D -P -R --global --recursive --prod --dev --parseable --workspaces --pattern",
  operands: (run, name) => /:|^\w[\w.-]*\//.test(name) && installs(run),
  does: (run) => run.args.some((arg) => /^--@.*:registry/.test(arg)) && usesRegistry(run),
};

const AUDIT: Program = { switches: "--prod --production", operands: installs };

const COMMANDS: ProgramTable = {
  "list why outdated info bin help licenses": QUERY,
  audit: AUDIT,
  "install i in ci clean-install": INSTALL,
  "add update up upgrade remove rm uninstall un link ln unlink": INSTALLS,
  "it install-test upgrade-interactive unplug policies": INSTALLS,
  "dedupe prune rebuild create init import fetch patch patch-commit approve-builds setup self-update":
    INSTALLS,
  "publish unpublish deprecate dist-tag owner access team org token login logout adduser deploy npm":
    PUBLISHES,
  "get set": SHOWS_SETTINGS,
  "config c": {
    does: (run) => /^get (registry|prefix|cache)$/.test(run.args.join(" ")) || SHOWS_SETTINGS.does?.(run),
  },
  "cache store env global plugin": reachesExcept(
    "ls list dir path status",
    "changes what is installed on this machine",
  ),
  version: { operands: (run) => run.reaches("sets the version, runs its scripts and tags it") },
  pack: {
    switches: "--dry-run --ignore-scripts",
    operands: installs,
    options: { "--pack-destination": "write" },
    does: packs,
  },
};

function packs(run: Invocation): void {
  const found = nearestPackage(run);
  for (const script of ["prepare", "pack"]) if (found) followScript(run, found, script, []);
}

// npm reads its own options anywhere before `--`.
const NPM: Program = {
  syntax: "words",
  switches: "-s",
  options: { ...OPTIONS, "-w": "value", "--prefix -C": "cwd" },
  subcommands: {
    ...COMMANDS,
    "ls ll la explain view show search root prefix whoami ping": QUERY,
    "run run-script rum urn": { ...RUN, optionsFirst: false },
    "test t tst": lifecycle("test"),
    start: lifecycle("start"),
    "exec x": { ...executes(true), optionsFirst: false },
    pkg: { does: (run) => run.operands[0] === "get" || edits(run, manifestPath(run)) },
  },
  otherwise: reaches("installs, publishes or changes settings"),
};

const PNPM: Program = {
  switches: "-rsw",
  options: { ...OPTIONS, "-C --dir --prefix": "cwd" },
  subcommands: {
    ...COMMANDS,
    "ls ll la view show search root whoami": QUERY,
    "run run-script": RUN,
    "t tst": lifecycle("test", { syntax: "raw" }),
    exec: executes(false),
    dlx: FETCHES_AND_RUNS,
    "recursive multi m": { syntax: "raw", does: (run) => run.delegates(["pnpm", "-r", ...run.args]) },
  },
  otherwise: SCRIPT_BY_NAME,
};

const YARN: Program = {
  options: { ...OPTIONS, "--cwd": "cwd" },
  subcommands: {
    ...COMMANDS,
    run: RUN,
    exec: { syntax: "raw", does: (run) => run.delegatesShell(run.args.join(" ")) },
    dlx: FETCHES_AND_RUNS,
    workspace: { optionsFirst: true, does: (run) => run.delegates(["yarn", "--filter", ...run.operands]) },
    workspaces: {
      subcommands: {
        "list info": {},
        "run foreach": {
          optionsFirst: true,
          switches: "-Aiptv --all --parallel --interlaced --topological --topological-dev",
          does: (run) => run.delegates(["yarn", "--recursive", ...run.operands]),
        },
      },
      otherwise: INSTALLS,
    },
  },
  otherwise: SCRIPT_BY_NAME,
  switches: "--frozen-lockfile --immutable",
  does: (run) => run.has("-v --version -h --help") || installsJavaScript(run),
};

/** After `bun --filter NAME`, `test` and `build` name the packages' scripts. With the filter after them, Bun's own tools. */
function bunTool(name: string, options: Program["options"]): Program {
  return runner({
    options,
    does(run) {
      const ownFilters = run.args.filter((arg) => /^(--filter(=|$)|-F)/.test(arg));
      if (run.values("--filter -F").length > ownFilters.length) runsScript(run, [name, ...run.args]);
    },
  });
}

const BUN: Program = {
  options: {
    "--cwd": "cwd",
    "--filter -F": "value",
    "-e --eval -p --print": (run, code) => run.runsCode(code),
    "-r --preload --require --import --config": loads,
    "--env-file": "use",
  },
  flags: { "--inspect --inspect-brk --inspect-wait": listens, "--install": installs },
  subcommands: {
    "outdated why info help": QUERY,
    audit: AUDIT,
    "install i ci": INSTALL,
    "add a update upgrade remove rm link unlink create c init patch": INSTALLS,
    publish: PUBLISHES,
    pm: reachesExcept("ls bin view why hash untrusted", "changes packages or caches", { switches: "-ag" }),
    run: RUN,
    x: executes(true),
    exec: { does: (run) => run.delegatesShell(run.operands.join(" ")) },
    test: bunTool("test", {
      "-t --test-name-pattern": "text",
      "--timeout": "value",
      "--reporter-outfile --coverage-dir": "write",
    }),
    build: bunTool("build", { "-e --external --target --format": "value" }),
    repl: { does: runsInput },
  },
  otherwise: SCRIPT_BY_NAME,
};

const DENO: Program = {
  does: runsInput,
  subcommands: {
    "lint fmt check doc info test bench coverage types": runner({
      options: { "-c --import-map --preload": loads },
    }),
    eval: { does: (run) => run.runsCode(run.operands.join(" ")) },
    task: { does: definedIn("deno.json deno.jsonc package.json") },
    "install i add remove uninstall upgrade cache outdated compile init x": INSTALLS,
    "publish deploy": PUBLISHES,
  },
  otherwise: {
    does: (run) => {
      const file = run.operands.find((operand) => !/^(run|serve|repl)$/.test(operand)) ?? "-";
      if (/^https?:/.test(file)) run.raise("runs-download");
      else if (file === "-") run.delegates(["node", "-"]);
      else run.runsFile(file, "other");
    },
  },
};

export const JAVASCRIPT_PACKAGES: ProgramTable = {
  npm: NPM,
  pnpm: PNPM,
  "yarn yarnpkg": YARN,
  bun: BUN,
  deno: DENO,
  // Whether the project's code runs depends on the program that it starts.
  "npx bunx": { ...executes(true), executesNothing: true },
  pnpx: FETCHES_AND_RUNS,
  "run-s run-p npm-run-all": {
    openEnded: true,
    operands: (run, pattern) => {
      const found = nearestPackage(run);
      const [name = "", ...args] = pattern.split(" ").filter((word) => word !== "--");
      const names = Object.keys(found?.scripts ?? {}).filter((script) => new Bun.Glob(name).match(script));
      if (!found || names.length === 0) run.unfamiliar(manifestPath(run));
      else for (const script of names) followScript(run, found, script, args);
    },
  },
  "concurrently conc": {
    openEnded: true,
    options: { "-n --names -c --prefix-colors -p --prefix -s --success": "value", "--teardown": "shell" },
    operands: (run, command) => run.delegatesShell(command.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ")),
  },
};
