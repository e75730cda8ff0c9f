// Whether a call runs the project's code, and what git brings into the tree before it does.
import type { Question } from "../../shared/new-code/protocol.ts";
import type { Action } from "../action/action.ts";
import { gitWords, isGit } from "../effects/effects.ts";
import { realPath } from "../workspace/real-path.ts";
import { collectInTurns } from "../workspace/turns.ts";

const COMMIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "post-rewrite"];
const MERGE_HOOKS = [...COMMIT_HOOKS, "pre-merge-commit", "post-merge", "pre-rebase", "post-checkout"];
const HOOKS = new Map<string, readonly string[]>([
  ...["commit", "cherry-pick", "revert"].map((verb) => [verb, COMMIT_HOOKS] as const),
  ...["merge", "pull", "rebase"].map((verb) => [verb, MERGE_HOOKS] as const),
  ...["checkout", "switch", "worktree"].map((verb) => [verb, ["post-checkout"]] as const),
  ["am", ["applypatch-msg", "pre-applypatch", "post-applypatch"]],
  ["push", ["pre-push"]],
]);
const BRINGS_FILES =
  /^(checkout|switch|restore|reset|merge|pull|rebase|cherry-pick|revert|bisect|worktree|stash)$/;
const MOST_REVISIONS = 20;

export function runsCode({ call, activities, commands }: Action): Question["runs"] {
  if (activities.has("executes-code") || call.tool === "eval" || call.tool === "debug") return true;
  const verbs = new Set(commands.filter(isGit).map((command) => gitWords(command)[0] ?? ""));
  const hooks = [...verbs].flatMap((verb) => HOOKS.get(verb) ?? []);
  return hooks.length > 0 && { hooks: [...new Set(hooks)] };
}

export async function loadedBy({ commands, targets }: Action): Promise<string[]> {
  const workedIn = await collectInTurns(commands, ({ cwd, activities }) =>
    cwd.startsWith("/") && activities.includes("executes-code") ? cwd : undefined,
  );
  const named = await collectInTurns(targets, ({ effect, real }) => (effect.isLoaded ? real : undefined));
  return [...(await collectInTurns([...workedIn], realPath)), ...named];
}

/** A word that names no commit does no harm here. */
export function revisionsIn(actions: readonly Action[]): string[] {
  const revisions = actions
    .flatMap(({ commands }) => commands.filter(isGit).map(gitWords))
    .flatMap(([verb = "", ...words]) => {
      if (!BRINGS_FILES.test(verb)) return [];
      const named = words.map((word) => word.replace(/^-$/, "@{-1}").replace(/^--source=|^.*\.\./, ""));
      const commits = named.filter((word) => /^[^-:][^:]*$/.test(word));
      if (verb !== "stash") return verb === "revert" ? commits.map((commit) => `${commit}^`) : commits;
      const stash = (named.find((word) => /^(stash@|\d)/.test(word)) ?? "0").replace(/^\d+$/, "stash@{$&}");
      // Its third parent holds the untracked files.
      return /^(pop|apply|branch)$/.test(words[0] ?? "") ? [stash, `${stash}^3`] : [];
    });
  return [...new Set(revisions)].slice(-MOST_REVISIONS);
}
