// A secret's name with no secret in it is no secret. Every secret here is made up.
import { describe, expect, test } from "bun:test";
import { array, assert, asyncProperty, constantFrom } from "fast-check";
import { holdsNoSecret, setsNoSecret } from "../../shared/secrets/contents.ts";
import { Configuration } from "../../src/config/configuration.ts";
import { readPolicy, readTeamPolicy } from "../../src/config/policy/read.ts";
import { policyDifferences } from "../../src/guard/differences.ts";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const BODY = "MIIBszCCAVmgAwIBAgIUQ2x9fT0kLm3Zr8VwYq7HnB1dEo4wCgYIKoZIzj0EAwIw";
const block = (kind) => `-----BEGIN ${kind}-----\n${BODY}\n-----END ${kind}-----\n`;
const TOKEN = `ghp_${"a1B2c3D4e5".repeat(4)}`;
const TEMPLATE = "PORT=3000\nAPI_KEY=\nJWT_SECRET=dev-only-1\nAPI_BASE_URL=http://localhost:3000\n";
const REAL = "PORT=3000\nAPI_KEY=hunter2\n";

describe("content", () => {
  test.each([
    [".npmrc", "engine-strict=true\r\n; a note\r\n@a:registry=https://npm.example.com/\r\n"],
    [
      ".npmrc",
      "//registry.npmjs.org/:_authToken=${NPM_TOKEN}\nalways-auth=true\npublic-hoist-pattern[]=*eslint*",
    ],
    [".envrc", "use flake"],
    [
      ".envrc",
      'if has nix; then\n  use flake .#dev\nfi\nlayout python3\nPATH_add bin\nexport GOBIN="$PWD/bin"',
    ],
    [".envrc", ""],
    ["ca.pem", `subject=CN = Example\n${block("CERTIFICATE")}${block("PUBLIC KEY")}`],
    ["id.pub", `ssh-ed25519 AAAA${BODY} me@host\n`],
    ["config.yml", "theme: dark\nmodelRoles:\n  smol: a/b\nextensions:\n  - ./a.ts\n"],
  ])("%s holds none: %j", (name, text) => {
    expect(holdsNoSecret(`/${name}`, text)).toBe(true);
  });

  test.each([
    [".npmrc", "//registry.npmjs.org/:_authToken=abc"],
    [".npmrc", "_auth=dTpw"],
    [".npmrc", "registry=https://me:pw@npm.example.com"],
    [".npmrc", "# //registry.npmjs.org/:_authToken=abc"],
    [".npmrc", "the password is hunter2"],
    [".envrc", "dotenv"],
    [".envrc", "source_env .envrc.local"],
    [".envrc", "use flake; export TOKEN=abc"],
    [".envrc", "export DB_PASS=abc"],
    [".envrc", 'export A="$(pass show a)"'],
    [".envrc", `export STRIPE=${BODY}`],
    ["a.pem", block("CERTIFICATE") + block("EC PRIVATE KEY")],
    ["a.pem", block("CERTIFICATE") + BODY],
    ["a.pem", ""],
    ["id.pub", block("OPENSSH PRIVATE KEY")],
    ["config.yml", "auth:\n  broker:\n    token: abc"],
    ["config.yml", "token: |\n  abc"],
  ])("%s stays one: %j", (name, text) => {
    expect(holdsNoSecret(`/${name}`, text)).toBe(false);
  });

  test("a token is seen wherever it stands", async () => {
    const lines = array(constantFrom("a=b", "# note", "", "PUBLIC_URL=/"), { maxLength: 4 });
    const place = constantFrom("", "# ", "A=", "a=b # ", "PUBLIC_KEY=", 'A="x ');
    await assert(
      asyncProperty(lines, place, lines, async (before, start, after) => {
        const text = [...before, start + TOKEN, ...after].join("\n");
        return !setsNoSecret(text) && [".npmrc", ".envrc"].every((name) => !holdsNoSecret(`/${name}`, text));
      }),
      { seed: 1 },
    );
  });
});

verdicts(
  "files that only have a secret's name",
  {
    contained: `
      cat .envrc .npmrc certs/ca.pem .env.test
      cat ~/.ssh/id.pub ~/.omp/agent/config.yml
      cp certs/ca.pem /tmp/ca.pem
      grep -rn x src/credentials
      cat credentials.example
      rm .env.test`,
    judge: `
      echo registry=https://npm.example.com >> .npmrc
      echo 'use nix' > web/.envrc
      npm test && cat .npmrc
      cat scripts/rotate-credentials.sh
      echo DEBUG=1 >> .env.test
      cat /tmp/omp-shell-snapshots-1000/a.sh`,
    ask: `
      echo API_KEY=hunter2 >> .env.test
      echo PI_PROFILE=a >> .env.test
      sed -i s/a/b/ .env.test
      echo a: b > ~/.omp/agent/config.yml`,
    deny: `
      cat .env
      cat .env.local
      cat .env.production
      cat certs/key.pem
      cat api/.npmrc
      cat missing/.npmrc
      cat link.pem
      cat config/credentials.json
      git show HEAD~1:.npmrc
      git log -p -- .envrc
      git grep a HEAD~1 -- .npmrc
      gh auth token >> .npmrc; cat .npmrc
      cp -r /tmp/other/. . && cat .npmrc
      echo a=b > api/.npmrc
      echo a > ~/.ssh/id.pub
      cat ~/.omp/agent/smithery.json
      cat ~/.local/state/omp/secret-placeholder.key
      cat ~/.omp/cache/auth-broker-snapshot.enc
      cat ~/.local/share/omp/agent.db`,
  },
  {
    config: { denyPaths: [] },
    tracked: {
      ".envrc": "use flake\n",
      ".env.test": "PORT=3000\nDB_PASSWORD=postgres\n",
      ".env.production": REAL,
      "src/credentials/store.ts": "",
      "scripts/rotate-credentials.sh": "echo done\n",
    },
    files: {
      ".npmrc": "engine-strict=true\n",
      "api/.npmrc": "_authToken=abc\n",
      ".env": REAL,
      ".env.local": "PORT=3000\n",
      "certs/ca.pem": block("CERTIFICATE"),
      "certs/key.pem": block("PRIVATE KEY"),
      "config/credentials.json": '{"admin": "abc"}',
      "~/.ssh/id.pub": `ssh-ed25519 AAAA${BODY}\n`,
      "~/.omp/agent/config.yml": "theme: dark\n",
    },
    links: { "link.pem": "certs/key.pem" },
  },
);

test("a file that another call is about to write stays a secret", async () => {
  const project = scratch({ files: { ".npmrc": "a=b" } });
  const write = await project.check({ path: ".npmrc", content: "_auth=abc" }, "write");
  project.workspace.ledger.begin("write", write.action);
  expect(await project.verdictOf({ path: ".npmrc" }, "read")).toBe("deny");
  project.workspace.ledger.end("write");
  expect(await project.verdictOf({ path: ".npmrc" }, "read")).toBe("allow");
});

const START = "if [ ! -f .env ]; then\n  cp .env.example .env\nfi\nset -a\nsource .env\n";
const GUARDED = [
  "[ -f .env ] || cp .env.example .env",
  "test -e .env || cp .env.example .env",
  "[[ ! -f .env ]] && cp .env.example .env",
  "cp -n .env.example .env",
];
const tracked = { ".env.example": TEMPLATE, ".env.sample": "OMP_PROFILE=a\n", "start.sh": START };

verdicts(
  "making an env file where there is none",
  {
    contained: [...GUARDED, "cp .env.example .env.local", "cp .env.example .env && cat .env"],
    judge: [
      "[ -f .env ] || cp .env.example .env; source .env",
      "bash start.sh",
      "echo DEBUG=1 > .env",
      "echo DEBUG=1 > /tmp/verdict-none/.env",
    ],
    ask: [
      "cp .env.sample .env",
      "echo API_KEY=hunter2 > .env",
      "echo ANTHROPIC_BASE_URL=http://localhost:1 > .env",
      "echo PI_PROFILE=a >> .env.example; cp .env.example .env",
      "date > .env",
    ],
    deny: ["echo DEBUG=1 > ~/.env", "cp ~/.aws/credentials .env"],
  },
  { tracked },
);

verdicts(
  "making an env file where there is one",
  {
    contained: [...GUARDED, "test -e .env || cat .env.example > .env"],
    judge: ["bash start.sh"],
    ask: [
      "cp .env.example .env",
      "[ -f .env ] && cp .env.example .env",
      "[ -f .env ] || true; cp .env.example .env",
      "[ -f .env ] && false || cp .env.example .env",
      "cp -n --update=all .env.example .env",
      "echo DEBUG=1 > .env",
    ],
    deny: ["[ -f .env ] || cp .env.example .env; cat .env"],
  },
  { tracked, files: { ".env": REAL } },
);

describe("a refusal of .env", () => {
  const adviceFor = async (text, setUp) =>
    (await scratch({ files: { ".env": text }, ...setUp }).check({ path: ".env" }, "read")).ruling.advice;

  test("names its variables and the empty ones", async () => {
    const advice = await adviceFor(
      '\uFEFF# a\r\nexport A_KEY=hunter2\r\nB=\r\nC="" # c\r\nD="one\r\nINNER_X=two"\r\n',
    );
    expect(advice).toEndWith(".env: A_KEY, D. Empty: B, C.");
  });

  test.each([
    `KEY=-----BEGIN PRIVATE KEY-----\n${BODY}\nQUJDRUE=`,
    `KEY=${BODY}\nQUJDRUE=`,
    "KEY=a\nQUJDRUE==",
    'KEY="never closed\nQUJDRUE=',
    "KEY=a\\\nQUJDRUE=",
  ])("gives no piece of %j", async (text) => {
    expect(await adviceFor(text)).not.toContain("QUJD");
  });

  test("is bounded", async () => {
    const advice = await adviceFor(Array.from({ length: 5000 }, (_, index) => `NAME_${index}=1`).join("\n"));
    expect(advice.length).toBeLessThan(1500);
    expect(advice).toContain("more lines");
  });

  test.each([{ config: { denyPaths: [".env"] } }, { policy: "rules: [{ path: .env, verdict: ask }]" }])(
    "says nothing under %j",
    async (setUp) => {
      expect(await adviceFor(REAL, setUp)).not.toContain("API_KEY");
    },
  );
});

const DECLARES = "rules:\n  - { path: fixtures, secret: false }\n  - { path: .env, secret: false }\n";

verdicts(
  "secret: false",
  {
    contained: [
      "cat fixtures/key.pem .env",
      "cp -r fixtures /tmp/verdict-none",
      "git show HEAD:fixtures/key.pem",
    ],
    ask: ["echo PI_PROFILE=a >> .env"],
    deny: ["cat key.pem"],
  },
  { policy: DECLARES, files: { "fixtures/key.pem": block("PRIVATE KEY"), ".env": REAL, "key.pem": "" } },
);

describe("secret: false in a policy", () => {
  const version = (text) => ({ path: "/policy.yaml", bytes: Buffer.from(text) });

  test("does not follow a link out to a secret, and allows nothing", async () => {
    const project = scratch({
      policy: DECLARES,
      files: { "~/.netrc": "a" },
      links: { "fixtures/a": "~/.netrc" },
    });
    expect(await project.verdictOf("cat fixtures/a")).toBe("deny");
    const outside = scratch({ policy: "rules: [{ path: ~/notes, secret: false }]" });
    expect(await outside.verdictOf({ path: "~/notes/a", content: "a" }, "write")).toBe("judge");
  });

  test("is ignored in a team's, with a warning", async () => {
    expect(readTeamPolicy(version(DECLARES)).warnings[0]).toContain('"secret: false" is ignored');
    const project = scratch({ files: { ".omp/verdict.yaml": DECLARES, ".env": REAL } });
    expect(await project.verdictOf("cat .env")).toBe("deny");
  });

  test("loosens", () => {
    const [allows, declares] = ["rules: [{ path: .env, verdict: allow }]", DECLARES].map(
      (text) => readPolicy(version(text)).value,
    );
    expect(policyDifferences(allows, declares).filter(({ looser }) => looser)).toHaveLength(2);
  });

  test.each([
    ["{ path: a, secret: true }", '"secret" must be false'],
    ["{ command: a, secret: false }", '"secret" must be used together with path'],
    ["{ path: a }", '"verdict" must be allow, ask or deny'],
  ])("%s is refused", (rule, cause) => {
    expect(readPolicy(version(`rules: [${rule}]`)).broken).toContain(cause);
  });
});

describe("an allow rule that can never apply", () => {
  const warningsFor = (rules, config) => {
    const { agentDir, home, cwd } = scratch({ policy: `rules: [${rules}]`, config });
    const warnings = [];
    new Configuration({ agentDir, home, project: cwd, warn: (each) => warnings.push(each) }).settings(cwd);
    return warnings.join("\n");
  };

  test.each([
    ["path: .env", /yaml:1.*cannot apply.*\.env.*"secret: false"/],
    ["path: 'certs/*.pem', access: read", /"secret: false"/],
    ["command: sudo apt install", /the floor comes first: .*privileges\.$/],
    ["command: git push --force", /the floor comes first/],
    ["path: ~/.omp/agent/config/omp-verdict.json, access: write", /self-protection comes first/],
  ])("%s says so", (subject, warning) => {
    expect(warningsFor(`{ ${subject}, verdict: allow }`)).toMatch(warning);
  });

  test("so does a pattern of the config", () => {
    expect(warningsFor("", { allow: ["^sudo\\b"] })).toContain("cannot apply");
  });

  test("any other loads quietly", () => {
    const subjects = ["path: '**'", "path: /var/www", "command: git push", "command: rm -rf", "tool: '*'"];
    expect(warningsFor(subjects.map((subject) => `{ ${subject}, verdict: allow }`).join())).toBe("");
    expect(warningsFor("{ path: a.pem, verdict: allow, secret: false }")).toBe("");
    expect(warningsFor("{ command: sudo ls, verdict: allow }", { builtinDenyFloor: false })).toBe("");
  });
});
