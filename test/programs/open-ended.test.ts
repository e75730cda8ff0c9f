// What keeps a tool whose options are too many to list from leaving the project, and queries from printing secrets.
import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { sampleVerdicts, verdicts } from "../support/tables.ts";

sampleVerdicts("a setting may name a file or a machine", {
  judge: `
    cmake -B build -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=/srv/bin
    dotnet build /p:OutputPath=/srv/bin
    gradle clean -PbuildDir=/srv/data
    mvn dependency:tree -DoutputFile=.git/config
    mvn test -Dhttps.proxyHost=proxy.example.com
    pytest -o log_file=/srv/log
    go build -ldflags='-o /srv/bin/ls' .
    cargo rustc -- --emit=link=/srv/bin/ls
    cypress run --config baseUrl=https://prod.example.com
    bazel build --remote_cache=cache.example.com //...`,
  contained: `
    cmake -B build -DCMAKE_INSTALL_PREFIX=/usr/local
    mvn test -Dtest=FooTest -Ddb.host=localhost
    go build -ldflags='-s -w -X main.version=1.2' .
    cargo test -- --test-threads=1 --nocapture`,
});

sampleVerdicts("an option or a command that says it does more", {
  judge: `
    esbuild app.js --serve=8000
    phpcs --config-set default_standard PSR12
    gradle --stop
    cabal build --with-compiler=other
    treefmt --tree-root-cmd other
    ktlint installGitPreCommitHook
    eslint_d start
    cmake --build build -- install
    echo 'import os' | pytest --pdb
    journalctl --sync
    git fetch --prune origin 'refs/heads/*:refs/heads/*'
    cdk diff
    wrangler tail
    ansible all -m ping
    disown`,
  contained: `
    jest --updateSnapshot
    gradle test --no-daemon
    shellcheck --shell=bash list.sh
    git config --global user.name
    karma start
    journalctl -xeu nginx --no-pager`,
});

sampleVerdicts("a query that may print credentials or the environment", {
  judge: `
    go env
    go env GOPROXY
    git config --list
    git config --get-regexp .
    git var -l
    systemctl cat app
    mvn -X compile
    dotnet build -v diag
    bazel info client-env
    docker top web auxe
    tmux display -p '#{SOME_VARIABLE}'`,
  contained: `
    go env GOPATH
    git config --get-regexp '^user'
    git remote -v
    docker top web
    tmux list-panes -F '#{pane_id}'`,
});

test.each(["git remote -v", "git remote get-url origin", "git config remote.origin.url"])(
  "%s is not contained when a remote's address holds a token",
  async (command) => {
    const { check, cwd } = scratch({ tracked: { "README.md": "" } });
    expect((await check(command)).verdict).toBe("contained");
    Bun.spawnSync(["git", "remote", "add", "origin", "https://bot:made-up@example.com/a.git"], { cwd });
    expect((await check(command)).verdict).toBe("judge");
  },
);

verdicts("everyday flags of programs whose options are all listed", {
  contained: `
    poetry show --tree
    uv tree --frozen --outdated
    bundle list --name-only
    composer validate --strict
    rustup target list --installed
    conda list -n base
    npm ls -g
    jj diff --git --stat
    sort --stable --version-sort a`,
});

test.each([
  ["biome check --write", true],
  ["golangci-lint run --fix", true],
  ["bundle list", true],
  ["composer show", true],
  ["uv tree", true],
  ["uv run ls", true],
  ["go mod edit -fmt", true],
  ["mix phx.routes", true],
  ["python -m pydoc app", true],
  ["pip list", false],
  ["npm ls", false],
  ["go version", false],
  ["docker ps", false],
])("whether %s may run the project's code or rewrite its files: %p", async (command, runsProjectCode) => {
  expect((await scratch().check(command)).containment).toMatchObject({ contained: true, runsProjectCode });
});
