// Tools of the remaining languages, and those that serve every language.

import { reaches, reaching } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import {
  checker,
  INSTALLS,
  installs,
  loads,
  RUNS_CODE,
  runner,
  runsInput,
  runsProjectCode,
  sets,
  startsProgram,
  withTasks,
  worksHere,
  writesOperands,
} from "../language/tools.ts";

/** A role for `-d NAME=VALUE`. Some settings load code. */
export function setsPhpOption(run: Invocation, setting: string): void {
  if (!/^(memory_limit|xdebug\.mode|pcov\.enabled|error_reporting|display_errors)=/.test(setting))
    startsProgram(run);
}

export const OTHER_TOOLS: ProgramTable = {
  "gofmt gofumpt goimports golines shfmt": checker({
    executesNothing: true,
    syntax: "words",
    switches: "-d -l -s",
    options: { "-r": "text", "--base-formatter": startsProgram },
    flags: { "-w": writesOperands },
  }),
  "golangci-lint": checker({
    options: { "-c": loads },
    subcommands: {
      "run fmt linters formatters version help config": checker(),
      custom: INSTALLS,
    },
  }),
  "staticcheck govulncheck revive errcheck gosec gocyclo deadcode dupl benchstat": checker({
    executesNothing: true,
    syntax: "words",
  }),
  rustfmt: checker({ executesNothing: true }),
  rustc: checker({
    options: {
      "-o": "write",
      "-C --codegen -Z": (run, setting) =>
        /^(linker|link-arg|llvm-plugins|codegen-backend)/.test(setting)
          ? startsProgram(run)
          : sets(run, setting),
      "--extern -L": (run, library) => loads(run, library.replace(/^\w+=/, "")),
    },
  }),

  "javac kotlinc scalac": checker({
    syntax: "words",
    options: { "-d": "write", "-processorpath --processor-path -cp -classpath --class-path": loads },
    flags: { "-script -e -expression": runsProjectCode },
    // With no files, it is a prompt.
    does: (run) => run.operands.length === 0 && runsInput(run),
  }),
  "javap jdeps ktlint detekt scalafmt google-java-format checkstyle clj-kondo cljfmt": checker(),
  "rspec cucumber": runner({ options: { "-r -I": loads, "-e --example -t --tag": "text", "-o": "write" } }),
  "rubocop standardrb brakeman reek erb_lint": checker({ options: { "-r -c": loads, "-o": "write" } }),
  "phpunit pest paratest": runner({ options: { "-c --bootstrap": loads, "-d": setsPhpOption } }),
  "phpstan psalm phpcs phpcbf php-cs-fixer pint rector": checker({
    options: { "-c -a --autoload-file --bootstrap": loads },
    flags: { "--self-update --pro": installs },
  }),
  "swiftlint swiftformat swift-format": checker(),
  xcodebuild: {
    openEnded: true,
    does: worksHere,
    syntax: "words",
    options: {
      "-project -workspace -xcconfig": loads,
      "-scheme -target -configuration -destination -sdk": "value",
      "-derivedDataPath -resultBundlePath -archivePath": "write",
    },
    operands: (run, action) =>
      /^(build|test|clean|analyze|\w+-(for|without)-\w+)$/.test(action) || run.unfamiliar(),
    flags: {
      "-exportArchive -allowProvisioningUpdates -downloadPlatform -downloadAllPlatforms -runFirstLaunch -license":
        reaching("changes the machine or a developer account"),
    },
  },
  "hlint luacheck treefmt": checker(),
  "ormolu fourmolu ocamlformat stylua selene nixfmt alejandra nixpkgs-fmt statix deadnix buildifier taplo":
    checker({ executesNothing: true }),

  shellcheck: checker({ executesNothing: true, options: { "--shell": "value" } }),
  "hadolint yamllint yamlfmt codespell typos mdformat editorconfig-checker tokei scc": checker({
    executesNothing: true,
  }),
  cloc: checker({
    options: {
      "--extract-with": "shell",
      "--vcs --files-from": (run, name) => /^(git|svn)$/.test(name) || startsProgram(run),
    },
  }),
  "cfn-lint kubeconform kube-linter tfsec ansible-lint sqlfluff": checker(),
  actionlint: checker({
    syntax: "words",
    options: { "-shellcheck -pyflakes": (run, name) => name && startsProgram(run) },
  }),
  tflint: checker({ flags: { "--init": reaching("installs plugins") } }),
  prove: runner({ options: { "-e --exec": "shell", "-I": loads } }),
  bats: runner({ options: { "-f": "text" } }),
  buf: withTasks("lint format build breaking generate ls-files", {
    subcommands: { "push registry curl": reaches("talks to a registry or a server") },
  }),
  sqlc: withTasks("generate compile vet diff version", {
    subcommands: { push: reaches("sends queries to a service") },
  }),
  goreleaser: withTasks("check build", {
    otherwise: reaches("publishes a release"),
    does: reaching("publishes a release"),
  }),
  "gdb lldb dlv": RUNS_CODE,
};
