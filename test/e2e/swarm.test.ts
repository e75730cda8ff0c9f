import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, spawn } from "../../scripts/harness/script.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

const AGENTS = Array.from({ length: 32 }, (_, index) => `agent${index}`);

/** Resolves for everyone once `size` have arrived. */
function barrier(size: number) {
  const { promise, resolve } = Promise.withResolvers<void>();
  let arrived = 0;
  return () => {
    if (++arrived === size) resolve();
    return promise;
  };
}

test("32 subagents are judged side by side", async () => {
  const [allStarted, allBeingJudged] = [barrier(AGENTS.length), barrier(AGENTS.length)];
  const turnOf = (name: string) => () => allStarted().then(() => [bash(`touch ${name}`)]);
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    // It answers none of them until it holds all 32 at once.
    judge: async (transcript) => {
      if (transcript.includes("touch agent")) await allBeingJudged();
      return "allow";
    },
    scripts: {
      main: [[spawn(...AGENTS)]],
      ...Object.fromEntries(AGENTS.map((name) => [name, [turnOf(name)]])),
    },
  });
  const run = await sandbox.print("main");

  expect(run.stderr).not.toContain("omp-verdict");
  expect(AGENTS.filter((name) => !sandbox.has(name))).toEqual([]);
  expect(sandbox.model.judged.filter(({ text }) => text.includes("touch agent"))).toHaveLength(AGENTS.length);
});
