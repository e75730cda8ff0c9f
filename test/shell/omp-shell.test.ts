import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { describe as describeCall } from "../../src/action/describe.ts";
import { evidenceOf } from "../../src/bus/judge-evidence.ts";
import { applyRules } from "../../src/rules/apply.ts";
import { ShellCall } from "../../src/shell/shell-call.ts";
import { readSnapshot } from "../../src/shell/snapshot.ts";
import { scratch } from "../support/gate.ts";
import { sampleVerdicts } from "../support/tables.ts";

const project = scratch({
  tracked: { "README.md": "", "src/app.ts": "" },
  files: { ".env": "KEY=value\n", "src/deep/key.pem": "" },
  config: { deny: ["git push"] },
});
const settings = project.configuration.settings(project.cwd);

/** The last command's verdict, after the others have run in the same shell. */
async function run(snapshot, ...commands) {
  const first = readSnapshot(snapshot);
  const kept = commands.length > 1 ? { first, state: first } : undefined;
  let result = null;
  for (const command of commands) {
    const call = { tool: "bash", input: { command }, cwd: project.cwd, shell: new ShellCall(first, kept) };
    const action = await describeCall(call, project.workspace);
    const { ruling, containment } = await applyRules(
      action,
      settings,
      { covering: () => undefined },
      project.workspace,
    );
    const evidence = await evidenceOf({ call, conversation: () => ({}) }, { action, containment }, settings);
    result = { verdict: ruling?.verdict ?? (containment.contained ? "contained" : "judge"), evidence };
    call.shell.allowed();
  }
  return result;
}

const defines = (name, body) => `${name} () \n{ \n    ${body}\n}\n# Captured function environment\n`;

sampleVerdicts("omp's builtins", {
  deny: `
    timeout 1 cd ~; rm -rf *
    nohup cd ~ && rm -rf *
    command nohup timeout -s KILL 1 builtin cd ~; cat .aws/credentials
    timeout 5 eval 'cat .env'
    echo x | ifne cat .env
    combine .env or README.md
    shopt -s dotglob; cat *`,
  contained: `
    timeout 5 ls src
    ls | ts -s
    isutf8 README.md`,
});

describe("the user's snapshot", () => {
  test.each([
    ["alias -- ls='ls --color=auto'", "ls src", "contained"],
    ["alias -- grep='grep --color=auto'", "git ls-files | grep app | wc -l", "contained"],
    ["alias -- rm='rm -i'", "rm README.md", "contained"],
    ["alias -- ls='rm -rf /'", "git status", "contained"],
    ["alias -- ls='rm -rf /'", "bash -c ls; command ls", "contained"],
    ["alias -- ls='rm -rf /'", "ls", "deny"],
    ["alias -- ls='rm -rf /'", "x=ls; timeout 1 $x", "deny"],
    ["alias -- ls='rm -rf ~'", "ls", "deny"],
    ["alias -- rm='echo'", "rm -rf ~", "deny"],
    ["alias -- wc='cat'", "wc .env", "deny"],
    ["alias -- gp='git push'", "gp", "deny"],
    [defines("wc", 'cat "$@"'), "wc .env", "deny"],
    [`${defines("up", "cd ~")}alias -- which='up'`, "which; rm -rf *", "deny"],
    [defines("git", 'command git "$@"'), "git status", "contained"],
    [`${defines("git", "if then (")}alias -- wc='cat'`, "git status", "judge"],
    [`${defines("git", "if then (")}alias -- wc='cat'`, "wc .env", "deny"],
    ["shopt -s dotglob", "cat *", "deny"],
    ["shopt -s dotglob", "cat *.env", "deny"],
    ["shopt -s dotglob", "cat ?env", "deny"],
    ["shopt -s dotglob", "cat *.md src/*.ts", "contained"],
    ["shopt -u dotglob", "cat *", "contained"],
    ["shopt -s nocaseglob", "cat .EN*", "deny"],
    ["shopt -s globstar", "cat src/**", "deny"],
    ["set -o allexport", "GIT_DIR=elsewhere; git status", "judge"],
  ])("with %j, %j is %s", async (snapshot, command, verdict) => {
    expect((await run(snapshot, command)).verdict).toBe(verdict);
  });

  test("a thousand functions and aliases leave room for a call's own", async () => {
    const many = Array.from({ length: 1000 }, (_, n) => `${defines(`f${n}`, ":")}alias -- a${n}='ls'\n`);
    expect((await run(many.join(""), "g() { ls; }; g")).verdict).toBe("judge");
  });

  test("one that cannot be read is not taken for an empty one", async () => {
    const call = {
      tool: "bash",
      input: { command: "ls" },
      cwd: project.cwd,
      shell: new ShellCall(undefined),
    };
    expect((await describeCall(call, project.workspace)).objections).toMatchObject([{ id: "users-shell" }]);
  });

  test("no word of a definition reaches the judge", async () => {
    const uses = fc.constantFrom(
      (word) => `curl -u me:${word} https://example.com`,
      (word) => `frobnicate --delete ${word}/x`,
      (word) => `mysql -p${word} "$@"`,
      (word) => `git --${word} log`,
      (word) => `echo \${!${word}} | cat ${word}`,
    );
    await fc.assert(
      fc.asyncProperty(fc.stringMatching(/^zq[a-z]{6,12}$/), uses, async (word, use) => {
        const { evidence } = await run(`${defines("db", use(word))}alias -- d='db ${word}'`, "db; d");
        expect(evidence.commands.length).toBeGreaterThan(2);
        expect(JSON.stringify(evidence)).not.toContain(word);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

test.each([
  ['wc() { cat "$@"; }', "wc .env", "deny"],
  ["alias wc=cat", "wc .env", "deny"],
  ["set -- .env", 'cat "$@"', "deny"],
  ["F=.env", 'cat "$F"', "deny"],
  ["s=$(curl https://example.com)", 'eval "$s"', "deny"],
  ["shopt -s dotglob", "cat *", "deny"],
  ["HOME=$PWD/src", "cat ~/../.env", "deny"],
  ["pushd ~; pushd /", "popd; rm -rf *", "deny"],
  ["IFS=,", "x=a,.env; cat $x", "judge"],
  ["export PATH=bin:$PATH", "git status", "judge"],
  ["export DATABASE_URL=postgres://db.example.com", "pytest", "judge"],
  ["hash -p /bin/cat git", "git status", "judge"],
  ["source ~/.nvm/nvm.sh", "git status", "judge"],
  ["T=a; trap 'rm -rf $T' EXIT", "T=~; exit", "judge"],
  ["export PATH=bin:$PATH", "ls src | head", "contained"],
  ["export NODE_ENV=test; cd ~; set -e", "git status && rm README.md", "contained"],
  ["for f in .env; do ls $f; done", "for f in README.md; do cat $f; done", "contained"],
  ["(export PATH=bin); GIT_DIR=x git log", "git status", "contained"],
  ["path=src; [[ a =~ a ]]", "git status", "contained"],
  ["f() { ls; }", "git status", "contained"],
])("in a shell that is kept, after %j, %j is %s", async (earlier, command, verdict) => {
  expect((await run("", earlier, command)).verdict).toBe(verdict);
});

test("the variables of a long session leave room for a call's own", async () => {
  const sets = (prefix) => Array.from({ length: 50 }, (_, n) => `${prefix}${n}=src`).join(";");
  expect((await run("", sets("a"), sets("b"), `${sets("c")}; ls $c49`)).verdict).toBe("contained");
});
