import { expect, test } from "bun:test";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GitMemo, INDEX, REFERENCES } from "../../shared/git-memo.ts";
import { CLOCK_GRAIN_MS } from "../../shared/stamp.ts";

async function repository() {
  const home = mkdtempSync(join(tmpdir(), "verdict-memo-"));
  const [main, linked] = [join(home, "main"), join(home, "linked")];
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: process.env.PATH, HOME: home };
  const git = (root, ...args) => Bun.$`git ${identity} ${args}`.cwd(root).env(env).quiet();
  await git(home, "init", "--initial-branch=main", main);
  writeFileSync(join(main, "file"), "one");
  await git(main, "add", "file");
  await git(main, "commit", "-mStart");
  await git(main, "worktree", "add", linked);
  return { main, linked, git, [Symbol.dispose]: () => rmSync(home, { recursive: true }) };
}

/** Gives a new number whenever git would have been asked. */
function counter(sources, root) {
  const memo = new GitMemo(sources);
  let asked = 0;
  return (question = "") => memo.get(root, question, async () => ++asked);
}

const CHANGES = [
  ["a file that is staged", INDEX, ["rm", "--cached", "file"]],
  ["a file that git is told not to watch", INDEX, ["update-index", "--assume-unchanged", "file"]],
  ["a commit", REFERENCES, ["commit", "--allow-empty", "-mNext"]],
  ["a detached head", REFERENCES, ["checkout", "--detach"]],
  ["a remote's branch", REFERENCES, ["update-ref", "refs/remotes/origin/main", "HEAD"]],
  ["a setting", REFERENCES, ["config", "branch.main.remote", "fork"]],
];

for (const checkout of ["main", "linked"]) {
  test.concurrent.each(CHANGES)(
    `in a ${checkout} checkout, an answer gives way to %s`,
    async (_name, sources, args) => {
      using made = await repository();
      await Bun.sleep(CLOCK_GRAIN_MS + 50);
      const ask = counter(sources, made[checkout]);
      expect([await ask(), await ask(), await ask("another")]).toEqual([1, 1, 2]);
      await made.git(made[checkout], ...args);
      expect(await ask()).toBe(3);
    },
  );
}

test("an answer gives way to a change of the same length, made at once and in place", async () => {
  using made = await repository();
  const ask = counter(REFERENCES, made.main);
  for (let round = 1; round <= 50; round++) {
    writeFileSync(join(made.main, ".git/refs/heads/moving"), String(round).padStart(40, "0"));
    expect(await ask()).toBe(round);
  }
});

test("nothing is kept for a .git that is no repository, nor is a failure", async () => {
  using made = await repository();
  mkdirSync(join(made.main, "inner/.git"), { recursive: true });
  const ask = counter(INDEX, join(made.main, "inner"));
  expect([await ask(), await ask()]).toEqual([1, 2]);

  const memo = new GitMemo(INDEX);
  await memo.get(made.main, "", async () => undefined);
  expect(await memo.get(made.main, "", async () => "answer")).toBe("answer");
});
