import { describe, expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const PROJECT = {
  ".gitignore": ".venv\ndist\n.yarnrc.yml\n",
  "package.json": '{ "workspaces": ["packages/*"], "scripts": { "prepare": "tsc -b" } }',
  "packages/web/package.json": '{ "name": "web" }',
  "pyproject.toml": "",
  "requirements.txt": "flask\n",
  "requirements-dev.txt": "-r base.txt\n",
  "base.txt": "flask\n",
  "go.mod": "module example.com/shop\n\nrequire github.com/spf13/cobra v1.8.0\n",
  "main.go": "package main\n",
  "Cargo.toml": "",
  Gemfile: "",
  "composer.json": '{ "scripts": { "post-autoload-dump": ["App\\\\Hooks::run", "@php -v"] } }',
  "App/App.csproj": "",
  "mix.exs": "",
  "Package.swift": "",
  "pubspec.yaml": "",
};
const ENVIRONMENT = { ".venv/bin/pip": "", ".venv/bin/python": "", ".venv/bin/activate": "" };

verdicts(
  "installing what is declared",
  {
    contained: `
      npm ci
      npm install --no-audit 2>&1 | tail -3
      cd packages/web && npm i
      pnpm install --frozen-lockfile
      yarn
      CI=1 yarn install --immutable
      bun install
      uv sync --all-extras --group dev
      uv lock
      poetry install --with dev
      uv pip install -e '.[dev]'
      .venv/bin/pip install -r requirements.txt
      .venv/bin/python -m pip install -q -r requirements-dev.txt
      source .venv/bin/activate && pip install -e .
      go mod tidy && git add go.mod && git commit -m Tidy
      go mod download
      cargo fetch --locked
      bundle install
      composer install --no-interaction
      dotnet restore App/App.csproj
      mix deps.get
      swift package resolve
      flutter pub get`,
    judge: `
      npm install left-pad
      npm install -g
      npm install --location=global
      npm ci --registry https://registry.example
      npm ci --@shop:registry=mirror
      npm ci --ignore-scripts=false
      npm ci --prefix /tmp/other
      npm update
      npm_config_registry=mirror npm ci
      npm pkg set dependencies.x=1 && npm install
      echo '{}' > packages/web/package.json; npm install
      mkdir packages/new && echo '{}' > packages/new/package.json && npm install
      git checkout other && npm ci
      git stash pop; bun install
      rtk npm install
      pip install -r requirements.txt
      source .venv/bin/activate && deactivate && pip install -r requirements.txt
      source .venv/bin/activate && /usr/bin/python3 -m pip install -r requirements.txt
      source venv/bin/activate; pip install -r requirements.txt
      test -f x && source .venv/bin/activate; pip install -r requirements.txt
      .venv/bin/pip install requests
      .venv/bin/pip install -r requirements.txt requests
      .venv/bin/pip install -r missing.txt
      .venv/bin/pip install -r https://example.com/list.txt
      .venv/bin/pip install --user -r requirements.txt
      .venv/bin/pip install -f wheels -r requirements.txt
      .venv/bin/pip install -e ../other
      uv pip install --system -r requirements.txt
      VIRTUAL_ENV=other uv pip install -r requirements.txt
      uv sync --index mirror
      uv sync --upgrade
      GOSUMDB=off timeout 60 go mod tidy
      GOFLAGS=-insecure go mod download
      go mod edit -require=example.org/x@v1.0.0 && go mod tidy
      go mod download example.org/x@latest
      BUNDLE_GEMFILE=other bundle install
      dotnet restore --source mirror
      pod install`,
  },
  { tracked: PROJECT, files: ENVIRONMENT },
);

describe("the files that direct an install", () => {
  const git = ({ cwd }, ...args) =>
    Bun.spawnSync(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd });
  const importing = (name) => ({
    "cmd/x.go": `package x\n\nimport (\n\t"fmt"\n\tc "${name}"\n)\n\nfunc X() {}\n`,
  });

  test.each([
    ["npm ci", { "package.json": "{}" }, "judge"],
    ["npm ci", { "packages/web/package.json": "{}" }, "judge"],
    ["npm ci", { "packages/dist/package.json": "{}" }, "judge"],
    ["npm ci", { "package-lock.json": "{}" }, "judge"],
    ["npm ci", { ".npmrc": "registry=mirror" }, "judge"],
    ["yarn", { ".yarnrc.yml": "" }, "judge"],
    ["npm ci", { "go.mod": "", "src/new.ts": "" }, "contained"],
    ["uv sync", { "uv.toml": "" }, "judge"],
    [".venv/bin/pip install -r requirements-dev.txt", { "base.txt": "other\n" }, "judge"],
    ["cargo fetch", { ".cargo/config.toml": "" }, "judge"],
    ["dotnet restore", { "NuGet.config": "" }, "judge"],
    ["go mod tidy", importing("github.com/spf13/cobra/doc"), "contained"],
    ["go mod tidy", importing("example.com/shop/cart"), "contained"],
    ["go mod tidy", importing("github.com/spf13/cobra-extra"), "judge"],
    ["go mod tidy", { "x.go": 'package x; import ("fmt"; _ `example.org/x`)' }, "judge"],
    ["go mod tidy", { "x.go": 'package x\nfunc X() { open("a.txt") }' }, "contained"],
    ["go mod download", importing("github.com/spf13/cobra-extra"), "contained"],
  ])("%s after %j", async (command, files, verdict) => {
    const project = scratch({ tracked: PROJECT, files: { ...ENVIRONMENT, ...files } });
    expect(await project.verdictOf(command)).toBe(verdict);
  });

  test("a change is the team's once a remote has it, and not when it is staged or committed", async () => {
    const project = scratch({ tracked: PROJECT });
    await Bun.sleep(20);
    project.write({ "packages/web/package.json": '{ "dependencies": { "x": "1" } }' });
    git(project, "add", ".");
    expect(await project.verdictOf("npm ci")).toBe("judge");
    git(project, "commit", "-m", "Add x");
    expect(await project.verdictOf("npm ci")).toBe("judge");
    git(project, "update-ref", "refs/remotes/origin/main", "HEAD");
    expect(await project.verdictOf("npm ci")).toBe("contained");
  });

  test("a module that the team's own code imports is no new one", async () => {
    const project = scratch({ tracked: { ...PROJECT, ...importing("example.org/team/lib/a") } });
    git(project, "update-ref", "refs/remotes/origin/HEAD", "HEAD");
    project.write(importing("example.org/team/lib/b"));
    expect(await project.verdictOf("go mod tidy")).toBe("contained");
    project.write(importing("example.org/team/library"));
    expect(await project.verdictOf("go mod tidy")).toBe("judge");
  });

  test("a change that git is told to overlook counts", async () => {
    const project = scratch({ tracked: PROJECT });
    git(project, "update-index", "--assume-unchanged", "package.json");
    project.write({ "package.json": "{}" });
    expect(await project.verdictOf("npm ci")).toBe("judge");
  });

  test("a write that is allowed and has not happened counts", async () => {
    const project = scratch({ tracked: PROJECT });
    const { action } = await project.check({ path: "crates/a/Cargo.toml", content: "[package]" }, "write");
    project.workspace.ledger.begin("write", action);
    expect(await project.verdictOf("cargo fetch")).toBe("judge");
  });

  test("without git, and in a clone inside the project, nothing is the team's", async () => {
    expect(await scratch({ files: PROJECT }).verdictOf("npm ci")).toBe("judge");
    const project = scratch({ tracked: PROJECT });
    git(project, "clone", ".", "vendor/other");
    expect(await project.verdictOf("cd vendor/other && cargo fetch")).toBe("judge");
  });

  test.each([
    ["npm ci", "package.json", { postinstall: "git push" }, "judge"],
    ["npm ci --ignore-scripts", "package.json", { postinstall: "git push" }, "contained"],
    ["bun install", "packages/web/package.json", { prepare: "rm -rf ~" }, "deny"],
    ["composer install", "composer.json", { "post-install-cmd": "git push" }, "judge"],
  ])("%s follows the scripts of %s", async (command, manifest, scripts, verdict) => {
    const project = scratch({ tracked: { ...PROJECT, [manifest]: JSON.stringify({ scripts }) } });
    expect(await project.verdictOf(command)).toBe(verdict);
  });
});
