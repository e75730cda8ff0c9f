// The questions that only git itself can answer.

const TIMEOUT_MS = 2000;
const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;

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

async function git(root: string, args: readonly string[], input = ""): Promise<string[] | undefined> {
  try {
    // A repository's own fsmonitor setting names a program, which a question must not start.
    const child = Bun.spawn(["git", "-c", "core.fsmonitor=false", "--no-optional-locks", ...args], {
      cwd: root,
      env: { PATH: process.env.PATH, HOME: process.env.HOME },
      stdin: new Blob([input]),
      stderr: "ignore",
      timeout: TIMEOUT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
    });
    const [output, status] = await Promise.all([child.stdout.text(), child.exited]);
    return status === 0 ? output.split("\0").filter(Boolean) : undefined;
  } catch {
    return undefined;
  }
}
