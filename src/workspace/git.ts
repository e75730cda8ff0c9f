// The questions that only git itself can answer.

import { gitFields } from "../../shared/git.ts";
import { mapInTurns } from "./turns.ts";

export interface GitEntry {
  /** Absolute. */
  readonly path: string;
  /** `changed` covers whatever git could not be trusted to restore: edits, submodules, entries it skips. */
  readonly state: "unchanged" | "changed" | "untracked";
}

/** Every file at or under the paths, ignored ones too. Undefined when git cannot say. */
export async function listEntries(root: string, paths: readonly string[]): Promise<GitEntry[] | undefined> {
  const listing = ["ls-files", "-zv", "--stage", "--cached", "--modified", "--others", "--directory"];
  const lines = await gitFields(["--literal-pathspecs", ...listing, "--", ...new Set(paths)], { cwd: root });
  if (!lines) return undefined;
  return mapInTurns(lines, (line): GitEntry => {
    if (line.startsWith("? "))
      return { path: `${root}/${line.slice(2).replace(/\/$/, "")}`, state: "untracked" };
    const state = /^H 1[02]0/.test(line) ? "unchanged" : "changed";
    return { path: `${root}/${line.slice(line.indexOf("\t") + 1)}`, state };
  });
}

/** The untracked files at or under the paths that git does not ignore. Undefined when git cannot say. */
export async function listUntracked(root: string, paths: readonly string[]): Promise<string[] | undefined> {
  const listing = ["--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard"];
  const names = await gitFields([...listing, "--", ...new Set(paths)], { cwd: root });
  return names && mapInTurns(names, (name) => `${root}/${name.replace(/\/$/, "")}`);
}

/** Those of the paths that git ignores. None when git cannot say. */
export async function listIgnored(root: string, paths: readonly string[]): Promise<string[]> {
  return (await gitFields(["check-ignore", "-z", "--stdin"], { cwd: root, input: paths.join("\0") })) ?? [];
}
