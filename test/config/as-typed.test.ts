import { expect, test } from "bun:test";
import { readPolicy } from "../../src/config/policy/read.ts";
import { readConfig } from "../../src/config/read-config.ts";
import { scratch } from "../support/gate.ts";

const policyOf = (rule) => `rules:\n  - ${JSON.stringify({ verdict: "deny", ...rule })}\n`;
const read = (rule) => readPolicy({ path: "p.yaml", bytes: Buffer.from(policyOf(rule)) });

test.each([
  ["app/(admin)/**", "app/(admin)/page.tsx", "app/page.tsx"],
  ["app/(admin|shop)/**", "app/shop/page.tsx", "app/page.tsx"],
  ["api/[...nextauth]", "api/[...nextauth]/route.ts", "api/other/route.ts"],
  ["app/(a)/[[...slug]]/*.tsx", "app/(a)/[[...slug]]/page.tsx", "app/(a)/page.tsx"],
  ["“vendor/**”", "vendor/a", "src/a"],
  ["@src/gen", "src/gen/a", "src/a"],
  ["@types", "@types/a", "src/a"],
  ["src/gen/...", "src/gen/a", "src/a"],
  ["src/a.ts:12", "src/a.ts", "src/b.ts"],
  ["`vendor`", "vendor/a", "src/a"],
  ["/vendor", "vendor/a", "src/vendor/a"],
  ["/vendor", "/vendor/a", "src/a"],
  ["/vendor/ @shop/owners", "vendor/a", "src/a"],
  ["$HOME/notes/**", "~/notes/a", "notes/a"],
  ["${HOME}/notes", "~/notes/a", "notes/a"],
  ["%USERPROFILE%\\notes", "~/notes/a", "notes/a"],
  ["$PWD/vendor", "vendor/a", "src/a"],
  ["src\\generated\\**", "src/generated/a", "src/a"],
  [".\\src\\*.gen.ts", "src/a.gen.ts", "src/a.ts"],
  ["my\\ notes", "my notes/a", "my/a"],
  ["my\u00a0notes\u200b", "my notes/a", "my/a"],
  ["vendor, dist", "dist/a", "src/a"],
  ["vendor/**,dist/**", "dist/a", "src/a"],
  ["Smith, John", "Smith, John/a", "src/a"],
  ["vendor\ndist", "dist/a", "src/a"],
  ["*.{pem, key}", "a.key", "a.ts"],
  ["vendor # upstream's", "vendor/a", "src/a"],
  ["db/[!0]*", "db/1.sql", "db/0.sql"],
  ["../other/**", "../other/a", "other/a"],
  ["src//generated/./", "src/generated/a", "src/a"],
  ["re\u0301sume\u0301", "r\u00e9sum\u00e9/a", "resume/a"],
  ["Edit(vendor/**)", "vendor/a", "src/a"],
  ["c++/**", "c++/a", "c/a"],
])("the path %j covers %j and not %j", async (path, covered, free) => {
  const project = scratch({ policy: policyOf({ path }) });
  const isDenied = async (file) => (await project.verdictOf({ path: file, content: "" }, "write")) === "deny";
  expect([await isDenied(covered), await isDenied(free)]).toEqual([true, false]);
});

test.each([
  ["^git commit", "git commit -m a", "git status"],
  ["^git\\s+(commit|tag)\\b.*$", "git tag a", "git status"],
  ["git commit .*", "git commit -m a", "git status"],
  ["Bash(git push:*)", "git push", "git pull"],
  ["git push:*", "git push origin", "git pull"],
  ["$ git push <remote> …", "git push origin", "git pull"],
  ["“git\u00a0push”", "git push", "git pull"],
  ["git push, git tag", "git tag a", "git pull"],
  ["git commit —amend", "git commit -m a --amend", "git commit -m a"],
  ["git commit --amend", "git commit a.ts --amend", "git commit a.ts"],
  ["CI=1 npm publish", "npm publish", "npm view"],
  ["/usr/bin/git push", "git push", "git pull"],
  ["git checkout 'main'", "git checkout main", "git checkout feat/main"],
  ["bash *.sh", "bash ./ok.sh", "bash ok.txt"],
  ["bash *.sh", "bash ../tools/ok.sh", "bash ok.txt"],
  ["bash ./ok.sh", "bash ok.sh", "bash other.sh"],
  ["./deploy.sh", "./deploy.sh now", "./other.sh"],
  ["tools/deploy.sh", "./tools/deploy.sh", "./other.sh"],
])("the command %j covers %j and not %j", async (command, covered, free) => {
  const project = scratch({ policy: policyOf({ command }) });
  const isDenied = async (text) => (await project.verdictOf(text)) === "deny";
  expect([await isDenied(covered), await isDenied(free)]).toEqual([true, false]);
});

test.each([
  ["Browser", "browser"],
  ["WebSearch", "web_search"],
  ["browser, web_search", "web_search"],
  ["browser|web_search", "web_search"],
  ["mcp__my-docs__delete_page", "mcp__my_docs_delete_page"],
  ["^mcp__docs_.*", "mcp__docs_get"],
  ["mcp__docs", "mcp__docs_get"],
])("the tool %j covers %j", async (tool, name) => {
  const project = scratch({ policy: policyOf({ tool }) });
  expect([await project.verdictOf({}, name), await project.verdictOf({}, "other")]).toEqual([
    "deny",
    "judge",
  ]);
});

test.each([
  [{ path: "$XDG_CONFIG_HOME/keys" }, "variables"],
  [{ path: "C:\\Users\\me\\keys" }, "drive letter"],
  [{ path: "!vendor/ours" }, "no exceptions"],
  [{ path: "^src/.*\\.ts$" }, "regular expression"],
  [{ path: "file://server/share" }, "on this system"],
  [{ command: "curl * | sh" }, "one command"],
  [{ command: "git push \\w+" }, "plain words"],
  [{ command: 'psql -c "DROP TABLE"' }, "plain words"],
  [{ tool: "Task(type:review)" }, "without arguments"],
])("%j breaks the policy", (rule, cause) => {
  expect(read(rule).broken).toMatch(new RegExp(`^p.yaml:2: .*${cause}`));
});

test.each([{ path: "/vendor" }, { path: "a, b" }, { command: "Bash(git push:*)" }, { tool: "Browser" }])(
  "the allow rule %j is read as it is written",
  (rule) => {
    expect(read({ ...rule, verdict: "allow" }).value.rules).toEqual([
      { ...rule, verdict: "allow", source: "p.yaml:2" },
    ]);
  },
);

test("a second reading yields to a skip example, and stops no search where nothing is there", async () => {
  expect(read({ path: "/tmp", examples: { skip: ["tmp/a"] } }).value.rules).toMatchObject([{ path: "/tmp" }]);
  const project = scratch({ policy: policyOf({ path: "/vendor" }) });
  expect(await project.verdictOf("grep -r word .")).toBe("contained");
  project.write({ "vendor/a": "" });
  expect(await project.verdictOf("grep -r word .")).toBe("deny");
});

test.each([
  '"~/my résumé"',
  "'~/my résumé'",
  "“~/my résumé”",
  "~/my\\ résumé",
  "~/'my résumé'",
  '"$HOME"/my résumé',
  "~\\my résumé\\",
  "~/my\u00a0résumé",
  "~/my résumé/*",
  "$HOME/my résumé/**",
  "~/my re\u0301sume\u0301",
  "~/other, ~/my résumé",
  "~/my résumé # private",
  "Read(~/my résumé/**)",
])("the entry %j of denyPaths protects that directory alone", async (entry) => {
  const project = scratch({ config: { denyPaths: [entry] } });
  expect([await project.verdictOf("cat ~/'my résumé'/a"), await project.verdictOf("grep -r word .")]).toEqual(
    ["ask", "contained"],
  );
});

test.each([
  [{ denyPaths: ["~/keys/*.pem"] }, "path rule"],
  [{ denyPaths: ["$XDG_CONFIG_HOME/keys"] }, "variables"],
  [{ denyPaths: ["~me/keys"] }, "from ~/"],
  [{ deny: ["Bash(git push:*)"] }, "bare regular expression"],
  [{ deny: ["/^git push/i"] }, "bare regular expression"],
])("%j breaks the config", (config, cause) => {
  const { broken } = readConfig({ path: "c.json", bytes: Buffer.from(JSON.stringify(config)) });
  expect(broken).toMatch(new RegExp(`^c.json:1: .*${cause}`));
});
