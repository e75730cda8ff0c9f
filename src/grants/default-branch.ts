// A grant covers a push to the default branch only if it names that branch.
import type { Action } from "../action/action.ts";
import type { Command } from "../effects/effects.ts";
import { isRemoteName, type Push } from "../programs/git/pushes.ts";

const EVERY_BRANCH = ["--all", "--branches", "--mirror"];

/** Whether the call itself says to push, and may reach a default branch that its text does not name. */
export function pushesToUnnamedDefault({ commands, pushes, sources }: Action): boolean {
  if (pushes.length === 0) return false;
  const byGit = new Set(commands.filter(isWrittenGit).map(({ part }) => part));
  return pushes.some((push) => byGit.has(push.part) && !isToNamedOrTopic(push, sources.join(" ")));
}

/** What a script pushes is that script's work, which a grant for it covers. */
export function isWrittenGit({ role, argv }: Command): boolean {
  return role === "direct" && /^git(-|$)/.test(argv[0] ?? "");
}

function isToNamedOrTopic({ branches, defaultBranches }: Push, text: string): boolean {
  const words = text.split(/[\s;&|()"']+/);
  if (branches === undefined) return EVERY_BRANCH.some((option) => words.includes(option));
  const named = words.map((word) => word.replace(/^.*:|^\+/, "").replace(/^(refs\/)?heads\//, ""));
  return defaultBranches.every((branch) => named.includes(branch));
}

/** Nothing says which branch is the default at an address that is no remote, so the words must name the address. */
export function staysWithin(leadingWords: string, push: Push): boolean {
  const isByName = isRemoteName(push.remote);
  const words = leadingWords.split(" ");
  // A tag often starts a release.
  if (push.updatesOthers && !words.includes("--tags")) return false;
  return isToNamedOrTopic(push, leadingWords) && (isByName || words.includes(push.remote));
}
