import { expect, test } from "bun:test";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tipsOf } from "../../shared/new-code/commits.ts";
import { tipsAt } from "../../shared/new-code/tips.ts";
import { CLOCK_GRAIN_MS } from "../../shared/stamp.ts";

const settle = () => Bun.sleep(CLOCK_GRAIN_MS + 50);

const CHANGES = {
  "a commit": (git) => git("commit", "--allow-empty", "-mNext"),
  "a detached head": (git, commit) => git("checkout", "--detach", commit),
  "a branch in a directory": (git, commit) => git("branch", "topic/new", commit),
  "a packed branch that is deleted": (git) => git("branch", "-D", "packed"),
  "a reference that is written in place": (_git, commit, root) =>
    writeFileSync(join(root, ".git/refs/heads/topic/old"), `${commit}\n`),
  "a branch that follows a remote": (git) => git("branch", "--set-upstream-to=fork/main"),
};

test.concurrent.each(Object.entries(CHANGES))("remembered tips give way to %s", async (_name, change) => {
  const root = mkdtempSync(join(tmpdir(), "verdict-tips-"));
  using _ = { [Symbol.dispose]: () => rmSync(root, { recursive: true }) };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: process.env.PATH, HOME: root };
  const git = async (...args) => (await Bun.$`git ${identity} ${args}`.cwd(root).env(env).text()).trim();
  await git("init", "--initial-branch=main");
  await git("commit", "--allow-empty", "-mStart");
  await git("remote", "add", "fork", "https://example.com/fork.git");
  await git("update-ref", "refs/remotes/fork/main", "HEAD");
  await git("branch", "packed", await git("commit-tree", "-mPacked", "HEAD^{tree}"));
  await git("pack-refs", "--all");
  await git("branch", "topic/old");
  const commit = await git("commit-tree", "-mOther", "HEAD^{tree}");
  await settle();
  const before = await tipsAt(root, Date.now());
  expect(await tipsAt(root, Date.now())).toBe(before);

  await change(git, commit, root);
  await settle();
  const after = await tipsAt(root, Date.now());
  expect(after).not.toEqual(before);
  expect(after).toEqual(await tipsOf(root));
});
