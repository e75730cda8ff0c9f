// Which files a call may replace or remove.

import { dirname } from "node:path";
import { isCache, mayBeCompiled, outputRoot } from "../../shared/build-output.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import type { NamedPath, Scope } from "../../shared/undo.ts";
import type { Action, Target } from "../action/action.ts";
import { PROSE_TOOL } from "../action/tools/uncovered.ts";
import { type Command, gitWords, isGit, mayChange, replaces } from "../effects/effects.ts";
import { includesObjection } from "../effects/objections.ts";
import { spawnsIsolated } from "../rules/own-files.ts";
import { Cache } from "../workspace/cache.ts";
import { listIgnored } from "../workspace/git.ts";
import { inProject, inTemp, type Layout } from "../workspace/layout.ts";
import { isWithinAny, relativeToAny } from "../workspace/paths.ts";
import { realLocation, realPath } from "../workspace/real-path.ts";
import { collectInTurns, mapInTurns } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";

const TAKES_IGNORED = /^git\b.* (clean\b.* -\w*[xX]|stash\b.* (-\w*a|--all))/;
const BRINGS_COMMIT = /^(checkout|switch|merge|pull|rebase|cherry-pick|revert|bisect)$/;
const FORGE_BRINGS_COMMIT = /^(gh|glab) (pr|mr|repo) (checkout|co|sync)$/;
/** It applies the edits that `ast_edit` has proposed. */
const RESOLVES = /^\W*xd:\/\/resolve/i;

const sweepRoots = new Cache<Promise<string | undefined>>(30_000, 1024);

/** Undefined for a call that plainly changes no file. */
export async function scopeOf(action: Action, workspace: Workspace): Promise<Scope | undefined> {
  const { layout, commands, objections } = action;
  const targets = action.targets.filter(mayChange);
  const named = (await mapInTurns(targets, (target) => pathsOf(target, layout, workspace))).flat();
  const ignoredIn = (await mapInTurns(targets, (target) => handedOver(target, layout, workspace))).flat();
  const roots =
    namesAllWrites(action, targets) && ignoredIn.length === 0
      ? []
      : await rootsOf(action, targets, workspace);
  if (roots.length === 0) return named.length > 0 ? { named } : undefined;
  const required = includesObjection(objections, "discards-work");
  // `find -delete` with tests that are not followed takes ignored files like any others.
  const deletesUnknown = targets.some(
    ({ access, uncertain, unbounded, real }) =>
      access === "delete" && uncertain && !unbounded && inProject(real, layout),
  );
  const ignored = deletesUnknown || commands.some(takesIgnored);
  const bringsCommit = required || commands.some(takesCommitsFiles);
  return { named, sweep: { roots, ignored, ignoredIn, bringsCommit, required } };
}

/** The paths without whose copies the call is not allowed locally. */
export function requiredIn(scope: Scope | undefined): string[] {
  return (scope?.named ?? []).filter(({ required }) => required).map(({ path }) => path);
}

function namesAllWrites(action: Action, targets: readonly Target[]): boolean {
  const { kind, call, writesUnnamed } = action;
  // omp merges an isolated subagent's work back with no call of its own.
  if (kind === "protocol") return !RESOLVES.test(String(Object(call.input).path)) && !spawnsIsolated(action);
  if (kind === "uncovered") return PROSE_TOOL.test(call.tool);
  // A tree may be too large to keep whole, and a glob may match more by the time that it is used.
  return (
    !writesUnnamed && !targets.some(({ recursive, pattern, uncertain }) => recursive || pattern || uncertain)
  );
}

function pathsOf(target: Target, layout: Layout, workspace: Workspace): NamedPath[] {
  const { access, spelled, real, recursive, recoverable, creates, mayBeWork } = target;
  if (target.unbounded || (target.pattern && workspace.kindOf(real) !== "directory")) return [];
  if (access === "mention")
    return workspace.kindOf(real) === "file" && !isSensitive(real)
      ? [{ path: real, recursive: false, required: false }]
      : [];

  const ownPart = relativeToAny(real, layout.project);
  // The whole project is for the sweep, unless it is deleted along with the git that a sweep relies on.
  if (
    (ownPart === "" && access !== "delete") ||
    (isCache(ownPart ?? "") && workspace.kindOf(real) === "directory")
  )
    return [];
  const isDisposable =
    ownPart === undefined
      ? inTemp(real, layout)
      : isCache(ownPart) || (outputRoot(ownPart) !== undefined && !mayBeWork);
  const isAppend = target.byShell && target.effect.keeps;
  const isProjectTree = recursive && inProject(real, layout) && workspace.kindOf(real) !== "file";
  const required =
    access === "write"
      ? !creates && !isAppend && !isDisposable && !isProjectTree
      : access !== "change-mode" && (!recoverable || mayBeWork === true);
  // A link may itself be replaced or removed, and so may what it leads to.
  const entry = realLocation(spelled);
  return [...new Set([entry, real])].map((path) => ({
    path,
    recursive,
    required: required && (access === "write" || path === entry),
  }));
}

/** A program may empty a directory that it is given, and may put its output beside a file that it is given. */
function handedOver(target: Target, layout: Layout, workspace: Workspace): NamedPath[] {
  const { access, real, effect, unbounded, pattern } = target;
  const isOutput = replaces(effect) && effect.copyOf === undefined;
  const kind = (isOutput || access === "mention") && !unbounded && !pattern && workspace.kindOf(real);
  if (!kind || (isOutput && kind !== "directory")) return [];
  const path = kind === "directory" ? real : dirname(real);
  const ownPart = relativeToAny(path, layout.project);
  if (ownPart === undefined || isCache(ownPart) || outputRoot(ownPart)) return [];
  // Every command of git and most tools are given the project itself.
  if (ownPart === "" && !isOutput) return [];
  return [{ path, recursive: true, required: isOutput && ownPart !== "" && !mayBeCompiled(ownPart) }];
}

/** The project, and each other repository in which the call works. */
async function rootsOf(
  { layout, commands }: Action,
  targets: readonly Target[],
  workspace: Workspace,
): Promise<string[]> {
  const given = await collectInTurns(targets, ({ access, real }) =>
    access === "mention" && workspace.kindOf(real) === "directory" ? real : undefined,
  );
  const elsewhere = [...new Set([...commands.map(({ cwd }) => cwd), ...given])].filter(
    (directory) =>
      directory.startsWith("/") && !inProject(directory, layout) && workspace.repository(directory),
  );
  const roots = await Promise.all(
    [layout.cwd, ...elsewhere].map((directory) => sweepRootOf(directory, workspace)),
  );
  return [...new Set(roots.filter((root) => root !== undefined))];
}

export function sweepRootOf(directory: string, workspace: Workspace): Promise<string | undefined> {
  return sweepRoots.get(directory, () => rootOf(directory, workspace));
}

/** The top of the directory's repository, unless that ignores the directory or holds the whole home. */
async function rootOf(directory: string, workspace: Workspace): Promise<string | undefined> {
  const { project, home } = workspace.layout(directory);
  if (project.length === 0) return undefined;
  const real = realPath(directory);
  const root = workspace.repository(real)?.root;
  if (!root || root === real || home.some((form) => isWithinAny(form, [root]))) return real;
  return (await listIgnored(root, [real])).length > 0 ? real : root;
}

function takesIgnored(command: Command): boolean {
  return isGit(command) && TAKES_IGNORED.test(command.argv.slice(0, 20).join(" "));
}

function takesCommitsFiles(command: Command): boolean {
  if (!isGit(command)) return FORGE_BRINGS_COMMIT.test(command.argv.slice(0, 3).join(" "));
  const [verb = "", ...words] = gitWords(command);
  const operands = words.filter((word) => !/^-./.test(word));
  const onlyBranches = words.some((word) => /^-[bc]$/.test(word)) && operands.length === 1;
  return BRINGS_COMMIT.test(verb) && !onlyBranches && words[0] !== "--";
}
