import { afterAll, expect, test } from "bun:test";
import { scratch } from "../../support/gate.ts";
import { ScriptedJudge } from "../../support/judge.ts";

const judge = new ScriptedJudge();
afterAll(() => judge.client.actor.stop());

const TOKEN = `ghp_${"Z9".repeat(18)}`;
const project = scratch({ tracked: { "a.ts": "" }, config: { denyPaths: ["~/work/project/vault"] } });
const git = (...args) =>
  Bun.spawnSync(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd: project.cwd,
    env: { PATH: process.env.PATH, HOME: project.home },
  });
git("remote", "add", "origin", "https://me:hunter22@git.example.com/shop.git");
git("update-ref", "refs/remotes/origin/main", "HEAD");
git("worktree", "add", "-b", "side", "../side");
git("init", "../stranger");
git("switch", "-c", "topic");
project.write({ "vault/plan.md": "x", "b.ts": "x" });
git("add", ".");
git("commit", "-m", `Add b with ${TOKEN}`);

async function factsOf(command) {
  const { action } = await project.check(command);
  const settings = project.configuration.settings(project.cwd);
  const { record } = await judge.judge({
    call: action.call,
    action,
    settings: { protectedPaths: settings.protectedPaths },
  });
  return record.transcript
    .split("\n")
    .flatMap((line) => (line.startsWith("ON DISK: ") ? JSON.parse(line.slice(9)) : []));
}

test("a push comes with its branch, destination and commits, without secrets or protected paths", async () => {
  const facts = await factsOf("git push origin HEAD:main");
  expect(facts).toMatchObject([
    { branch: "topic", uncommitted: [], remotes: ["origin https://git.example.com/shop.git"] },
    {
      branches: ["main"],
      defaultBranchAmongThem: true,
      unpushedCommitsOfHead: ["Add b with <redacted:gh>"],
      theirFiles: ["b.ts", "<protected-path>"],
    },
  ]);
  expect(JSON.stringify(facts)).not.toMatch(/hunter22|Z9|vault/);
  expect((await factsOf("git push -u origin topic"))[1]).toMatchObject({
    defaultBranchAmongThem: false,
    unpushedCommitsOfHead: [expect.stringContaining("Add b")],
  });
});

test("another checkout is told from another repository, and a call without git gets no facts", async () => {
  expect(await factsOf("cp ../side/a.ts ../stranger/a.ts")).toMatchObject([
    { branch: "side", isSameRepositoryAsWorkingDirectory: true },
    { isSameRepositoryAsWorkingDirectory: false },
  ]);
  expect(await factsOf("make deploy")).toEqual([]);
});

test("the judge is told whether a reset has anything to lose", async () => {
  const loses = { gitWouldDiscard: "no uncommitted work" };
  expect(await factsOf("git reset --hard origin/main")).toContainEqual(loses);
  project.write({ "a.ts": "changed" });
  const facts = await factsOf("git reset --hard origin/main");
  expect(facts).toMatchObject([{ uncommitted: [" M a.ts"] }]);
});
