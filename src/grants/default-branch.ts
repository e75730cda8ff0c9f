// A grant covers a push to the default branch only if it names that branch.
import type { Push } from "../programs/git/pushes.ts";

const EVERY_BRANCH = ["--all", "--branches", "--mirror"];

export function isToNamedOrTopic({ branches, defaultBranches }: Push, text: string): boolean {
  const words = text.split(/[\s;&|()"']+/);
  if (branches === undefined) return EVERY_BRANCH.some((option) => words.includes(option));
  const named = words.map((word) => word.replace(/^.*:|^\+/, "").replace(/^(refs\/)?heads\//, ""));
  return defaultBranches.every((branch) => named.includes(branch));
}

/** Nothing says which branch is the default at an address that is no remote, so the words must name the address. */
export function staysWithin(leadingWords: string, push: Push): boolean {
  const isByName = /^\w[\w.-]*$/.test(push.remote);
  return isToNamedOrTopic(push, leadingWords) && (isByName || leadingWords.split(" ").includes(push.remote));
}
