import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { sampleVerdicts, verdicts } from "../support/tables.ts";

sampleVerdicts("removing a file in case it is there", {
  contained: `
    rm -f app.db
    rm -f src/a.db && rm -f src/b.db && ls`,
  judge: `
    rm -f notes.txt
    rm -f app.db notes.txt
    rm app.db
    rm -rf data
    rm -f missing/app.db
    rm -f ../app.db
    mv notes.txt app.db; rm -f app.db
    git stash pop && rm -f app.db
    npm test && rm -f app.db
    rm -f app.db & git stash pop
    for n in 1 2; do rm -f app.db; git stash pop; done`,
});

sampleVerdicts("restoring a file by name", {
  contained: `
    git restore src/app.ts
    git checkout -- src/app.ts README.md`,
  judge: `
    git restore src/edited.ts
    git checkout -- src/app.ts src/edited.ts
    git checkout HEAD -- src/app.ts
    git restore --staged --worktree src/app.ts
    git checkout -f README.md
    git stash pop && git restore src/app.ts
    echo more >> src/app.ts; git restore src/app.ts`,
});

test("changes that the agent has read are still lost by a restore", async () => {
  const { check, verdictOf, workspace } = scratch({
    tracked: { "a.ts": "old\n" },
    files: { "a.ts": "mine\n" },
  });
  workspace.ledger.begin("read", (await check("cat a.ts")).action);
  workspace.ledger.end("read", "mine\n");
  expect(await verdictOf("git restore a.ts")).toBe("judge");
});

sampleVerdicts("a background job's log", {
  contained: "npx vite > /tmp/verdict-dev.log 2>&1 &",
  judge: `
    npx vite > run.sh &
    cp notes.txt copy.log &
    npx vite > ~/dev.log &`,
});

verdicts(
  "a script that a later step may come before",
  {
    contained: "sh clean.sh; mv notes.txt app.db",
    judge: `
      sh clean.sh & mv notes.txt app.db
      while true; do sh clean.sh; mv notes.txt app.db; done
      while true; do sh -c 'git restore a.txt'; cat notes.txt >> a.txt; done
      sh function.sh`,
  },
  {
    tracked: {
      "a.txt": "a\n",
      "clean.sh": "rm -f app.db\n",
      "function.sh": "clean() { rm -f app.db; }\nclean & mv notes.txt app.db\n",
    },
    files: { "notes.txt": "Not in git.\n" },
  },
);
