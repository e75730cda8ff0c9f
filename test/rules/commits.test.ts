// A commit that would add a secret. Every secret here is made up.
import { expect, test } from "bun:test";
import { reasonsAgainst } from "../../src/rules/containment.ts";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const [OLD, NEW] = ["a1B2c3D4e5", "f6G7h8J9k0"].map((part) => `ghp_${part.repeat(4)}`);
const tracked = { ".gitignore": "ignored*\n", "a.ts": `// ${OLD}\n`, "b.ts": "", "src/c.ts": "" };
const git = ({ cwd, home }, ...args) =>
  Bun.spawnSync(["git", ...args], { cwd, env: { PATH: process.env.PATH, HOME: home } });

verdicts(
  "an untracked secret",
  {
    judge: [
      "git add -A && git commit -m a",
      "git add . ; git commit -m a",
      "git -C src add .. && git commit -m a",
    ],
    contained: [
      "git commit -am a",
      "git add -u && git commit -m a",
      "cd src && git add . && git commit -m a",
      "git add -A",
    ],
  },
  { tracked, files: { "deploy/key.pem": "", "src/new.ts": "" } },
);

verdicts(
  "a token in a tracked file",
  {
    judge: [
      "git commit -am a",
      "git commit -m a b.ts",
      "git add '*.ts' && git commit -m a",
      "git add src && git add b.ts && git commit -m a",
      "git add b.ts && git add . ':!b.ts' && git commit -m a",
    ],
    contained: ["git commit -m a", "git commit -m a src", "git add -A -- . ':!b.ts' && git commit -m a"],
  },
  { tracked, files: { "b.ts": `const token = "${NEW}";\n`, "src/c.ts": "a" } },
);

verdicts(
  "a token in a file that is found, copied or moved first",
  {
    judge: [
      "git ls-files -o | xargs git add && git commit -m a",
      "git add $(find . -name '*.ts') && git commit -m a",
      "git add li* && git commit -m a",
      "mv new.ts d.ts && git add d.ts && git commit -m a",
      "cp new.ts b.ts && git commit -am a",
      "cp -r ~/other vendor && git add vendor && git commit -m a",
    ],
    contained: ["mv a.ts d.ts && git add d.ts && git commit -m a", "git mv src app && git commit -am a"],
  },
  { tracked, files: { "new.ts": NEW, "lib/e.js": NEW, "~/other/src/a.ts": NEW } },
);

verdicts(
  "what is no new secret",
  {
    contained: ["git add -A && git commit -m a", "echo a > d.txt && git add -A && git commit -m a"],
    judge: [
      `echo ${NEW} > d.txt && git add -A && git commit -m a`,
      "cd /tmp/verdict-none && git init && git add . && git commit -m a",
    ],
  },
  {
    tracked,
    files: {
      "a.ts": `// ${OLD}\n// More.\n`,
      "moved.ts": `// ${OLD}\n`,
      "ignored.pem": NEW,
      ".npmrc": "engine-strict=true\n",
      "test/login.test.ts": 'login({ password: "sesame-1234" });\n',
      "image.png": "\0",
    },
  },
);

test("the judge is told the staged file, and not the value", async () => {
  const project = scratch({ tracked, files: { "my côté.json": `{"token": "${NEW}"}`, "b.ts": "a" } });
  git(project, "add", "-A");
  const { containment } = await project.check("git commit -m a");
  expect(reasonsAgainst(containment)).toEqual([
    `the commit would add what looks like a secret, in ${project.cwd}/my côté.json`,
  ]);
  expect(await project.verdictOf("git commit -m a b.ts")).toBe("contained");

  project.write({ "my côté.json": "{}" });
  expect(await project.verdictOf("git commit -m a")).toBe("judge");
  expect(await project.verdictOf("git commit -am a")).toBe("contained");
});

test("a first commit, and calls of the same batch, count too", async () => {
  const project = scratch({ files: { "a.ts": "" } });
  git(project, "init");
  expect(await project.verdictOf("git add -A && git commit -m a")).toBe("contained");
  const { ledger } = project.workspace;
  ledger.begin(
    "edit",
    (await project.check({ path: "a.ts", old_string: "", new_string: NEW }, "edit")).action,
  );
  ledger.begin("add", (await project.check("git add -A")).action);
  expect(await project.verdictOf("git commit -m a")).toBe("judge");
});

test("what git cannot say is unknown, and the user's word counts", async () => {
  const project = scratch({
    tracked,
    files: { "key.pem": NEW },
    policy: "rules: [{ path: key.pem, secret: false }]",
  });
  expect(await project.verdictOf("git add -A && git commit -m a")).toBe("contained");
  project.write({ ".git/index": "broken" });
  expect((await project.check("git commit -m a")).containment.objections).toMatchObject([
    { id: "unknown-commit" },
  ]);
});
