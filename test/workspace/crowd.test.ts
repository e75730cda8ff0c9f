import { afterEach, expect, test } from "bun:test";
import { chmodSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { runGit } from "../../shared/git.ts";
import { withPatience } from "../../shared/patience.ts";
import { makeWay, mapInTurns, nextTurn, timeLimit } from "../../src/workspace/turns.ts";
import { scratch } from "../support/gate.ts";

const { PATH } = process.env;
const GIT = Bun.which("git");
const AT_ONCE = Math.min(8, Math.max(2, availableParallelism()));
const crowd = Array.from({ length: 32 }, (_, index) => index);

afterEach(() => {
  process.env.PATH = PATH;
});

/** Puts a script in front of git, and gives a count of its starts. */
function wrapGit({ home, write }, script) {
  write({ "~/bin/git": `#!/bin/sh\necho >> '${home}/starts'\n${script}\n`, "~/starts": "" });
  chmodSync(`${home}/bin/git`, 0o755);
  process.env.PATH = `${home}/bin:${PATH}`;
  return () => readFileSync(`${home}/starts`).length;
}

test("a crowd gets the verdicts of one agent from a git that fails under load", async () => {
  const project = scratch({
    tracked: Object.fromEntries([[".gitignore", "dist\n"], ...crowd.map((n) => [`src/${n}.ts`, "x\n"])]),
    files: { ...Object.fromEntries(crowd.map((n) => [`dist/${n}/a.js`, "x\n"])), "src/3.ts": "edited\n" },
  });
  const running = `${project.home}/running`;
  wrapGit(
    project,
    `mkdir -p '${running}'/$$; sleep 0.05
    [ $(ls '${running}' | wc -l) -le ${AT_ONCE} ] && '${GIT}' "$@"
    status=$?; rmdir '${running}'/$$; exit $status`,
  );
  const verdicts = await Promise.all(
    [
      ...crowd.map((n) => `rm src/${n}.ts`),
      ...crowd.map((n) => `rm -rf dist/${n}`),
      ...["git clean -fd", "git commit -am Edit"],
    ].map((command) => project.verdictOf(command)),
  );
  expect(verdicts).toEqual(verdicts.map((_, index) => (index === 3 ? "judge" : "contained")));
});

test("the time in the queue is not taken from a question's own", async () => {
  const project = scratch();
  wrapGit(project, "sleep 0.25; echo done");
  const questions = Array.from({ length: AT_ONCE * 10 }, (_, index) => [`${index}`]);
  const answers = await Promise.all(
    questions.map((args) => runGit(args, { cwd: project.cwd, timeoutMs: 2000 })),
  );
  expect(answers.map(String)).toEqual(questions.map(() => "done\n"));
});

test("equal questions share a git, but not one that has started", async () => {
  const { cwd, ...project } = scratch();
  const starts = wrapGit(project, "sleep 0.2; echo $$");
  const early = Promise.all(crowd.map(() => runGit(["status"], { cwd })));
  while (starts() === 0) await Bun.sleep(5);
  const late = await runGit(["status"], { cwd });
  expect(new Set([...(await early), late].map(String)).size).toBe(2);
  expect(starts()).toBe(2);
});

test("behind a hung git a call gives up within its deadline, and its question is never put", async () => {
  const { cwd, ...project } = scratch();
  const starts = wrapGit(project, "sleep 600");
  const hung = Promise.all(crowd.slice(0, AT_ONCE).map((n) => runGit([`${n}`], { cwd, timeoutMs: 2000 })));
  const behind = withPatience(Date.now() + 100, () => runGit(["status"], { cwd }));
  expect(await Promise.race([behind, hung])).toBeUndefined();
  expect((await hung).filter(Boolean)).toEqual([]);
  await Bun.sleep(100);
  expect(starts()).toBe(AT_ONCE);
});

test("long work lets the event loop run, and keeps its order", async () => {
  let rounds = 0;
  const timer = setInterval(() => rounds++, 1);
  const seen = await mapInTurns(crowd.slice(0, 6), (n) => Bun.sleepSync(6) ?? [n, rounds]);
  clearInterval(timer);
  expect(seen.map(([n]) => n)).toEqual(crowd.slice(0, 6));
  expect(new Set(seen.map(([, round]) => round)).size).toBeGreaterThan(3);
});

test("a time limit counts the caller's own work, and not that of the crowd", async () => {
  const work = async (steps) => {
    await nextTurn();
    const isOver = timeLimit(400);
    for (let step = 0; step < steps && !isOver(); step++) {
      Bun.sleepSync(5);
      await makeWay();
    }
    return isOver();
  };
  expect(await Promise.all(crowd.map(() => work(4)))).not.toContain(true);
  expect(await work(100)).toBe(true);
});

test("the installs of one call share their questions to git", async () => {
  const manifests = { "package.json": "{}", "package-lock.json": "{}" };
  const project = scratch({
    tracked: { ...manifests, "web/package.json": "{}", "web/package-lock.json": "{}" },
  });
  const starts = wrapGit(project, `exec '${GIT}' "$@"`);
  expect(await project.verdictOf("npm ci")).toBe("contained");
  const forOne = starts();
  expect(await project.verdictOf("npm ci && cd web && npm ci")).toBe("contained");
  // Only the question about the working tree is asked again.
  expect(starts() - forOne).toBe(1);

  project.write({ "package.json": "{ }" });
  Bun.spawnSync([GIT, "add", "."], { cwd: project.cwd });
  expect(await project.verdictOf("npm ci")).toBe("judge");
});
