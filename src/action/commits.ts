// The files through which a commit would add a secret, by their names or by what they gain.

import { holdsNoSecret } from "../../shared/secrets/contents.ts";
import { findSecretsInSteps } from "../../shared/secrets/find.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import { entryAt } from "../../shared/stat.ts";
import { stringsIn } from "../../shared/strings.ts";
import { isGit } from "../effects/effects.ts";
import { committedAmong, filesTaken, type Staging, stagedText } from "../workspace/git-additions.ts";
import type { AllowedCall, Touch } from "../workspace/ledger.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { entriesBeneath, holdsWorkingFiles } from "../workspace/tree.ts";
import { makeWay } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Action, Target } from "./action.ts";

/** Of one call, git is asked about so many commands. */
const MAX_STEPS = 16;
const MAX_FILES = 2000;
const MAX_BYTES = 32 * 1024 * 1024;
/** So much is searched at once, since some steps of the search go over all of it. It ends with a line if it can. */
const PIECE = /[\s\S]{1,131072}.{0,8192}/g;
/** Here a value that a person could have made up is taken to be one. */
const MADE_UP = /(^|[/._-])(tests?|specs?|e2e|fixtures?|testdata|mocks?|examples?|docs?)([/._-]|$)|\.mdx?$/i;

type Call = Pick<AllowedCall, "call" | "targets">;

/** A file of the commit, and where its content is now. */
interface Source {
  readonly path: string;
  readonly from: string;
}

/** A target for each such file. */
export async function secretsCommitted(action: Action, workspace: Workspace): Promise<Target[]> {
  const rootOf = ({ real }: Touch): string | undefined => workspace.repository(real)?.root;
  const commits = action.targets.filter(({ effect }) => effect.staging?.commits);
  const found: Target[] = [];
  // The last commit to a repository answers for those before it.
  for (const [root, commit] of new Map(commits.map((target) => [rootOf(target), target]))) {
    // Outside a repository a commit fails, unless one is made first.
    if (
      !root &&
      ![...workspace.ledger.pendingCalls(), action]
        .flatMap(({ commands }) => commands)
        .some((command) => isGit(command) && command.argv.includes("init"))
    )
      continue;
    const own = { call: action.call, targets: action.targets.slice(0, action.targets.indexOf(commit) + 1) };
    const calls = [...workspace.ledger.pendingCalls(), own];
    const steps = calls.flatMap(({ targets }) =>
      targets.filter((step) => step.effect.staging && rootOf(step) === root),
    );
    const texts = root && steps.length <= MAX_STEPS ? await textsAdded(root, steps, calls) : undefined;
    const paths = root && texts ? await holdingSecrets(root, texts) : undefined;
    if (!paths) found.push({ ...commit, committing: "unknown" });
    for (const path of paths ?? [])
      found.push({
        ...commit,
        effect: { access: "name", path },
        spelled: path,
        real: path,
        committing: "secret",
      });
  }
  return found;
}

async function textsAdded(
  root: string,
  steps: readonly Touch[],
  calls: readonly Call[],
): Promise<Map<string, string> | undefined> {
  const takesStaged = steps.some(({ effect }) => effect.staging?.commits === "staged");
  const [texts, ...lists] = await Promise.all([
    takesStaged ? stagedText(root) : new Map<string, string>(),
    ...joined(steps).map(([cwd, staging]) => filesTaken(root, cwd, staging)),
  ]);
  const paths = new Set(lists.flatMap((list) => list ?? []));
  const takesFiles = steps.some(({ effect }) => effect.staging?.pathspecs);
  const sources = [...paths].map((path): Source => ({ path, from: path }));
  if (takesFiles) sources.push(...broughtInto(root, calls).take(MAX_FILES + 1));
  if (!texts || lists.includes(undefined) || sources.length > MAX_FILES) return undefined;

  let bytes = 0;
  for (const path of paths) texts.delete(path);
  for (const { path, from } of sources) {
    const entry = entryAt(from);
    if (!entry?.isFile()) continue;
    const file = Bun.file(from);
    const isBinary = (
      await file
        .slice(0, 8000)
        .bytes()
        .catch(() => undefined)
    )?.includes(0);
    bytes += isBinary ? 0 : entry.size;
    if (isBinary === undefined || bytes > MAX_BYTES) return undefined;
    texts.set(path, (texts.get(path) ?? "") + (isBinary ? "" : await file.text()));
  }
  // What has yet to be written is only to be seen in the call that writes it.
  for (const { call, targets } of takesFiles ? calls : []) {
    const writes = targets.filter(({ access, real }) => access === "write" && isWithin(real, root));
    if (writes.length > MAX_STEPS * 4) return undefined;
    for (const { real, effect } of writes)
      texts.set(real, `${texts.get(real) ?? ""}\n${effect.content ?? stringsIn(call.input).join("\n")}`);
  }
  return texts;
}

/** Steps that only differ in the files that they name make one question to git. An exclusion bears on its own step alone. */
function joined(steps: readonly Touch[]): [cwd: string, Staging][] {
  const groups = Map.groupBy(steps, ({ real, effect: { staging = {} } }, index) =>
    staging.pathspecs?.length && !staging.pathspecs.some((each) => each.startsWith(":"))
      ? `${!staging.takesUntracked} ${real}`
      : index,
  );
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { pathspecs, takesUntracked } = first.effect.staging ?? {};
    const more = others.flatMap(({ effect }) => effect.staging?.pathspecs ?? []);
    return [[first.real, { pathspecs: pathspecs && [...pathspecs, ...more], takesUntracked }]];
  });
}

/** The files that these calls copy or move into the repository, or within it. */
function* broughtInto(root: string, calls: readonly Call[]): Generator<Source> {
  for (const { real, effect } of calls.flatMap(({ targets }) => targets)) {
    const [from, path] = effect.to === undefined ? [effect.copyOf, real] : [real, realPath(effect.to)];
    if (from === undefined || !isWithin(path, root)) continue;
    yield { path, from };
    for (const [inner] of entriesBeneath(from, holdsWorkingFiles))
      yield { path: path + inner.slice(from.length), from: inner };
  }
}

async function holdingSecrets(root: string, texts: ReadonlyMap<string, string>): Promise<string[]> {
  const named: string[] = [];
  const values = new Map<string, string[]>();
  for (const [path, text] of texts) {
    const name = path.slice(root.length);
    if (isSensitive(name) && !holdsNoSecret(name, text)) named.push(path);
    else values.set(path, await secretsIn(text, MADE_UP.test(name)));
  }
  const all = [...new Set([...values.values()].flat())];
  const old = await committedAmong(root, all);
  return [
    ...named,
    ...values.entries().flatMap(([path, held]) => (held.every((value) => old.has(value)) ? [] : [path])),
  ];
}

async function secretsIn(text: string, mayBeMadeUp: boolean): Promise<string[]> {
  const found: string[][] = [];
  for (const [piece] of text.matchAll(PIECE)) {
    for (const step of findSecretsInSteps(piece)) {
      await makeWay();
      found.push(step.flatMap(({ value, isDoubtful }) => (isDoubtful && mayBeMadeUp ? [] : value)));
    }
  }
  return found.flat();
}
