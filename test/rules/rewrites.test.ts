// Tools that may rewrite a restricted file without naming it. Nothing is executed.
import { describe, expect, test } from "bun:test";
import { objectionsIn, reasonsAgainst } from "../../src/rules/containment.ts";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";
import { taught } from "../support/teaching.ts";

const FILES = {
  tracked: {
    ".gitignore": "dist\n",
    "package.json": '{"scripts":{"fmt":"prettier --write src","lint":"eslint lib","test":"jest"}}',
    "package-lock.json": "{}",
    "go.mod": "module a\n",
    "Cargo.toml": "",
    "src/a.ts": "",
    "src/generated/api.ts": "",
    "lib/a.py": "",
    "lint/a.ts": "",
    "test/__snapshots__/a.snap": "",
  },
  files: { "dist/a.js": "" },
  links: { shortcut: "src" },
};

const onWriting = (path) => `rules: [{ path: "${path}", access: write, verdict: deny }]`;

/** `doubted` and `left` are commands, with `; ` or a new line between them. */
function rewrites(path, doubted, left) {
  describe(`with writing to ${path} restricted`, () => {
    let project = null;
    for (const [listed, isDoubted] of [
      [doubted, true],
      [left, false],
    ]) {
      test.each(listed.trim().split(/; |\n\s*/))(`${isDoubted ? "doubted" : "left"}: %s`, async (command) => {
        project ??= scratch({ ...FILES, policy: onWriting(path) });
        const { ruling, containment } = await project.check(command);
        expect(ruling).toBeUndefined();
        expect(objectionsIn(containment).some(({ id }) => id === "may-rewrite-restricted")).toBe(isDoubted);
      });
    }
  });
}

rewrites(
  "src/generated",
  `npx prettier --write src; prettier -w .; prettier --write 'src/**/*.{ts,js}'; prettier --write shortcut
   eslint --fix src; eslint --fix --ext .ts; eslint --fix --ignore-path .gitignore; biome lint --write; npm run fmt
   black .; python3 -m black src; uv run ruff format; ruff format --line-length 100; ruff check --fix; ruff format --extend-exclude a.py; cd src && isort .
   gofmt -w .; go fmt ./...; go -C src fmt ./...; cd lib && cargo fmt; cargo clippy --fix; golangci-lint run --fix
   rubocop -A; terraform fmt -recursive; dotnet format; ./gradlew build spotlessApply; pre-commit run -a; frob --fix
   sqlfluff fix; deno fmt; mix format; dart format .; clang-format-18 -i src`,
  `prettier --check .; eslint src; ruff check .; ruff format --check; black --diff .; gofmt -l .; cargo fmt -- --check
   npx prettier --write lib; prettier --write src/a.ts; prettier --write 'src/*.ts'; uv run ruff check --fix lib
   black -q lib; black -l 100 lib; rubocop -a lib; cd lib && ruff format; go fmt ./lib/...; pnpm lint --fix
   npm install; npm test; jest -u; cargo build; git commit --fixup HEAD; terraform fmt -check`,
);
rewrites(
  "package-lock.json",
  "npm install; npm i a; npm update; npm audit fix; npm rm a; cd src && npm i; npm --prefix lib install",
  "npm ci; npm test; npm audit; npm install --dry-run; npm install -g a; pnpm install; prettier --write src",
);
rewrites("package.json", "npm install a; yarn add a; pnpm rm a", "npm install; yarn");
rewrites(
  "{yarn,uv,Cargo}.lock",
  "yarn; uv sync; uv add a; cargo update",
  "yarn --immutable; uv sync --frozen",
);
rewrites("go.{mod,sum}", "go mod tidy; go get example.com/a", "go test ./...; go mod tidy -diff");
rewrites(
  "**/*.snap",
  "npx jest -u; npm test -- -u; vitest run --update; bun test -u",
  "npx jest; vitest run",
);

test("no allow rule or grant passes it, and the judge is told of the file", async () => {
  const policy = onWriting("src/generated");
  for (const passes of [{ grants: ["npm run fmt"] }, { config: { allow: ["^npm run"] } }]) {
    const project = taught({ ...FILES, ...passes, policy });
    for (const command of ["npm run fmt", "npm run fmt && ls"]) {
      const { verdict, containment } = await project.assessed(command);
      expect([verdict, ...reasonsAgainst(containment)]).toEqual([
        "judge",
        "it may rewrite src/generated/api.ts, which a rule of the user's restricts",
      ]);
    }
  }
});

test("a path in denyPaths is not named, even if a rule covers it too", async () => {
  const project = scratch({
    ...FILES,
    policy: onWriting("src/generated"),
    config: { denyPaths: ["src/generated"] },
  });
  expect(reasonsAgainst((await project.check("black .")).containment)).toEqual([
    "it may rewrite a path that a rule of the user's restricts",
  ]);
});

verdicts(
  "a restriction on reading alone leaves a formatter local, and stops only a search that can open the file",
  {
    contained: ["black .", "rg a -g '*.py'", "grep -rn a --include='*.py' .", "rg a -g '*.{py,go}' src"],
    deny: [
      "rg a -g '*.ts'",
      "rg a -g '*.py' -g '*.ts'",
      "rg a -g '*.py' -t ts",
      "rg a -g '*.py' src/generated",
      "grep -r a --exclude=b --include='*.py' .",
      "grep -R a --include='*.py' .",
      "grep -r --include='*.py' \"$X\" .",
    ],
  },
  { ...FILES, policy: "rules: [{ path: src/generated, access: read, verdict: deny }]" },
);

verdicts(
  "a restricted file that git ignores is no concern",
  { contained: ["prettier --write .", "black ."] },
  { ...FILES, policy: onWriting("dist") },
);
