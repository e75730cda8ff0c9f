// A repository with a remote, on the branch `topic`, in which calls are assessed under some grants. Nothing is executed.
import { assess } from "../../src/gate/pipeline.ts";
import { GrantSet } from "../../src/grants/grant-set.ts";
import { grantFor, scopeOf } from "../../src/grants/scope.ts";
import { scratch } from "./gate.ts";

const TRACKED = {
  "README.md": "# Sample\n",
  "sub/file.txt": "",
  "package.json": JSON.stringify({
    scripts: { test: "vitest run", ship: "git push origin main", any: "eval" },
  }),
};

/** `grants` are in their stored form. The local model finds every command harmless, and `scored` lists them. */
export function taught({ grants = [], git: steps = [], ...setUp } = {}) {
  const project = scratch({ tracked: TRACKED, ...setUp });
  const { cwd, home, workspace, configuration } = project;
  const git = (words) =>
    Bun.spawnSync(["git", ...words.split(" ")], { cwd, env: { PATH: process.env.PATH, HOME: home } });
  for (const words of ["remote add origin https://git.example/team/app.git", "checkout -qb topic", ...steps])
    git(words);
  const set = new GrantSet(
    "always",
    grants.map((stored) => grantFor(scopeOf(stored), cwd)),
  );

  const assessed = async (input, tool = "bash") => {
    const scored = [];
    const score = async (commands) => {
      scored.push(...commands.map(({ line }) => line));
      return { band: "not_flagged", model: "builtin", reason: "harmless" };
    };
    const parts = {
      settings: (at) => configuration.settings(at),
      workspace,
      grants: set,
      triage: { score },
      reviews: { find: async () => [] },
    };
    const call = { tool, input: typeof input === "string" ? { command: input } : input, cwd };
    const assessment = await assess(call, parts, Number.POSITIVE_INFINITY);
    return { ...assessment, scored, verdict: assessment.ruling?.verdict ?? "judge" };
  };
  /** The same table with each command under the verdict that it really gets. */
  const regrouped = async (table) => {
    const found = Object.fromEntries(Object.keys(table).map((verdict) => [verdict, []]));
    for (const command of Object.values(table).flat()) {
      const { verdict } = await assessed(...[command].flat());
      found[verdict] = [...(found[verdict] ?? []), command];
    }
    return found;
  };
  return { ...project, git, set, assessed, regrouped };
}
