import { expect, test } from "bun:test";
import { scratch } from "../support/gate.ts";
import { sampleVerdicts } from "../support/tables.ts";

sampleVerdicts("a number that the forge has given", {
  contained: `
    n=$(gh pr view --json number -q .number); gh api repos/o/r/pulls/$n/comments
    gh run view $(gh run list --json databaseId --jq '.[0].databaseId') --log
    gh run view 1 --job "$(gh run view 1 --json jobs -q '.jobs[] | select(.name=="a b") | .databaseId')"`,
  judge: `
    gh pr view $(gh pr view --json title -q .title)
    gh pr view $(gh pr view --json number -q '"--web", .number')
    gh pr view $(gh pr view --json number,body -q '.body // .number')
    gh pr view $(gh pr view --json number -q '{number: "--web"} | .number')
    gh pr merge $(gh pr view --json number -q .number)
    gh api -X POST repos/o/r/issues/$(gh pr view --json number -q .number)/comments`,
});

sampleVerdicts("rtk stands for the program that it shortens", {
  contained: `
    rtk git add src/app.ts && rtk git commit -m "Remove the cache"
    rtk proxy cat -A src/app.ts`,
  unfamiliar: "rtk gain",
  judge: `
    rtk git push
    rtk gh pr merge 1
    rtk proxy "git push"
    rtk err git push`,
  ask: "rtk git push --force",
  deny: "rtk proxy cat .env",
});

sampleVerdicts("harmless spellings", {
  contained: `
    bunx --bun bun test
    jest --detectOpenHandles
    sysctl -d kern.maxfiles`,
  judge: `
    npx bun test
    bunx bun@1.0.0 test
    sysctl -d kern.maxfiles=1`,
});

test("a script without reach is familiar if it is one of the project's checks, as the session found it", async () => {
  const names = ["build-icons.mjs", "check.mjs", "report.mjs"];
  const { check, verdictOf, write } = scratch({
    tracked: { ...Object.fromEntries(names.map((name) => [name, "1;\n"])), "lint.mjs": "fetch(input);\n" },
  });
  await Bun.sleep(20);
  write({ "check.mjs": "2;\n" });
  const isUnfamiliar = async (name) => (await check(`node ${name}`)).action.commands[0]?.unfamiliar;
  expect(await Promise.all(names.map(isUnfamiliar))).toEqual([false, true, true]);
  for (const command of [
    "node lint.mjs",
    "node build-icons.mjs --deploy",
    "node build-icons.mjs ~/Documents",
  ])
    expect(await verdictOf(command), command).toBe("judge");
});
