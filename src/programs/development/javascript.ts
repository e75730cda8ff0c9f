import { reaches, reaching } from "../language/entries.ts";
import type { ProgramTable } from "../language/program.ts";
import {
  checker,
  emptiedWith,
  INSTALLS,
  listens,
  loads,
  RUNS_CODE,
  replaces,
  runner,
  startsProgram,
  withTasks,
  worksHere,
  writesOperands,
} from "../language/tools.ts";

const CHECKS_TYPES = checker({
  syntax: "words",
  switches: "--force",
  options: { "--declarationDir --tsBuildInfoFile --generateTrace": "write" },
});

export const JAVASCRIPT_TOOLS: ProgramTable = {
  "tsc tsgo": { ...CHECKS_TYPES, executesNothing: true },
  "vue-tsc svelte-check": CHECKS_TYPES,
  "eslint eslint_d oxlint stylelint xo standard tslint": checker({
    options: {
      "-c --rulesdir --parser -f --format --custom-formatter": loads,
      "-o": "write",
      "--rule": "text",
    },
    flags: { "--init --inspect-config": reaching("fetches and runs a package") },
  }),
  "prettier oxfmt": checker({ switches: "-cl --check --list-different", flags: { "-w": writesOperands } }),
  "biome dprint": checker({
    executesNothing: true,
    options: { "--config-path": loads },
    subcommands: {
      "check lint format fmt ci explain search rage version migrate init": checker(),
      upgrade: INSTALLS,
    },
  }),
  "markdownlint markdownlint-cli2 cspell htmlhint knip madge depcheck depcruise publint attw": checker(),
  "commitlint secretlint sort-package-json type-coverage ts-prune jscpd typedoc api-extractor": checker(),

  jest: runner({
    switches: "--forceExit --detectOpenHandles",
    options: {
      "-c --rootDir --globalSetup --globalTeardown --setupFiles --setupFilesAfterEnv --runner --reporters":
        loads,
      "--env --testEnvironment --testRunner --testSequencer --watchPlugins --resolver --preset": loads,
      "--transform --moduleNameMapper": startsProgram,
      "--cacheDirectory --cache-directory": emptiedWith("--clearCache --clear-cache"),
      "-t --testNamePattern --testPathPattern --testPathPatterns --testPathIgnorePatterns": "text",
      "--coverageDirectory": "write",
    },
    // A configuration given as JSON can name any code.
    does: (run) => run.value("-c --config")?.startsWith("{") && startsProgram(run),
  }),
  vitest: runner({
    options: {
      "-c -r --root --dir --reporter --environment": loads,
      "-t --testNamePattern": "text",
      "--coverage.reportsDirectory": replaces,
    },
    flags: { "--api.host": listens },
  }),
  karma: withTasks("start run"),
  "mocha ava jasmine tap uvu cucumber-js": runner({
    options: {
      "-r --file --import --loader --reporter": loads,
      "-n --node-option --node-arg": startsProgram,
      "-g -f --fgrep -m --match": "text",
    },
  }),
  playwright: withTasks("test show-report merge-reports", {
    options: { "-c --reporter": loads, "-g --grep-invert": "text", "--output": replaces },
    subcommands: { "install install-deps uninstall": INSTALLS },
  }),
  cypress: withTasks("run verify version info", { subcommands: { install: INSTALLS } }),
  "c8 nyc": {
    openEnded: true,
    optionsFirst: true,
    options: { "-r --reporter -x --exclude -n --include": "value", "-o --reports-dir --report-dir": "write" },
    does: (run) => /^(report|check-coverage|)$/.test(run.operands[0] ?? "") || run.delegates(run.operands),
  },

  vite: runner({ options: { "-c": loads, "--outDir": replaces }, flags: { "--host": listens } }),
  "esbuild swc babel postcss tailwindcss sass lessc terser lightningcss": checker({
    options: { "-o -d": "write", "--plugins --presets --use": loads },
  }),
  "webpack webpack-cli rspack rollup rolldown parcel unbuild": runner({
    options: {
      "-c -p": loads,
      "--file -d --dir --dist-dir": "write",
      "-o --output-path": emptiedWith("--output-clean"),
    },
  }),
  "tsup tsdown": runner({ options: { "--onSuccess --on-success": "shell", "-d --out-dir": replaces } }),
  "next nuxt nuxi astro svelte-kit remix react-router react-scripts vue-cli-service": withTasks(
    "build lint check sync test typecheck typegen prepare generate preview info",
    {
      flags: { "--host": listens },
      subcommands: {
        "add upgrade module": INSTALLS,
        // Astronomer's `astro dev` has commands of its own.
        dev: { operands: (run) => run.unfamiliar(), does: worksHere },
      },
    },
  ),
  // `nest start` is the project's own program, which may change its database as it starts.
  nest: withTasks("build generate g info", { subcommands: { "add update new": INSTALLS } }),
  "ng rsbuild storybook docusaurus vitepress gatsby": withTasks(
    "build test lint generate g version info start serve dev develop preview",
    {
      options: { "--output-path --output-dir --out-dir --outDir": replaces },
      flags: { "--host -H": listens },
      subcommands: { "add update upgrade new init": INSTALLS, deploy: reaches("publishes the site") },
    },
  ),
  "nodemon ts-node-dev": RUNS_CODE,
  rimraf: {
    operands: (run, path) => run.touches("delete", path, { recursive: true }),
    flags: { "-g --glob": (run) => run.unknown("deletes whatever a pattern matches") },
  },
};
