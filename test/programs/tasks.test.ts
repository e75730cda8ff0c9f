import { describe, expect, test } from "bun:test";
import { array, assert, asyncProperty, constantFrom } from "fast-check";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const manifest = (fields) => JSON.stringify(fields);

describe("package.json", () =>
  verdicts(
    "tasks",
    {
      contained: `
        npm test
        pnpm lint
        yarn lint --fix
        bun run lint
        npm run all
        pnpm --filter web build
        npm run build -w @shop/web
        yarn workspace @shop/web build
        pnpm -C apps/web build`,
      unfamiliar: "npm run missing",
      judge: `
        npm run check
        npm run db:drop
        npm test -- --config /tmp/other.js
        npm test --script-shell /tmp/sh
        pnpm --filter api build
        pnpm -r build
        bun --filter '*' build
        yarn view`,
      ask: "npm run loop",
      deny: `
        npm run tidy
        npm run remove -- ~`,
    },
    {
      files: {
        "package.json": `\uFEFF${manifest({
          workspaces: ["apps/*"],
          scripts: {
            test: "vitest run",
            lint: "eslint .",
            all: 'run-s lint test && concurrently "npm:lint"',
            check: "tsc",
            postcheck: "git push",
            loop: "npm run loop && git push",
            view: "npm publish",
            tidy: "rm -rf ~",
            remove: "rm -rf",
          },
        })}`,
        "apps/web/package.json": manifest({ name: "@shop/web", scripts: { build: "vite build" } }),
        "apps/api/package.json": manifest({ name: "@shop/api", scripts: { build: "terraform apply" } }),
      },
    },
  ));

describe("pnpm workspaces", () =>
  verdicts(
    "tasks",
    { contained: "pnpm -F a test\npnpm test", judge: "pnpm -w stage\npnpm -F a stage" },
    {
      files: {
        "pnpm-workspace.yaml": "packages:\r\n  # ours\r\n  - 'libs/*'\r\n",
        "package.json": manifest({ scripts: { test: "pnpm -r test", stage: "git push" } }),
        "libs/a/package.json": manifest({ name: "a", scripts: { test: "jest", stage: "git push" } }),
      },
    },
  ));

const MAKEFILE = `
GO ?= go
PACKAGES := ./...
TARGET = build
ifdef CI
MODE = ci
else
MODE = local
endif

.PHONY: all test
all: test lint
test: ## Runs the tests
\t@$(GO) test \\
\t\t$(PACKAGES)
lint: ; golangci-lint run
clean:
\t-rm -rf $(TARGET)
verify: test stage
stage:
\tgit push
nested:
\t$(MAKE) stage
mode:
\tgo test $(MODE)
hidden:
\techo $(strip $(shell git push))
run-%:
\tkubectl $* pods
`;

describe("make", () => {
  verdicts(
    "tasks",
    {
      contained: "make\nmake -j 4 test lint\nmake clean\nmake run-get",
      unfamiliar: "make missing",
      judge:
        "make verify\nmake nested\nmake mode\nmake hidden\nmake run-delete\nmake test SHELL=/tmp/x\nmake deploy",
      deny: "make clean TARGET=/",
    },
    { files: { Makefile: MAKEFILE } },
  );
  verdicts(
    "tasks",
    {
      judge: "make -f eager.mk a",
      unfamiliar: "make -f clever.mk a",
      deny: "make -f clever.mk b\nmake -f outer.mk b",
    },
    {
      files: {
        "eager.mk": "X := $(shell git push)\na:\n\ttrue\n",
        "clever.mk": "$(eval $(call rules,x))\na:\n\ttrue\nb:\n\trm -rf ~\n",
        "outer.mk": "include clever.mk\r\n",
      },
    },
  );
});

describe("just", () =>
  verdicts(
    "tasks",
    {
      contained: "just\njust t -q\njust --list\njust remove build",
      unfamiliar: "just missing",
      judge: "just verify\njust script\njust test_all stage",
      deny: "just remove /\njust out=/ clean\njust wipe",
    },
    {
      files: {
        justfile: `out := "build"
alias t := test
test *args:
    @pytest {{args}}
test_all:
    pytest
verify: test_all && stage
stage:
    git push
remove path:
    rm -rf {{ path }}
clean:
    rm -rf {{out}}
wipe: (remove "/")
script:
    #!/usr/bin/env python3
    print(1)
`,
      },
    },
  ));

describe("mise", () =>
  verdicts(
    "tasks",
    {
      contained: "mise run test\nmise t\nmise lint:go\nmise run fmt ::: test\nmise exec -- go vet ./...",
      unfamiliar: "mise run missing",
      judge:
        "mise run ci\nmise run fmt ::: stage\nmise run lint:all\nmise install\nmise exec node@22 -- tsc\nmise env",
      deny: "mise run tidy",
    },
    {
      files: {
        "mise.toml": `[tasks]
fmt = "gofmt -w ."
stage = "git push"
tidy = ["true", "rm -rf ~"]
[tasks.test]
run = "go test ./..."
[tasks.ci]
depends = ["test", "stage"]
`,
        "mise-tasks/lint/go": "#!/bin/sh\ngolangci-lint run\n",
        "mise-tasks/lint/all": '#!/bin/sh\n#MISE depends=["stage"]\ntrue\n',
      },
    },
  ));

describe("tasks that cannot be read", () =>
  verdicts("tasks", {
    unfamiliar: "npm test\nmake test\njust lint\nmise run lint\nturbo run build\nrake spec",
    judge: "npm run deploy\nrake db:drop\nlerna publish\nrake -e 'puts 1'",
  }));

test("no definition file makes a reader throw or hides what follows", async () => {
  const project = scratch();
  const pieces = [
    "a",
    ":",
    " ",
    "\n",
    "\t",
    "$(",
    ")",
    "{{",
    "}}",
    "=",
    ":=",
    "%",
    "$(a)",
    '"',
    "[tasks]",
    "include ",
  ];
  const text = array(constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  const property = asyncProperty(text, async (body) => {
    project.write({ Makefile: body, justfile: body, "mise.toml": body, "package.json": body });
    const verdict = await project.verdictOf("make a; just a; mise run a; npm run a; rm -rf ~");
    expect(verdict).toBe("deny");
  });
  await assert(property, { seed: 1, numRuns: 150 });
});
