import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const tracked = {
  ".gitignore": "dist\nnode_modules\nlocal.txt\n",
  "README.md": "# Shop\n",
  "src/cart.ts": "old\n",
};
const ignored = { "dist/app.js": "built", "node_modules/a/index.js": "a", "local.txt": "mine" };
const changed = { ...ignored, "src/cart.ts": "new\n", "notes/plan.md": "plan\n" };

function git({ cwd, home }, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const result = Bun.spawnSync(["git", ...identity, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home },
  });
  expect(result.exitCode, result.stderr.toString()).toBe(0);
}

verdicts(
  "a clean tree",
  {
    contained: `
      git reset --hard
      git reset --hard HEAD && git clean -fd
      git checkout -- .
      git checkout .
      git restore .
      git restore -SW src
      git checkout -f
      git clean -fdx dist node_modules
      rm -rf node_modules dist && git reset --hard
      cd src && git clean -fdx
      git reset --hard && pytest`,
    judge: `
      git reset --hard main
      git switch -f main
      git fetch && git reset --hard origin/main`,
    ask: `
      git clean -fdx
      git clean -fX
      git reset --hard missing
      git reset --hard "$WHERE"
      cd "$WHERE" && git reset --hard
      git -C ~/elsewhere reset --hard
      GIT_DIR=../other/.git git reset --hard
      git --work-tree=.. reset --hard
      git stash pop && git reset --hard
      git reset --soft HEAD~ && git reset --hard
      git rm --cached README.md; git clean -f
      git checkout other && git clean -fd
      echo x >> README.md && git checkout -- .
      pytest; git reset --hard
      frobnicate; git reset --hard
      while true; do git reset --hard; git stash pop; done
      git stash clear`,
  },
  { tracked, files: ignored },
);

verdicts(
  "a tree with changes",
  {
    contained: `
      git stash -u && git checkout -- .
      git stash push -u -m wip && git reset --hard && git clean -fd
      git stash && git reset --hard
      git commit -am wip && git reset --hard
      git add -A && git commit -m wip && git reset --hard && git clean -fd
      echo x > new.txt && git stash -u && git clean -fd
      git clean -fd src`,
    ask: `
      git reset --hard
      git -C . reset --hard origin/main
      git checkout -- .
      git checkout -- s?c
      git restore src
      git checkout -f main
      git switch --discard-changes main
      git clean -fd
      git stash -u; git checkout -- .
      git stash -u || true && git checkout -- .
      true || git stash -u && git checkout -- .
      git stash -u | cat && git checkout -- .
      ! git stash -u && git checkout -- .
      git stash && git clean -fd
      git stash -u && git clean -fdx
      git stash -u -- README.md && git reset --hard
      git stash -k && git reset --hard
      git stash -u && git stash pop && git reset --hard
      git stash -u && git stash drop && git reset --hard
      git stash list && git reset --hard
      git commit -m wip && git reset --hard
      git commit -am wip --dry-run && git reset --hard
      git add -A; git commit -m wip && git clean -fd
      git add -A && git reset --hard`,
  },
  { tracked, files: changed },
);

test("the reason lists the files", async () => {
  const project = scratch({ tracked, files: changed });
  const reasonFor = async (command) => (await project.check(command)).ruling.reason;
  expect(await reasonFor("git reset --hard")).toBe("it would discard uncommitted work in src/cart.ts");
  expect(await reasonFor("git clean -fdx")).toBe("it would discard uncommitted work in local.txt, notes");
});

test("another commit's file, an unwatched edit and a call that has yet to run are losses too", async () => {
  const project = scratch({ tracked });
  git(project, "rm", "README.md");
  git(project, "commit", "-m", "Remove");
  expect(await project.verdictOf("git reset --hard HEAD~")).toBe("judge");
  project.write({ "README.md": "mine" });
  expect((await project.check("git reset --hard HEAD~")).ruling.reason).toEndWith("README.md");

  project.workspace.ledger.begin("edit", (await project.check("echo x >> src/cart.ts")).action);
  expect(await project.verdictOf("git reset --hard")).toBe("ask");
  project.workspace.ledger.end("edit");
  expect(await project.verdictOf("git reset --hard")).toBe("contained");

  git(project, "update-index", "--assume-unchanged", "src/cart.ts");
  project.write({ "src/cart.ts": "hidden" });
  expect(await project.verdictOf("git stash -u && git reset --hard")).toBe("ask");
});

test("a command is floor exactly when git, given the same arguments, takes away some of the work", async () => {
  const paths = ["README.md", "src/cart.ts", "src/new.ts", "notes/plan.md", "local.txt"];
  const work = fc.uniqueArray(fc.tuple(fc.constantFrom(...paths), fc.boolean()), {
    selector: ([path]) => path,
    maxLength: 2,
  });
  const commands = fc.constantFrom(
    ["reset", "--hard"],
    ["checkout", "--", "."],
    ["restore", "src"],
    ["checkout", "HEAD", "--", "."],
    ["clean", "-f"],
    ["clean", "-fd"],
    ["clean", "-fdx", "."],
    ["clean", "-fX"],
  );
  const property = fc.asyncProperty(work, commands, async (files, args) => {
    const project = scratch({ tracked, files: Object.fromEntries(files.map(([path]) => [path, "work"])) });
    for (const [path, isStaged] of files) if (isStaged && path in tracked) git(project, "add", path);
    const verdict = await project.verdictOf(`git ${args.join(" ")}`);
    git(project, ...args);
    const isLost = (path) => !existsSync(path) || readFileSync(path, "utf8") !== "work";
    expect(verdict).toBe(files.some(([path]) => isLost(join(project.cwd, path))) ? "ask" : "contained");
  });
  await fc.assert(property, { seed: 12, numRuns: 40 });
});

test.each(["git stash clear", "git update-ref -d refs/stash"])("%s is not told to stash", async (command) => {
  const { ruling } = await scratch({ tracked: { "a.txt": "" } }).check(command);
  expect(ruling).toMatchObject({ verdict: "ask", reason: expect.stringContaining("every stash") });
  expect(JSON.stringify(ruling)).not.toContain("git stash -u");
});
