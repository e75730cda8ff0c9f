// What git prints of files that a command does not name.
import { expect, test } from "bun:test";
import { patchScopeOf, withoutSecretPatches } from "../../src/secrets/patch-lines.ts";
import { taught } from "../support/teaching.ts";

const COMMIT = "-c user.name=test -c user.email=test@example.com commit -qam Next";
const TRACKED = { "data/customers/a.csv": "Ada\n", "src/a.ts": "1\n" };
const POLICY =
  "rules: [{ path: data/customers, verdict: deny }, { path: src, access: write, verdict: deny }]";
const holds = async (project, table) => expect(await project.regrouped(table)).toEqual(table);

/** The first commit holds the restricted file, and the second does not change it. */
function withHistory(setUp) {
  const project = taught({ tracked: TRACKED, ...setUp });
  project.write({ "src/a.ts": "2\n" });
  project.git(COMMIT);
  return project;
}

test("a restriction stops the patches that would hold its file, and no others", () =>
  holds(withHistory({ policy: POLICY }), {
    allow: [
      "git diff",
      "git show",
      "git show HEAD:src/a.ts",
      "git diff main...HEAD -U0 | head",
      "git log -p -1",
      "git log -p src",
      "git log -p -S word -- src",
      "git log -p -- . ':!data'",
      "git log --stat",
      "git show --stat HEAD~1",
      "git stash list",
      "git archive HEAD:src",
      "git diff HEAD~1:src/a.ts HEAD:src/a.ts",
      "git add -A && git diff --cached -- src",
    ],
    deny: [
      "git log -p",
      "git log -p -n 2",
      "git log -p -1 --skip=1",
      "git log -p -- '*.csv'",
      "git log -p --full-diff -- src",
      "git show HEAD~1",
      "git -C src show main",
      "cd src && git log --patch",
      'git show "$REVISION"',
      "git archive HEAD",
      "git bundle create /tmp/all.bundle --all",
      "git archive HEAD:data",
      "git -C src archive HEAD:../data",
      "git diff HEAD:src HEAD:data",
      "git show 'HEAD^{/Start|a: b}'",
      "git format-patch --root --stdout",
      "git reflog -p",
      "git reset -q --soft HEAD~1 && git show",
    ],
  }));

test("that follows the working tree, and holds for denyPaths and for a file that is gone", async () => {
  const project = withHistory({ config: { denyPaths: ["data/customers"] } });
  project.write({ "data/customers/a.csv": "Grace\n" });
  await holds(project, {
    allow: ["git diff --cached", "git diff src", "git diff --stat", "git status"],
    ask: ["git diff", "git diff HEAD -- data", "git status -vv", "git add -A && git diff --cached"],
  });
  project.git("rm -rfq data");
  project.git(COMMIT);
  await holds(project, { allow: ["git diff"], ask: ["git show", "git log -p --all"] });
});

const project = taught({
  tracked: { ".env": "MAIL_PW=violetcanyon\nPIN=1\n", "a dir/.env": "A=oldword\n", z: "1\n" },
});
project.write({ ".env": "MAIL_PW=ambermeadow\nPIN=1\n", "a dir/.env": "A=newword\n", z: "2\n" });
project.git(COMMIT);
const shownOf = async (command, output, isPublic = () => false) =>
  withoutSecretPatches(output, patchScopeOf((await project.assessed(command)).action), isPublic);

test.each([
  "show",
  "log -p",
  "log -p --graph --oneline",
  "show --color=always",
  "show --no-prefix",
  "show --word-diff",
  "format-patch -1 --stdout",
])("git %s shows no line of a secret file, old or new, and all the others", async (words) => {
  const printed = String(project.git(words).stdout);
  expect(printed).toContain("violetcanyon");
  const shown = await shownOf(`git ${words}`, printed);
  expect(shown).not.toMatch(/violetcanyon|ambermeadow|oldword|newword|PIN/);
  expect(shown).toContain("the lines of a secret file are left out");
  expect(Bun.stripANSI(shown)).toMatch(/Next[\s\S]*\+2/);
  expect(await shownOf(`git ${words}`, printed, () => true)).toBe(printed);
});

test("a secret file's line is dropped when a filter has taken the headings away", async () => {
  expect(await shownOf("git diff | grep MAIL", "+MAIL_PW=ambermeadow\n+MAIL_HOST=a")).toBe("+MAIL_HOST=a");
  expect(await shownOf("git diff | cut -c2-", "MAIL_PW=ambermeadow\nMAIL_HOST=a")).toBe("MAIL_HOST=a");
});

test("numbering a patch's lines does not hide its headings", async () => {
  const lines = String(project.git("show").stdout).split("\n");
  const numbered = lines.map((line, index) => `${String(index + 1).padStart(6)}\t${line}`).join("\n");
  const shown = await shownOf("git show | cat -n", numbered);
  expect(shown).not.toMatch(/violetcanyon|ambermeadow/);
  expect(shown).toContain("+2");
});
