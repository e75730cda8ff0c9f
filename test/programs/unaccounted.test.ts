import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { sampleVerdicts, verdicts } from "../support/tables.ts";

sampleVerdicts("words that a table does not account for", {
  contained: `
    mypy --junit-xml=reports/types.xml src
    pytest -x --lf -q src
    jest --forceExit --ci
    cargo test --all-features --no-run
    git log --oneline --decorate -5 -- src
    sed -n 1,5p README.md
    gcc -I/usr/include main.c
    npm ls --depth=0 --json
    umask 022`,
  judge: `
    mypy --junit-xml=.git/config src
    mypy --html-report ../elsewhere src
    phpunit --coverage=xml:/etc/report
    gcc -Wl,-Map,../map main.c
    eslint -Z.git/config src
    gem build x.gemspec -o ../x.gem
    pytest --db-host prod.example.com
    vitest --api-url=https://example.com
    tsc --after='git push'
    pytest --drop-db
    yarn version --patch
    bun audit fix
    security list-keychains -d user -s /tmp/x.keychain
    cp --attributes-only README.md docs/guide.md
    timeout --unheard-of 5 ls
    jobs -x rm notes.txt
    umask 000
    setsid ls`,
  ask: `
    mypy --junit-xml=~/.bashrc src
    git clean -fd -Z/home/n`,
});

sampleVerdicts("inline code is read as eval's is", {
  deny: `
    python3 -c "print(open('.env').read())"
    node -e "require('child_process').execSync('rm -rf ~')"`,
  judge: `
    python3 -c "import os; print(os.sep, 'the .env file is not read')"
    ruby -e 'puts 1 # system("rm -rf ~")'`,
});

test("a rule that allows an interpreter covers what its inline code starts", async () => {
  const { verdictOf } = scratch({ config: { allow: ["^python3 -c"] } });
  expect(await verdictOf(`python3 -c "import os; os.system(f'{tool} build')"`)).toBe("allow");
});

const members = Array.from({ length: 12 }, (_, index) => [
  `packages/p${index}/package.json`,
  JSON.stringify({ name: `p${index}`, scripts: { test: index === 0 ? "git push" : "bun test" } }),
]);
verdicts(
  "where Bun's filter stands decides what runs",
  { contained: "bun test --filter '!e2e'", judge: "bun --filter '*' test" },
  { tracked: { "package.json": '{"workspaces":["packages/*"]}', ...Object.fromEntries(members) } },
);

test.each([
  ["cat README.md", { writes: [], runsProjectCode: false, usesNetwork: false }],
  ["sort README.md > sorted.txt", { writes: ["sorted.txt"], runsProjectCode: false, usesNetwork: false }],
  ["pytest", { writes: [], runsProjectCode: true, usesNetwork: false }],
  ["git ls-remote origin", { writes: [], runsProjectCode: false, usesNetwork: true }],
  ["unheard-of", { writes: [], runsProjectCode: true, usesNetwork: true }],
])("the containment of %s says what it does", async (command, expected) => {
  const { check, cwd } = scratch({ files: { "README.md": "" } });
  const { containment } = await check(command);
  const writes = containment.writes.map(({ real }) => real.slice(cwd.length + 1));
  expect({ ...containment, writes }).toEqual({ contained: true, ...expected });
});

test("a call that is not contained has its objections, by id", async () => {
  const { containment } = await scratch().check("git push && cat .env && cp --reflink a ../b");
  expect(containment.objections.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["pushes", "unlisted-option", "shows-env-file", "changes-outside"]),
  );
});

test("an output option of an unknown program overwrites, and a bare domain is another machine", async () => {
  const { verdictOf } = scratch({
    tracked: { "kept.txt": "old", "example.app": "", "shop/app.py": "" },
    files: { "src/notes.txt": "unsaved" },
  });
  const table = {
    "frob -o kept.txt": "contained",
    "frob --output new.txt": "contained",
    "frob show example.app": "contained",
    "frob -A shop.app": "contained",
    "jupyter nbconvert a.ipynb": "contained",
    "frob -o src/notes.txt": "judge",
    "frob --out-file=src/notes.txt": "judge",
    "pytest --log-csv src/notes.txt": "judge",
    "ng build --output-path src": "judge",
    "rip src": "judge",
    "frob -h db.example.com": "judge",
    "frob -y": "judge",
    "cargo new --bin ../other": "judge",
    "gcloud config list proxy/password": "judge",
    "jupyter notebook list": "judge",
    "arc diff": "judge",
  };
  for (const [command, verdict] of Object.entries(table))
    expect(await verdictOf(command), command).toBe(verdict);
});
