import { expect, test } from "bun:test";
import { pathMatches } from "../../src/rules/policy.ts";
import { check, scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

verdicts(
  "allow passes a shell string only when it covers all of it",
  {
    allow: [
      "ls -l",
      "ls; ls a",
      "timeout 5 ls",
      "A=1 ls",
      "sh -c 'ls'",
      "ls > a.txt",
      "npm test",
      "make a && git push",
      "cd a && make b",
    ],
    contained: ["ls; pwd", "ls $(pwd)", "echo a; pwd"],
    unfamiliar: ["cd a;pwd && make b"],
    judge: ["ls > ~/a.txt", "LD_PRELOAD=a.so ls", "ls 'a", "./ls", "/usr/bin/time -o ~/a.txt ls"],
    ask: ["sudo ls"],
    deny: ["ls > /etc/a"],
  },
  {
    config: { allow: ["^ls\\b", "^npm test$", "^make a && git push$", "^cd \\S+ && make b$", "^echo .*$"] },
    files: { "package.json": '{"scripts":{"test":"node test.js"}}' },
  },
);

verdicts(
  "deny fires on the whole string or any command in it",
  {
    deny: ["terraform destroy", "cd a && A=1 nice 'terraform' destroy", "npm run down", "echo forbidden"],
    contained: ["echo terraform destroy"],
  },
  {
    config: { deny: ["^terraform destroy", "forbidden"], allow: ["^terraform"] },
    files: { "package.json": '{"scripts":{"down":"terraform destroy"}}' },
  },
);

test("a pattern that would make the native engine give up still denies", async () => {
  const { ruling } = await check(`echo ${"a".repeat(60)}! zap`, { config: { deny: ["(a+)+b|zap"] } });
  expect(ruling).toMatchObject({ verdict: "deny", reason: expect.stringContaining("/(a+)+b|zap/") });
});

test("lookaround works, and asks by name where it would be too slow to trust", async () => {
  const project = scratch({ config: { deny: ["^echo (?!safe)"] } });
  expect([await project.verdictOf("echo safe"), await project.verdictOf("echo other")]).toEqual([
    "contained",
    "deny",
  ]);
  const { ruling } = await project.check(`echo safe ${"a".repeat(20_000)}`);
  expect(ruling).toMatchObject({ verdict: "ask", reason: expect.stringContaining("(?!safe)") });
});

test("a file tool passes only when both forms of every target match", async () => {
  const project = scratch({
    config: { allow: ["/shared/"], deny: ["\\.lock$"] },
    links: { "~/shared/out": "~/elsewhere" },
  });
  const write = (path) => project.verdictOf({ path, content: "" }, "write");
  expect(await write(`${project.home}/shared/a`)).toBe("allow");
  expect(await write(`${project.home}/shared/out/a`)).toBe("judge");
  expect(await write("a.lock")).toBe("deny");
});

verdicts(
  "policy rules",
  {
    ask: ["cd infra && terraform apply", "terraform -chdir=infra apply", "kubectl -n a delete-all"],
    deny: ["echo a > migrations/1.sql", "rm -r migrations", "cat private/a", "grep -r word ."],
    allow: ["docker compose up"],
    judge: ["docker compose up && git push"],
    contained: ["cat migrations/1.sql", "echo terraform apply"],
  },
  {
    policy: `rules:
  - { command: terraform apply, verdict: ask }
  - { command: kubectl delete*, verdict: ask }
  - { command: docker compose, verdict: allow }
  - { path: "migrations/**", access: write, verdict: deny }
  - { path: private, verdict: deny }
`,
  },
);

verdicts(
  "denyPaths",
  {
    ask: [
      "cat ~/'my notes'/a",
      "cd ~/my\\ notes && cat a",
      'd="$HOME/my notes"; wc < "$d/a"',
      "cat ~/my*/a",
      "echo a > shortcut/new",
      "tar cf /tmp/a.tar ~/work",
      "ls ~/work/private",
      "ls ~/my*",
      "echo ~/work/private/*",
      "[[ -f ~/work/private/a ]]",
      "~/work/private/program",
      "grep -c word ~/work/private/a",
      "python3 -c \"open('~/work/private/a')\"",
    ],
    contained: ["cat ~/work/private2", "find ~/work -name a"],
    judge: ["ssh -i ~/work/private/key example.com"],
  },
  {
    config: { denyPaths: ["~/my notes", "$HOME/work/private/"], allow: ["^cat .*/a'?$"] },
    files: { "~/my notes/a": "" },
    links: { shortcut: "~/my notes" },
  },
);

test("a protected path is in no reason, whichever step decides", async () => {
  for (const command of ["cat ~/.ssh/id_rsa", "cat ~/.zshrc"]) {
    const { ruling } = await check(command);
    expect(ruling.reason).not.toMatch(/\.ssh|zshrc/);
    expect(ruling.protectedPath).toMatch(/\.ssh|zshrc/);
  }
});

test("a broken config asks about everything that the floor does not deny", async () => {
  const project = scratch({ files: { "~/.omp/agent/config/omp-verdict.json": '{"deny": [' } });
  expect([await project.verdictOf("ls"), await project.verdictOf("rm -rf /")]).toEqual(["ask", "deny"]);
});

test("ignoreTools skips the models for uncovered tools only", async () => {
  const project = scratch({ config: { ignoreTools: ["custom", "bash"] } });
  expect([await project.verdictOf({}, "custom"), await project.verdictOf({}, "other")]).toEqual([
    "allow",
    "judge",
  ]);
  expect(await project.verdictOf("git push")).toBe("judge");
});

verdicts(
  "a rule goes by the program that would run",
  {
    allow: ["ls 'a b'", "/bin/ls"],
    unfamiliar: ["ls'frob'", "x=frob; ls$x"],
    judge: ["timeout $(ls) ls", "timeout * ls"],
    deny: ["/opt/bin/frob deploy"],
    ask: ["/opt/bin/frob ship"],
  },
  {
    config: { allow: ["^ls\\b"], deny: ["^frob deploy"] },
    policy: "rules: [{ command: frob ship, verdict: ask }]",
  },
);

test("a rule on a relative path starts from each call's own project", () => {
  const { home, workspace } = scratch({ files: { "~/one/": "", "~/two/": "" } });
  const rule = { path: "private/**", verdict: "deny", source: "test" } as const;
  const covers = (project: string): boolean =>
    pathMatches(
      rule,
      `${home}/one/private/a`,
      { access: "read", recursive: false },
      workspace.layout(`${home}/${project}`),
    );
  expect(["one", "two", "one"].map(covers)).toEqual([true, false, true]);
});
