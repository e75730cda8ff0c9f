// Whether deleting or moving something away would lose anything.
import { isCache, outputRoot } from "../../shared/build-output.ts";
import { type GitEntry, listEntries } from "../workspace/git.ts";
import { inProject, inTemp, type Layout } from "../workspace/layout.ts";
import { isWithinAny, lineage, relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Target } from "./action.ts";

/** Git is asked about at most this many paths of one call. */
const MAX_QUESTIONS = 1000;

/** The targets, with `creates` and `recoverable` filled in. They are in the order in which they happen. */
export async function markRecoverable(
  found: readonly Target[],
  layout: Layout,
  workspace: Workspace,
): Promise<Target[]> {
  const movedTo = new Set(
    found.flatMap(({ effect }) => (effect.to === undefined ? [] : [realPath(effect.to)])),
  );
  const receives = new Set([...movedTo].flatMap(lineage));
  const made = new Set<string>();
  const isMade = (path: string): boolean =>
    lineage(path).some((above) => made.has(above)) || workspace.ledger.made(path);
  const matched = new Set(found.flatMap((target) => (target.pattern ? [] : [target.effect])));
  const forGit: number[] = [];

  const targets = found.map((target, index): Target => {
    const { access, real, effect } = target;
    if (access === "write") {
      const creates =
        !target.pattern && !movedTo.has(real) && !workspace.kindOf(real) && !workspace.ledger.isPending(real);
      if (creates) made.add(real);
      return { ...target, creates };
    }
    if (access !== "delete" && access !== "move") return target;
    const destination = effect.to === undefined ? undefined : realPath(effect.to);
    const staysSafe =
      destination !== undefined &&
      inProject(destination, layout) &&
      !isMade(destination) &&
      !isDisposable(destination, layout);
    if (receives.has(real) && !staysSafe) return { ...target, recoverable: false };
    // A glob that matched is answered for by its matches.
    const recoverable =
      staysSafe ||
      isMade(real) ||
      isScratch(real, layout) ||
      isCache(ownPart(real, layout)) ||
      (target.pattern && matched.has(effect));
    if (!recoverable && inProject(real, layout)) forGit.push(index);
    return { ...target, recoverable };
  });

  if (forGit.length === 0 || forGit.length > MAX_QUESTIONS) return targets;
  const isRestorable = await askGit(
    forGit.flatMap((index) => targets[index]?.real ?? []),
    layout,
    workspace,
  );
  for (const index of forGit) {
    const target = targets[index];
    if (target) targets[index] = { ...target, recoverable: isRestorable(target.real) };
  }
  return targets;
}

/** When the project itself lives in the temp directory, its neighbours there may be real work as well. */
function isScratch(path: string, layout: Layout): boolean {
  return (
    inTemp(path, layout) &&
    !layout.temp.includes(path) &&
    !layout.project.some((project) => isWithinAny(project, layout.temp))
  );
}

function isDisposable(path: string, layout: Layout): boolean {
  return isCache(ownPart(path, layout)) || outputDirectory(path, layout) !== undefined;
}

function ownPart(path: string, layout: Layout): string {
  return relativeToAny(path, layout.project) ?? "";
}

function outputDirectory(path: string, layout: Layout): string | undefined {
  const relative = ownPart(path, layout);
  const root = outputRoot(relative);
  return root && path.slice(0, path.length - relative.length) + root;
}

/** Output is what is named so and has no file in git. Anything else must be in git, unchanged. */
async function askGit(
  paths: readonly string[],
  layout: Layout,
  workspace: Workspace,
): Promise<(path: string) => boolean> {
  const repository = workspace.repository(realPath(layout.cwd));
  const asked = paths
    .map((path) => outputDirectory(path, layout) ?? path)
    .filter((path) => workspace.kindOf(path));
  const entries = repository && asked.length > 0 ? await listEntries(repository.root, asked) : [];
  if (!entries) return () => false;

  const beneath = new Map<string, GitEntry[]>([...asked, ...paths].map((path) => [path, []]));
  for (const entry of entries) for (const above of lineage(entry.path)) beneath.get(above)?.push(entry);
  return (path) => {
    const output = outputDirectory(path, layout);
    if (output && (beneath.get(output) ?? []).every(({ state }) => state === "untracked")) return true;
    const files = beneath.get(path) ?? [];
    return (
      files.length > 0 &&
      files.every(
        (file) =>
          file.state === "unchanged" ||
          (file.state === "untracked" &&
            (isCache(ownPart(file.path, layout)) || workspace.ledger.made(file.path))),
      )
    );
  };
}
