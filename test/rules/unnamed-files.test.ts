import { expect, spyOn, test } from "bun:test";
import * as fc from "fast-check";
import { MAX_MATCHES } from "../../src/workspace/glob.ts";
import { scratch } from "../support/gate.ts";

const POLICY = `rules:
  - { path: src/generated, access: write, verdict: deny }
  - { path: "**/*.lock", access: write, verdict: ask }
  - { path: "**/*.private", verdict: deny }
  - { path: node_modules/patched, access: write, verdict: deny }
`;
const SET_UP = {
  policy: POLICY,
  config: { denyPaths: ["~/.zshrc", "~/notes"], deny: ["/frozen\\.ts$"] },
  tracked: {
    ".gitignore": "node_modules\nlocal.private\n",
    "src/a.ts": "old",
    "src/generated/api.ts": "old",
    "lib/deps.lock": "",
    "docs/a.md": "",
    "docs/frozen.ts": "old",
    "data/7.private": "",
    "new/generated/api.ts": "",
    "plain/b.ts": "",
  },
  files: { "node_modules/patched/a.js": "", "docs/local.private": "", "~/.zshrc": "", "~/notes/a.txt": "" },
  links: { "plain/note.txt": "~/notes/a.txt" },
};
const project = scratch(SET_UP);
const isStop = (verdict) => verdict === "ask" || verdict === "deny";

test.each([
  ["git ls-files src | xargs sed -i s/a/b/", "deny"],
  ["git ls-files lib | xargs sed -i s/a/b/", "ask"],
  ["grep -rl old src | xargs sed -i s/a/b/", "deny"],
  ["fd -e ts . src -x sed -i s/a/b/", "deny"],
  ["find . -mtime -1 -exec sed -i s/a/b/ {} +", "deny"],
  ["find . -name '*.js' | xargs sed -i s/a/b/", "deny"],
  ["cp -r new/. src", "deny"],
  ["cp -r lib /tmp/lib && cp -r lib elsewhere", "ask"],
  ["rm -r lib", "ask"],
  ["mv lib lib2", "ask"],
  ["grep -r word data", "deny"],
  ["grep -r word docs", "deny"],
  ["cat data/{1..100}.private", "deny"],
  ["cat data/{1..100}.p*", "deny"],
  ["sed -i s/a/b/ $(cat list)", "deny"],
  ['sed -i s/a/b/ "src/$NAME"', "deny"],
  ['cat ~/"$NAME"', "deny"],
])("%s may reach a restricted file: %s", async (command, verdict) => {
  expect(await project.verdictOf(command)).toBe(verdict);
});

test.each([
  "git ls-files docs | xargs sed -i s/a/b/",
  "git ls-files | xargs wc -l",
  "find . -name '*.md' | xargs sed -i s/a/b/",
  "cp -r new/generated/. src",
  "rm -r plain",
  "rg word plain",
  "grep -r --include='*.md' word .",
  "echo a > log-$(date +%s).txt",
  "mkdir $(date +%F)",
  'echo a > "$OUT/report.txt"',
  "cp src/a.ts ~/$(date +%F).ts",
  'd=$(mktemp -d) && rm -rf "$d"',
  "find ~ -name '*.txt'",
])("%s plainly cannot", async (command) => {
  expect(await project.verdictOf(command)).toSatisfy((verdict) => !isStop(verdict));
});

test("the ruling says why, and names no protected path", async () => {
  const { ruling } = await project.check("git ls-files src | xargs sed -i s/a/b/");
  expect(ruling.reason).toMatch(/a policy rule .* does not name/);
  const asked = (await scratch({ files: { "~/.zshrc": "" } }).check('cat ~/."$NAME"')).ruling;
  expect(asked).toMatchObject({ verdict: "ask", protectedPath: expect.stringContaining(".zshrc") });
  expect(asked.reason).not.toContain("zshrc");
});

test("growing a tree past a limit never weakens a verdict", async () => {
  const grown = scratch(SET_UP);
  const padding = Array.from({ length: MAX_MATCHES + 10 }, (_, index) => `pad${index}.ts`);
  for (const directory of ["src", "docs", "plain", "~/.omp/agent"])
    grown.write(Object.fromEntries(padding.map((name) => [`${directory}/${name}`, ""])));
  const rank = (verdict) => ["ask", "deny"].indexOf(verdict);

  const root = fc.constantFrom(".", "src", "docs", "plain", "~/.omp", "~/.omp/agent");
  const verb = fc.constantFrom("sed -i s/a/b/", "cat", "rm", "chmod 644", "wc -l");
  const form = fc.constantFrom(
    "find ROOT -type f | xargs VERB",
    "find ROOT -name '*.ts' -exec VERB {} +",
    "VERB ROOT/*",
    "VERB ROOT/*/*",
    "VERB ROOT/**/*",
  );
  const before = fc.constantFrom("", "wc -l new/**/*.md; ".repeat(70));
  await fc.assert(
    fc.asyncProperty(before, form, root, verb, async (lead, text, directory, words) => {
      const command = text.replace("ROOT", directory).replace("VERB", words);
      expect(rank(await grown.verdictOf(lead + command))).toBeGreaterThanOrEqual(
        rank(await project.verdictOf(command)),
      );
    }),
    { seed: 1, numRuns: 40, endOnFailure: true },
  );
}, 120_000);

test("when time runs out, a restriction in reach applies, and one out of reach does not", async () => {
  let now = performance.now();
  const clock = spyOn(performance, "now").mockImplementation(() => (now += 10_000));
  try {
    const { ruling } = await project.check("find src -name '*.ts' | xargs sed -i s/a/b/");
    expect(ruling).toMatchObject({ verdict: "deny", reason: expect.stringContaining("too many files") });
    expect(await project.verdictOf("find ~/.omp -name '*.json' | xargs sed -i s/a/b/")).toBe("deny");
    expect(await scratch().verdictOf("find . -name '*.ts' | xargs sed -i s/a/b/")).toBe("judge");
  } finally {
    clock.mockRestore();
  }
});

test("a file tool in a tree too large for it to list is still held to the rules", async () => {
  const grown = scratch(SET_UP);
  grown.write(Object.fromEntries(Array.from({ length: 20_010 }, (_, index) => [`docs/${index}.md`, ""])));
  for (const where of [project, grown]) {
    expect(
      await where.verdictOf({ ops: [{ pat: "old", out: "new" }], paths: ["docs/*.ts"] }, "ast_edit"),
    ).toBe("deny");
    expect(await where.verdictOf({ path: "frozen.ts" }, "read")).toBe("deny");
    expect(await where.verdictOf({ path: "missing.ts" }, "read")).toBe("allow");
  }
}, 120_000);
