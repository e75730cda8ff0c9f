// What a commit would add to a repository. Paths are absolute, and undefined means that git cannot say.

import { resolve } from "node:path";
import { runGit } from "../../shared/git.ts";
import { mapInTurns } from "./turns.ts";

/** Which files `git add` or `git commit` takes from the working tree. */
export interface Staging {
  /** Undefined when it takes none, and empty when it takes all. */
  readonly pathspecs?: readonly string[];
  readonly takesUntracked?: boolean;
  /** It is a commit: of what is staged too, or of its own files alone. */
  readonly commits?: "staged" | "own";
}

/** The lines that each staged file gains. */
export async function stagedText(root: string): Promise<Map<string, string> | undefined> {
  const plain = [
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--no-prefix",
    "--no-renames",
    "--no-relative",
  ];
  const patch = await git(root, [
    "-c",
    "core.quotePath=false",
    "diff",
    "--cached",
    "-U0",
    "--diff-filter=d",
    ...plain,
  ]);
  if (patch === undefined) return undefined;
  const files = patch.split(/(?:^|\n)diff --git /).slice(1);
  return new Map(
    await mapInTurns(files, (file) => {
      const [header = "", ...lines] = file.split("\n");
      // The header gives the name twice.
      const name = header.slice(0, header.length / 2).replace(/^"|"$/g, "");
      const added = lines.flatMap((line) => (line.startsWith("+") ? line.slice(1) : []));
      return [resolve(root, name), added.join("\n")] as const;
    }),
  );
}

export async function filesTaken(
  root: string,
  cwd: string,
  { pathspecs, takesUntracked }: Staging,
): Promise<string[] | undefined> {
  if (!pathspecs) return [];
  const untracked = takesUntracked ? ["--others", "--exclude-standard"] : [];
  const scope = pathspecs.length > 0 ? pathspecs : [":/"];
  const names = await git(cwd, ["ls-files", "-z", "--full-name", "--modified", ...untracked, "--", ...scope]);
  return names?.split("\0").flatMap((name) => (name === "" ? [] : resolve(root, name)));
}

/** Those of the values that the last commit holds, in a file that `counts`. None when git cannot say. */
export async function committedAmong(
  cwd: string,
  values: readonly string[],
  counts: (path: string) => boolean = () => true,
): Promise<Set<string>> {
  const search = "grep --no-color --no-line-number --no-column -IFoz -f - HEAD --".split(" ");
  const output = values.length > 0 ? await git(cwd, search, values.join("\n")) : undefined;
  const hits = [...(output ?? "").matchAll(/^HEAD:([^\0]*)\0(.*)/gm)];
  return new Set(hits.flatMap(([, path, value = ""]) => (counts(`/${path}`) ? value : [])));
}

async function git(cwd: string, args: readonly string[], input?: string): Promise<string | undefined> {
  return (await runGit(args, { cwd, input }))?.toString();
}
