// Installing or tidying what the project already declares. Any other install goes beyond the project.
import { basename } from "node:path";
import type { Behaviour, Invocation, Program } from "../language/program.ts";
import { installs, worksHere } from "../language/tools.ts";
import { followScript, installedPackages, readPackage } from "../tasks/package-scripts.ts";

// The files that say what is fetched, from where, and what runs meanwhile. The first is the manifest.
const JAVASCRIPT = `package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml .pnpmfile.cjs
  .pnpmfile.mjs yarn.lock .yarnrc .yarnrc.yml .yarn/plugins/** .yarn/releases/** bun.lock bun.lockb bunfig.toml .npmrc
  .corepack.env binding.gyp deno.json deno.jsonc deno.lock *.patch`;
const PYTHON = `pyproject.toml setup.py setup.cfg build.py hatch_build.py pdm_build.py uv.lock uv.toml .python-version
  poetry.lock poetry.toml pdm.lock pdm.toml Pipfile Pipfile.lock pixi.toml pixi.lock .pixi/config.toml pip.conf
  *requirements*.txt`;
export const GO_FILES = "go.mod go.sum go.work go.work.sum";
export const CARGO_FILES =
  "Cargo.toml Cargo.lock .cargo/config .cargo/config.toml rust-toolchain rust-toolchain.toml";
export const BUNDLER = "Gemfile Gemfile.* gems.rb gems.locked *.gemfile *.gemspec .bundle/config";
export const DOTNET =
  "*.*proj *.sln *.slnx *.props *.targets *.rsp nuget.config NuGet.Config packages.lock.json global.json";
export const MIX = "mix.exs mix.lock config/*.exs";
export const SWIFT = "Package.swift Package@*.swift Package.resolved .swiftpm/configuration/*";
export const PUB = "pubspec.yaml pubspec.lock pubspec_overrides.yaml";
export const PODS = "Podfile Podfile.lock *.podspec";
const COMPOSER = "composer.json composer.lock auth.json";

const COMPOSER_EVENTS = "pre-install-cmd pre-autoload-dump post-autoload-dump post-install-cmd".split(" ");
const NPM_EVENTS = ["install", "prepublish", "prepare", "dependencies"];

/** Options that a program takes for all its subcommands, and that choose another manifest, registry or environment. */
const ELSEWHERE =
  "-f -p -P --python --project --config-file --manifest-path --user --path -mod -modfile -overlay";

/** With an operand, it names a package of its own. */
export function installsDeclared(names: string, readsGoImports?: boolean): Behaviour {
  return (run) => {
    if (run.operands.length > 0 || run.has(ELSEWHERE)) installs(run);
    else declares(run, names, [], readsGoImports);
  };
}

/** `switches` are all that it may be given: another option could name a registry or a place to install in. */
export function declaredIn(names: string, switches = "", options?: Program["options"]): Program {
  return { openEnded: false, switches, options, does: installsDeclared(names) };
}

export function declares(run: Invocation, names: string, files: string[], readsGoImports?: boolean): void {
  const listed = names.split(/\s+/);
  const [manifest = ""] = listed;
  const needsManifest = files.length === 0 && !manifest.includes("*");
  worksHere(run);
  run.installsDeclared({
    directory: run.cwd,
    names: [...listed, ...files.map((path) => basename(path))],
    files: needsManifest ? [run.workspace.findUp(run.cwd, manifest) ?? run.resolve(manifest)] : files,
    readsGoImports,
  });
}

export function installsJavaScript(run: Invocation): void {
  const packages = run.operands.length === 0 ? installedPackages(run) : undefined;
  if (!packages) {
    installs(run);
    return;
  }
  declares(
    run,
    JAVASCRIPT,
    packages.map(({ path }) => path),
  );
  if (run.has("--ignore-scripts")) return;
  for (const found of packages) for (const event of NPM_EVENTS) followScript(run, found, event, []);
}

export const JAVASCRIPT_SWITCHES = `--frozen-lockfile --no-frozen-lockfile --immutable --immutable-cache --pure-lockfile
  --lockfile-only --package-lock-only --prefer-offline --offline --ignore-scripts --ignore-engines --no-audit --no-fund
  --no-save --no-progress --non-interactive --production --prod --legacy-peer-deps --workspaces --recursive --dry-run
  --check-files --frozen`;

export const PYTHON_PROJECT = declaredIn(
  PYTHON,
  `-nqv --dev --no-dev --all-extras --all-groups --all-packages --frozen --locked --offline --inexact --reinstall --check
    --no-install-project --no-root --no-interaction --sync --deploy --prod --dry-run`,
  { "-E --extra --extras -G --group --only-group --no-group --with --without --only": "value" },
);

/** pip installs wherever its Python does, so it must be that of the project's environment. uv looks for one itself. */
export const PIP_INSTALL: Program = {
  runsProjectCode: true,
  switches: "-q --no-deps --no-cache-dir --require-hashes --disable-pip-version-check",
  options: { "-r --requirement -c --constraint -e --editable": "value" },
  does(run) {
    const isSync = run.name.endsWith("sync");
    const lists = [...run.values("-r --requirement -c --constraint"), ...(isSync ? run.operands : [])];
    const projects = [...run.values("-e --editable"), ...(isSync ? [] : run.operands)];
    const isOwn = projects.every((project) => /^\.\/?(\[[\w,-]+\])?$/.test(project));
    const hasEnvironment = run.name.startsWith("uv")
      ? run.workspace.kindOf(run.resolve(".venv")) === "directory"
      : run.inVirtualEnvironment;
    const areFiles = lists.every((path) => /^\w[\w./-]*$/.test(path));
    const hasOtherOption = run.has(ELSEWHERE);
    if (!isOwn || !areFiles || !hasEnvironment || hasOtherOption || lists.length + projects.length === 0) {
      installs(run);
      return;
    }
    const files = lists.map((path) => run.resolve(path));
    // A list can include another by any name.
    const includes = files.some((path) => /^\s*-/m.test(run.readDefinition(path) ?? "-"));
    declares(run, includes ? `${PYTHON} *.txt *.in *.pip` : PYTHON, files);
  },
};

export const COMPOSER_INSTALL: Program = {
  switches: "-nq --no-dev --no-interaction --no-progress --no-scripts --prefer-dist --optimize-autoloader",
  does(run) {
    installsDeclared(COMPOSER)(run);
    if (run.has("--no-scripts")) return;
    const found = readPackage(run, run.resolve("composer.json"));
    if (!found) installs(run);
    for (const step of COMPOSER_EVENTS.flatMap((event) => found?.scripts[event] ?? []).map(String)) {
      const command = step.replace(/^@(?=php |composer )/, "").replace(/^@/, "composer ");
      // A callback, `Class::method`, is the project's PHP, as a test is.
      if (!/^[\w\\]+::\w+$/.test(step)) run.delegatesShell(command, {}, found?.path);
    }
  },
};
