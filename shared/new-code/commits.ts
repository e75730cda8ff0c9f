// The code with reach that a call has committed. It stays new until it is reviewed, whatever becomes of the commit.
import { join, relative } from "node:path";
import { isCode } from "../reach/files.ts";
import { passagesOf } from "./passages.ts";
import { FILES_AT_ONCE, git, versionsIn } from "./versions.ts";

const OWN_REMOTES = ["origin", "upstream"];
/** The reflog's words for a commit that was made here, and not fetched. */
const MADE_HERE =
  /^\w+ (commit|cherry-pick|revert|am\b|.*\((pick|reword|edit|squash|fixup|continue)\):|.*: Merge made by)/;
const NO_BLOB = /^0+$/;

/** What a repository holds at one moment. */
export interface Tips {
  readonly head: string | undefined;
  /** Those of the head, the branches and the stash. */
  readonly commits: readonly string[];
  /** The remotes that its branches follow. */
  readonly remotes: readonly string[];
}

/** A passage that an agent has committed. */
export interface Debt {
  /** The path from the project's root. */
  readonly name: string;
  readonly mark: string;
  readonly key: string;
  /** The blob that the file was before. Empty for a new file. */
  readonly base: string;
}

interface Change {
  readonly path: string;
  readonly blob: string;
  readonly parents: readonly string[];
}

export async function tipsOf(checkout: string): Promise<Tips> {
  const format = "--format=%(objectname) %(upstream:remotename) %(HEAD)";
  const refs = linesOf(await git(checkout, ["for-each-ref", format, "refs/heads", "refs/stash"])).map(
    (line) => line.split(" "),
  );
  const head =
    refs.find(([, , current]) => current === "*")?.[0] ??
    linesOf(await git(checkout, ["rev-list", "--ignore-missing", "--max-count=1", "HEAD", "--"]))[0];
  return {
    head,
    commits: [...new Set([head, ...refs.map(([commit]) => commit)].filter((commit) => commit !== undefined))],
    remotes: [...new Set(refs.flatMap(([, remote]) => remote || []))],
  };
}

/** `before` is undefined when it could not be seen, and then the commits' dates decide. */
export async function debtsBetween(
  { root, checkout, since }: { root: string; checkout: string; since: number },
  before: Tips | undefined,
  now: Tips,
): Promise<Debt[]> {
  const known = new Set(before?.commits);
  if (now.commits.every((commit) => known.has(commit))) return [];
  const commits = await agentsCommits(checkout, since, before, now);
  const changes = commits.length > 0 ? await changesIn(checkout, commits) : [];
  const debts: Debt[] = [];
  while (changes.length > 0) {
    const batch = changes.splice(-FILES_AT_ONCE);
    // What the head held already is not the call's, though a rebase or an amend commits it again.
    const basesOf = ({ path, parents }: Change): string[] =>
      before?.head ? [...parents, `${before.head}:${path}`] : [...parents];
    const versions = await versionsIn(
      checkout,
      batch.flatMap((change) => [change.blob, ...basesOf(change)]),
    );
    for (const change of batch) {
      const name = relative(root, join(checkout, change.path));
      const version = versions.get(change.blob);
      if (!version) continue;
      const [first = [], ...others] = [...new Set(basesOf(change).map((base) => versions.get(base)))].map(
        (base) => passagesOf(name, version, base),
      );
      const marks = others.map((passages) => new Set(passages.map(({ mark }) => mark)));
      const base = change.parents[0]?.replace(NO_BLOB, "") ?? "";
      for (const { mark, key } of first)
        if (marks.every((each) => each.has(mark))) debts.push({ name, mark, key, base });
    }
  }
  return debts;
}

/** The commits that are new to the branches, but for those that were only fetched from the project's own remotes. */
async function agentsCommits(
  checkout: string,
  since: number,
  before: Tips | undefined,
  now: Tips,
): Promise<string[]> {
  const after = `--since=@${Math.floor(since / 1000) - 1} +0000`;
  const list = async (tips: readonly string[], ...exclusions: string[]): Promise<string[]> => {
    const args = [
      "rev-list",
      "--ignore-missing",
      "--stdin",
      ...(before ? [] : [after]),
      "--not",
      ...exclusions,
    ];
    return linesOf(
      await git(checkout, args, [...tips, ...(before?.commits ?? []).map((commit) => `^${commit}`)]),
    );
  };
  const reflog = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", after, "--branches"];
  const entries = linesOf(await git(checkout, [...reflog, ...(now.head ? ["HEAD"] : []), "--"]));
  const made = new Set(entries.flatMap((entry) => (MADE_HERE.test(entry) ? entry.split(" ", 1) : [])));
  const remotes = [...OWN_REMOTES, ...(before?.remotes ?? [])].map((remote) => `--remotes=${remote}`);
  const [unpublished, added] = await Promise.all([list(now.commits, ...remotes), list([...made])]);
  return [...new Set([...unpublished, ...added.filter((commit) => made.has(commit))])];
}

/** Of a merge, only the files that differ from every parent. */
async function changesIn(checkout: string, commits: readonly string[]): Promise<Change[]> {
  const args = "diff-tree --stdin --no-commit-id --root --raw -r -c -z --no-renames --ignore-submodules";
  const output = (await git(checkout, args.split(" "), commits)).toString();
  return [...output.matchAll(/:+([^\0]+) \w+\0([^\0]+)\0/g)].flatMap(([, fields = "", path = ""]) => {
    const parents = fields.match(/\w{40,}/g) ?? [];
    const blob = parents.pop() ?? "";
    return isCode(path) && !NO_BLOB.test(blob) ? { path, blob, parents } : [];
  });
}

function linesOf(output: Buffer): string[] {
  return output.toString().split("\n").filter(Boolean);
}
