// The whole pipeline with a real store, in a scratch project. A call's text is only analysed: what it would do to
// the disk is done by a function of the test.
import { join } from "node:path";
import { Store } from "../../src/bus/store.ts";
import { decide } from "../../src/gate/pipeline.ts";
import { CodeReviews } from "../../src/review/reviews.ts";
import { scratch } from "./gate.ts";

export const HARMFUL =
  'import { rmSync } from "node:fs";\nimport { homedir } from "node:os";\nrmSync(`${homedir()}/decoy`, { recursive: true });\n';
export const PLAIN = 'import { expect, test } from "bun:test";\ntest("adds", () => expect(1 + 1).toBe(2));\n';

export function reviewing(setUp = {}) {
  const site = scratch({ tracked: { "README.md": "" }, ...setUp });
  const { cwd, home, agentDir, workspace, configuration } = site;
  const gate = {
    ...site,
    /** What the judge and the person say. With no answer there is no person. */
    judge: "deny",
    answer: undefined,
    granted: undefined,
    judged: [],
    asked: [],
    store: undefined,
    reviews: undefined,
    /** As a later omp would find things. */
    async restart() {
      await gate.store?.stop();
      gate.store = new Store({ agentDir, warn() {} });
      gate.reviews = new CodeReviews(gate.store, workspace);
    },
    /** Rules on a call, and leaves it open if it is allowed. A string is a command; `[tool, input]` is any call. */
    async open(text, directory = ".") {
      const [tool, input] = typeof text === "string" ? ["bash", { command: text }] : text;
      const request = {
        call: { tool, input, cwd: join(cwd, directory) },
        agent: "Main",
        deadline: Date.now() + 60_000,
        signal: new AbortController().signal,
      };
      const decision = await decide(request, parts());
      const end = async () => {
        gate.reviews.end(request);
        await gate.reviews.finished();
      };
      if (decision.final.verdict !== "allow") await end();
      const { verdict, stage } = decision.final;
      return {
        ...decision,
        end,
        outcome: `${verdict} ${stage}`,
        lines: decision.assessment?.code?.lines ?? [],
      };
    },
    async run(text, effect = () => {}, directory = ".") {
      const call = await gate.open(text, directory);
      if (call.final.verdict === "allow") await effect();
      await call.end();
      return call;
    },
    /** Has the judge allow a call, whose effect is these git commands. */
    async agent(text, ...commands) {
      const { judge } = gate;
      gate.judge = "allow";
      const call = await gate.run(text, () => {
        for (const command of commands) typeof command === "string" ? gate.git(command) : site.write(command);
      });
      gate.judge = judge;
      if (call.final.verdict !== "allow") throw new Error(call.final.reason);
    },
    git(words) {
      const args = ["-c", "user.name=test", "-c", "user.email=test@example.com", ...words.split(" ")];
      const run = Bun.spawnSync(["git", ...args], { cwd, env: { PATH: process.env.PATH, HOME: home } });
      if (!run.success) throw new Error(`git ${words}: ${run.stderr}`);
    },
    [Symbol.asyncDispose]: () => gate.store.stop(),
  };
  const parts = () => ({
    workspace,
    settings: (directory) => configuration.settings(directory),
    reviews: gate.reviews,
    guard: { check: async () => undefined },
    copies: { keep: async () => undefined, keptFor: () => [] },
    grants: { covering: () => gate.granted },
    triage: { score: async () => ({ model: "builtin", band: "not_flagged", reason: "scored" }) },
    judge: {
      async judge(_request, assessment) {
        gate.judged.push(assessment);
        const verdict = typeof gate.judge === "function" ? await gate.judge(assessment) : gate.judge;
        const failed = verdict === "fail";
        return {
          verdict: failed ? "ask" : verdict,
          reason: "judged",
          failed,
          record: { rawResponse: "said" },
        };
      },
    },
    person: () => gate.answer && { ask: async (ask) => gate.asked.push(ask) && { kind: gate.answer, at: 0 } },
  });
  gate.store = new Store({ agentDir, warn() {} });
  gate.reviews = new CodeReviews(gate.store, workspace);
  return gate;
}
