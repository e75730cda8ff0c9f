// The questions that only git itself can answer.
import { gitFields } from "../../shared/git.ts";

const TIMEOUT_MS = 2000;

export interface GitEntry {
  /** Absolute. */
  readonly path: string;
  /** `changed` covers whatever git could not be trusted to restore: edits, submodules, entries it skips. */
  readonly state: "unchanged" | "changed" | "untracked";
}

/** Every file at or under the paths, ignored ones too. Undefined when git cannot say. */
export async function listEntries(root: string, paths: readonly string[]): Promise<GitEntry[] | undefined> {
  const listing = ["ls-files", "-zv", "--stage", "--cached", "--modified", "--others", "--directory"];
  const lines = await git(root, ["--literal-pathspecs", ...listing, "--", ...paths]);
  return lines?.map((line) => {
    if (line.startsWith("? "))
      return { path: `${root}/${line.slice(2).replace(/\/$/, "")}`, state: "untracked" };
    const state = /^H 1[02]0/.test(line) ? "unchanged" : "changed";
    return { path: `${root}/${line.slice(line.indexOf("\t") + 1)}`, state };
  });
}

/** Those of the paths that git ignores. None when git cannot say. */
export async function listIgnored(root: string, paths: readonly string[]): Promise<string[]> {
  return (await git(root, ["check-ignore", "-z", "--stdin"], paths.join("\0"))) ?? [];
}

function git(root: string, args: readonly string[], input?: string): Promise<string[] | undefined> {
  return gitFields(args, { cwd: root, timeoutMs: TIMEOUT_MS, input });
}
