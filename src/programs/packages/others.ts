// Package managers and build tools of Ruby, PHP, the JVM, .NET, the BEAM, Swift, Dart, Haskell and OCaml.

import { alarmingName, alarmingWord } from "../language/alarming-words.ts";
import { reaches, reachesExcept, reaching } from "../language/entries.ts";
import type { Behaviour, Program, ProgramTable } from "../language/program.ts";
import {
  INSTALLS,
  installs,
  loads,
  PUBLISHES,
  RUNS_CODE,
  RUNS_OWN,
  runsCommand,
  runsInput,
  SHOWS_SETTINGS,
  sets,
  startsProgram,
  usesRegistry,
  withTasks,
  worksHere,
} from "../language/tools.ts";
import { definedIn } from "../tasks/runners.ts";
import {
  BUNDLER,
  COMPOSER_INSTALL,
  DOTNET,
  declaredIn,
  declares,
  installsDeclared,
  MIX,
  PODS,
  PUB,
  SWIFT,
} from "./declared.ts";

const CHANGES_PACKAGES = "installs, removes or publishes packages";
const logsEnvironment = reaching("may log its environment");

/** Goals that work on a database, upload, run any program, fetch a plugin by its full name, or print settings with their secrets. */
const LEAVES_PROJECT =
  /flyway|liquibase|sonar|\bjib|^(exec|sql|antrun|\w+\.[\w.-]+):|(^|:)((boot)?run|properties)$|^help:(system|effective-settings|evaluate)|^eval /i;

/** For a build tool that takes any number of goals, and lets the project add its own to the `usual` ones. */
function goals(usual: RegExp, definitions: string): Behaviour {
  return (run) => {
    worksHere(run);
    if (run.operands.length === 0) runsInput(run);
    const others = run.operands.filter((goal) => !usual.test(goal) || alarmingName(goal, []));
    const alarming = others.find(
      (goal) => LEAVES_PROJECT.test(goal) || alarmingName(goal, []) || alarmingWord([goal.replace(/^:/, "")]),
    );
    if (alarming) run.reaches(`runs the task ${alarming}`);
    else if (others.length > 0) definedIn(definitions)(run);
  };
}

const MAVEN: Program = {
  openEnded: true,
  options: {
    "-f --file -s --settings -gs -t --toolchains": loads,
    "-pl --projects -P -T -rf": "value",
    "-D --define": (run, setting) => {
      if (/^(maven\.ext|argLine|jvm=|exec\.)/.test(setting)) startsProgram(run);
      sets(run, setting);
    },
    "-l --log-file": "write",
  },
  flags: { "-X --debug": logsEnvironment },
  does: goals(
    /^(clean|validate|compile|test|test-compile|package|verify|dependency:(tree|list|analyze)|(spotless|checkstyle|surefire|failsafe|jacoco):[\w-]+)$/,
    "pom.xml",
  ),
};

const GRADLE: Program = {
  openEnded: true,
  options: {
    "-p --project-dir -I --init-script -b --build-file -c --settings-file --include-build": loads,
    "--tests": "text",
    "-x --exclude-task --console --configuration": "value",
    "-D -P": (run, setting) => (/jvmargs|java\.home/.test(setting) ? startsProgram(run) : sets(run, setting)),
  },
  flags: { "--scan": reaching("publishes a build scan"), "-d --debug": logsEnvironment },
  does: goals(
    /^([\w:-]*:)?(build|check|clean|classes|jar|bootJar|shadowJar|integrationTest|jacocoTestReport|javadoc|tasks|projects|dependencies|help|detekt|(assemble|compile|test|lint|spotless|ktlint)([A-Z]\w*)?)$/,
    "build.gradle build.gradle.kts",
  ),
};

const MSBUILD: Program = {
  openEnded: true,
  options: { "-s --source": usesRegistry },
  operands: (run, word) => (/^\/\w+:/.test(word) ? sets(run, word.replace(/^\/\w+:/, "")) : loads(run, word)),
  does(run) {
    worksHere(run);
    if (run.args.some((word) => /(^|[:=])diag(nostic)?$/i.test(word))) logsEnvironment(run);
    // Its switches can pick any target, load a logger, or set a command to run.
    if (run.args.some((word) => /^[-/]+(t|target):|^\/(l|logger):|(Event|Targets)=/i.test(word)))
      run.unfamiliar();
  },
};

export const OTHER_PACKAGES: ProgramTable = {
  "bundle bundler": reachesExcept("list show check outdated platform version help", CHANGES_PACKAGES, {
    switches: "--name-only --paths --strict --parseable",
    subcommands: {
      "install i": declaredIn(BUNDLER, "--local", { "-j --jobs --retry": "value" }),
      info: { switches: "--path" },
      "exec e": runsCommand(),
      config: SHOWS_SETTINGS,
    },
    does: (run) => run.has("-v --version -h --help") || installsDeclared(BUNDLER)(run),
  }),
  gem: reachesExcept("list info search which contents dependency outdated help", CHANGES_PACKAGES, {
    switches: "-adeilr --local --remote --exact --details",
    subcommands: { build: { operands: loads, options: { "-o --output": "write" }, does: worksHere } },
  }),
  composer: {
    switches: "-Diot --direct --strict --locked --latest --optimize --no-check-publish",
    options: { "-d --working-dir": "cwd" },
    subcommands: {
      "show info validate outdated audit why why-not depends licenses search check-platform-reqs": {},
      "install i": COMPOSER_INSTALL,
      "update u upgrade require r remove reinstall create-project global self-update": INSTALLS,
      "dump-autoload dumpautoload": { does: worksHere },
      config: SHOWS_SETTINGS,
      exec: runsCommand(),
    },
    otherwise: { does: definedIn("composer.json") },
  },

  "mvn mvnw mvnd": MAVEN,
  "gradle gradlew": GRADLE,
  ant: { does: definedIn("build.xml") },
  "sbt mill lein": {
    syntax: "words",
    switches: "-batch -no-colors",
    does: goals(
      /^(clean|compile|test|package|check|jar|scalafmt\w*|testOnly [\w.*]+)$/,
      "build.sbt project.clj",
    ),
  },

  dotnet: {
    syntax: "words",
    switches: "--info --list-sdks --list-runtimes",
    options: {
      "-o --output --results-directory": "write",
      "--filter": "text",
      "-c --configuration -f -r -v": "value",
    },
    subcommands: {
      "build test format clean pack list sln msbuild": MSBUILD,
      // A profile or a container target sends the build away.
      publish: {
        ...MSBUILD,
        does: (run) =>
          (run.args.some((word) => /Publish(Profile|Url)|Container|Deploy/i.test(word))
            ? PUBLISHES
            : MSBUILD
          ).does?.(run),
      },
      restore: {
        switches: "--locked-mode --no-cache --nologo",
        does(run) {
          const projects = run.operands.map((path) => run.resolve(path));
          if (projects.every((path) => /\.(\w*proj|slnx?)$/.test(path))) declares(run, DOTNET, projects);
          else installs(run);
        },
      },
      "add remove": INSTALLS,
      "tool workload": reachesExcept("list search", CHANGES_PACKAGES, { switches: "-g --global" }),
      nuget: PUBLISHES,
      "user-secrets dev-certs": SHOWS_SETTINGS,
      run: { ...RUNS_OWN, options: { "--project": loads } },
      "watch exec fsi script": RUNS_CODE,
      ef: { syntax: "raw", does: (run) => run.delegates(["dotnet-ef", ...run.args]) },
    },
    otherwise: {
      does: (run) =>
        run.args.some((word) => word.endsWith(".dll"))
          ? run.runsFile(run.args[0] ?? "", "other")
          : run.unfamiliar(),
    },
  },
  msbuild: MSBUILD,
  "cpan cpanm": INSTALLS,
  nuget: reachesExcept("list search help", CHANGES_PACKAGES),

  mix: withTasks("compile test format credo dialyzer xref docs help deps deps.tree hex.outdated hex.info", {
    subcommands: {
      "ecto.migrations phx.routes": {},
      "deps.get": declaredIn(MIX, "--check-locked", { "--only": "value" }),
      "deps.update archive.install escript.install local.hex local.rebar": INSTALLS,
      "hex.publish hex.retire hex.owner hex.user hex.config": PUBLISHES,
      "ecto.create ecto.drop ecto.migrate ecto.rollback ecto.reset ecto.setup ecto.load":
        reaches("changes a database"),
      "run eval cmd do": RUNS_CODE,
    },
    otherwise: { does: definedIn("mix.exs") },
  }),
  "rebar3 gleam cabal stack dune": withTasks(
    "build compile check test eunit ct runtest format fmt dialyzer haddock clean",
    {
      options: { "--exec": startsProgram },
      flags: { "--copy-bins --install-ghc": installs },
      subcommands: {
        "install add update upgrade get-deps": INSTALLS,
        "publish upload hex": PUBLISHES,
        run: RUNS_OWN,
        "exec shell repl ghci": RUNS_CODE,
      },
    },
  ),
  swift: withTasks("build test format", {
    subcommands: {
      run: RUNS_OWN,
      package: reachesExcept("describe dump-package show-dependencies clean", CHANGES_PACKAGES, {
        subcommands: { resolve: declaredIn(SWIFT) },
      }),
    },
    otherwise: RUNS_CODE,
    does: runsInput,
  }),
  "dart flutter": withTasks("analyze format test fix doctor devices compile build clean gen-l10n", {
    subcommands: {
      pub: reachesExcept("deps outdated", CHANGES_PACKAGES, {
        subcommands: { get: declaredIn(PUB, "--offline --enforce-lockfile") },
      }),
      "upgrade install": INSTALLS,
    },
    otherwise: RUNS_CODE,
  }),
  pod: reachesExcept("list search outdated", CHANGES_PACKAGES, {
    subcommands: { install: declaredIn(PODS, "--repo-update --deployment") },
  }),
  "carthage opam luarocks vcpkg conan": reachesExcept("list search show info outdated", CHANGES_PACKAGES),
};
