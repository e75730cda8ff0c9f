// Tools that pick for themselves which files to rewrite: formatters, fixers, test runners and package managers.
// Only a restriction on a path asks about these files, so they are not among a call's effects.

import { lineage } from "../../shared/lineage.ts";
import { isSourceCode } from "../../shared/secrets/paths.ts";
import type { Command } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { resolvePath } from "../effects/recorder.ts";
import { isGlob } from "../workspace/glob.ts";
import { splitNames } from "./language/arguments.ts";
import type { WorkspaceFacts } from "./language/program.ts";
import { type PlainCommand, type PlainOption, plainCommand } from "./spelling/plain-command.ts";
import { byCommand, TAKES_GOALS } from "./spelling/synonyms.ts";

/** Paths are absolute, and may hold globs and markers. */
export type Rewrite =
  /** Any file at or beneath this path, or `only` those whose path from there matches. */
  | { readonly tree: string; readonly only?: RegExp }
  /** The files of these names, in this directory or one above it. They need not be there yet. */
  | { readonly directory: string; readonly names: readonly string[] };

interface Run extends Pick<WorkspaceFacts, "kindOf">, Pick<PlainCommand, "options" | "mayBeValues"> {
  readonly cwd: string;
  /** The words after its subcommands. */
  readonly operands: readonly string[];
}

interface Rewriter {
  /** It only rewrites when given one of these options. */
  readonly with?: string;
  /** It only checks when given one of these words. */
  readonly unless?: string;
  files(run: Run): Rewrite[];
}

const CHECKS = "--check --diff --dry-run --help --version";
const FROZEN = "--dry-run --help --frozen --frozen-lockfile --immutable --locked";
const LEAVES_LOCK = `${FROZEN} --pure-lockfile --no-lockfile --no-package-lock --no-save -g --global`;
const BARE_FLAGS = "-q --quiet -v --verbose --cache --no-cache --preview --unsafe --unsafe-fixes --recursive";
const PICKS_PACKAGES = "-w --workspace --workspaces --ws -F --filter -r --recursive -p --package";
/** A test file can hold its snapshots itself. */
const SNAPSHOT = /snap|\.(test|spec)\.|(^|\/)(__tests__|testdata)\/|golden/i;

const NPM_LOCKS = "package-lock.json npm-shrinkwrap.json";

/** Whatever else a tool does, these options say that it rewrites what it is given. */
const ANY_TOOL: Rewriter = fixer("--write --fix --fix-only --in-place");

const REWRITERS: Readonly<Record<string, Rewriter>> = {
  "black, isort, pyupgrade, ruff format, uv format, hatch fmt, rye fmt": formatter("--check-only -c"),
  "oxfmt, dprint fmt, deno fmt, sort-package-json": formatter("-l --list-different"),
  "go fmt, go fix, golangci-lint fmt": formatter("-n -diff"),
  "rustfmt, zig fmt, gleam format, stylua, nixfmt, alejandra, nixpkgs-fmt, buildifier, statix fix":
    formatter(),
  "taplo fmt, taplo format, mdformat, yamlfmt, treefmt, sqlfluff fix, sqlfluff format":
    formatter("-lint -dry"),
  "terraform fmt, tofu fmt": formatter("-check -write=false"),
  "mix format": formatter("--check-formatted"),
  "dart format, swiftformat, scalafmt, cljfmt fix": formatter("--lint --test --output=none"),
  "php-cs-fixer fix, phpcbf, pint, rector": formatter("--test"),

  "prettier, gofmt, gofumpt, goimports, golines, shfmt, buf format": fixer("-w --write"),
  "codespell, typos": fixer("-w --write-changes"),
  "autoflake, autopep8, yapf, docformatter, clang-format, swift-format, swift format, ormolu, fourmolu, ocamlformat":
    fixer("-i --in-place --inplace"),
  biome: fixer("--write --fix --apply --apply-unsafe"),
  "ruff check": fixer("--fix --fix-only --add-noqa"),
  "clang-tidy": fixer("--fix --fix-errors"),
  "rubocop, standardrb, erb_lint": fixer("-a -A -x --autocorrect --autocorrect-all --auto-correct --fix"),
  ktlint: fixer("-F --format"),
  "google-java-format": fixer("-i -r --replace"),
  "ast-grep": fixer("-U --update-all"),
  "dart fix": fixer("--apply"),

  "cargo fmt, cargo fix": { unless: CHECKS, files: crate },
  "cargo clippy": { with: "--fix", files: crate },
  "dotnet format": { unless: "--verify-no-changes", files: everything },
  "gradle spotlessApply, gradle ktlintFormat, mvn spotless:apply, sbt scalafmt, sbt scalafmtAll": {
    files: everything,
  },
  "pre-commit run, lint-staged": { files: everything },

  "jest, vitest, ava, playwright test, bun test, react-scripts test": {
    with: "-u --update --updateSnapshot --update-snapshot --update-snapshots",
    files: snapshots,
  },
  "pytest, node": { with: "--snapshot-update --test-update-snapshots", files: snapshots },
  "go test": { with: "--update", files: snapshots },
  "cargo insta": { files: snapshots },

  ...packageManager(
    "npm",
    "package.json",
    NPM_LOCKS,
    "install, it, dedupe, prune",
    "uninstall, update, version",
  ),
  "npm audit fix": { unless: FROZEN, files: (run) => packageFiles(run, NPM_LOCKS, "package.json") },
  ...packageManager(
    "pnpm",
    "package.json",
    "pnpm-lock.yaml",
    "install, dedupe, import",
    "add, remove, update",
  ),
  ...packageManager("yarn", "package.json", "yarn.lock", "install, dedupe", "add, remove, up, upgrade"),
  ...packageManager("bun", "package.json", "bun.lock bun.lockb", "install", "add, remove, update"),
  ...packageManager("deno", "deno.json deno.jsonc package.json", "deno.lock", "install", "add, remove"),
  ...packageManager("uv", "pyproject.toml", "uv.lock", "lock, sync", "add, remove"),
  ...packageManager("poetry", "pyproject.toml", "poetry.lock", "lock, update", "add, remove"),
  ...packageManager("pdm", "pyproject.toml", "pdm.lock", "install, lock, update", "add, remove"),
  ...packageManager("pipenv", "Pipfile", "Pipfile.lock", "install, lock, update", "uninstall, upgrade"),
  ...packageManager("cargo", "Cargo.toml", "Cargo.lock", "fetch, generate-lockfile, update", "add, remove"),
  ...packageManager("bundle", "Gemfile", "Gemfile.lock", "install, lock, update", "add, remove"),
  ...packageManager("composer", "composer.json", "composer.lock", "update", "require, remove"),
  ...packageManager("mix", "mix.exs", "mix.lock", "deps.get, deps.update", "deps.unlock"),
  "go mod tidy, go get": { unless: "-diff", files: (run) => packageFiles(run, "go.sum", "go.mod") },
  "go mod vendor": { files: ({ cwd }) => [{ tree: `${cwd}/vendor` }] },
};

const rewriters = new Map(byCommand(REWRITERS));

/** The files that the command may rewrite without naming them. */
export function rewritesOf(command: Command, workspace: Pick<WorkspaceFacts, "kindOf">): Rewrite[] {
  // Most commands, such as `ls` and `grep`, need no second reading.
  if (command.activities.length === 0) return [];
  const plain = plainCommand(command.argv);
  const { program, words, depth, phrases, options } = plain;
  const goals = TAKES_GOALS.test(program) ? words.map((goal) => `${program} ${goal}`) : [];
  const listed = [...phrases, ...goals].findLast((phrase) => rewriters.has(phrase)) ?? program;
  const rewriter = rewriters.get(listed) ?? ANY_TOOL;
  // What `npx` hands on is read with the command that it starts.
  const own =
    rewriter === ANY_TOOL && !command.unfamiliar ? options.filter((one) => !one.isLeftOver) : options;
  const onlyChecks = splitNames(rewriter.unless ?? "--help").some((word) => command.argv.includes(word));
  if (onlyChecks || (rewriter.with !== undefined && !own.some(isAmong(rewriter.with)))) return [];

  const directories = options.flatMap(({ role, value }) => (role === "cwd" && value) || []);
  const isBare = isAmong(`${BARE_FLAGS} ${rewriter.with ?? ""}`);
  return rewriter.files({
    cwd: directories.reduce((from, path) => resolvePath(path, from), command.cwd),
    operands: words.slice(Math.max(depth, splitNames(listed).length - 1)),
    options,
    mayBeValues: new Set(options.flatMap((option) => (isBare(option) ? [] : (option.next ?? [])))),
    kindOf: (path) => workspace.kindOf(path),
  });
}

function isAmong(listed: string): (option: PlainOption) => boolean {
  const wanted = splitNames(listed);
  return ({ names }) => names.some((name) => wanted.includes(name));
}

/** It rewrites unless it is told to check. */
function formatter(checks = ""): Rewriter {
  return { unless: `${CHECKS} ${checks}`, files: givenTrees };
}

/** It checks unless it is told to rewrite. */
function fixer(options: string): Rewriter {
  return { with: options, unless: "--diff --dry-run --help", files: givenTrees };
}

/** `locking` commands rewrite the lock file, and with a package's name the manifest too. `editing` ones rewrite both. */
function packageManager(
  program: string,
  manifest: string,
  locks: string,
  locking: string,
  editing: string,
): Record<string, Rewriter> {
  const keyOf = (commands: string): string => commands.replace(/^|(?<=, )/g, `${program} `);
  return {
    [keyOf(locking)]: {
      unless: `${LEAVES_LOCK} --check`,
      files: (run) => packageFiles(run, locks, run.operands.length > 0 ? manifest : undefined),
    },
    [keyOf(editing)]: {
      unless: "--dry-run --help -g --global",
      files: (run) => packageFiles(run, locks, manifest),
    },
  };
}

function packageFiles(run: Run, locks: string, manifest?: string): Rewrite[] {
  const manifests = manifest === undefined ? [] : splitNames(manifest);
  const nearby = { directory: run.cwd, names: [...splitNames(locks), ...manifests] };
  const members = run.options.some(isAmong(PICKS_PACKAGES)) ? manifests : [];
  return [nearby, ...members.map((name) => ({ tree: `${run.cwd}/**/${name}` }))];
}

/** With no operand that is surely a path, a tool works on the current directory. */
function givenTrees({ cwd, operands, mayBeValues, kindOf }: Run): Rewrite[] {
  const pathOf = (word: string): string => resolvePath(treeOf(word), cwd);
  const isPath = (word: string): boolean =>
    word === "-" ||
    isSourceCode(word) ||
    isGlob(word) ||
    !isLiteral(word) ||
    kindOf(pathOf(word)) !== undefined;
  const hasPath = operands.some((word) => !mayBeValues.has(word) && isPath(word));
  return [...(hasPath ? [] : [cwd]), ...operands.map(pathOf)].map((tree) => ({ tree }));
}

/** Go writes a tree as `./...`. A tool expands braces itself, so the directory above them stands for their files. */
function treeOf(operand: string): string {
  const segments = operand.split("/");
  const open = segments.findIndex((segment) => segment.endsWith("...") || segment.includes("{"));
  return open === -1 ? operand : segments.slice(0, open).join("/") || ".";
}

function everything({ cwd }: Run): Rewrite[] {
  return [{ tree: cwd }];
}

function crate({ cwd, kindOf }: Run): Rewrite[] {
  return [{ tree: lineage(cwd).findLast((directory) => kindOf(`${directory}/Cargo.toml`)) ?? cwd }];
}

/** A test runner's operands are patterns, which may pick tests anywhere. */
function snapshots({ cwd }: Run): Rewrite[] {
  return [{ tree: cwd, only: SNAPSHOT }];
}
