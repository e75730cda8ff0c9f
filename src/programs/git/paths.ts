// Git's operands: revisions, pathspecs and `REVISION:path`.
import type { Access } from "../../effects/effects.ts";
import { isLiteral, LISTED } from "../../effects/markers.ts";
import type { Staging } from "../../workspace/git-additions.ts";
import type { Clean, GitStep, Restore } from "../../workspace/git-losses.ts";
import { isGlob } from "../../workspace/glob.ts";
import type { Invocation } from "../language/program.ts";

/** No revision starts like a path, holds a glob or has a part that starts with a dot, and few have an extension. */
const LOOKS_LIKE_PATH = /^[/:]|(^|\/)\.(?!\.[^/])|[*?\uFDD3]|\/$|[^.]\.[a-z]+$/i;

/** The operands that name paths, where revisions may come first. */
export function pathspecs(run: Invocation, operands = run.operands): readonly string[] {
  if (run.dashesAt !== undefined) return run.operands.slice(run.dashesAt);
  return operands.filter(
    (operand) => LOOKS_LIKE_PATH.test(operand) || run.workspace.kindOf(run.resolve(operand)) !== undefined,
  );
}

export function touchesPathspecs(run: Invocation, access: Access, specs: readonly string[]): void {
  for (const spec of specs)
    if (!isExclusion(spec)) run.touches(access, withoutMagic(spec), { withHistory: access === "read" });
}

/** Shows files, from history or from the working tree. */
export function showsObjects(run: Invocation, access: Access): void {
  run.touches("name", ".");
  const inRevision = /^(?:[^:]+|:\d|):(?![/(!^])(.+)$/;
  for (const operand of run.operands)
    run.touches(access, inRevision.exec(operand)?.[1] ?? "", { fromHistory: true });
  touchesPathspecs(
    run,
    access,
    pathspecs(run).filter((spec) => !inRevision.test(spec)),
  );
}

/** Changes the repository here or its files, which ties the command to the current directory and may run its hooks. */
export function changesRepository(run: Invocation, git?: GitStep): void {
  run.notes("runs-project-code");
  run.touches("mention", ".", git && { git });
}

/** Notes what goes into a commit. A word that is only known at run time may name any file. */
export function stages(run: Invocation, staging: Staging): void {
  const isKnown = staging.pathspecs?.every(isLiteral) ?? true;
  const pathspecs = isKnown ? staging.pathspecs?.flatMap(asGitMatches) : [];
  run.touches("name", ".", { staging: { ...staging, pathspecs } });
}

/** What is lost depends on the tree, which is looked at later. Words that are only known at run time leave it open. */
export function discards(run: Invocation, step: Restore | Clean): void {
  if (!run.args.every(isLiteral) || run.has("--recurse-submodules")) run.raise("discards-work");
  changesRepository(run, { ...step, pathspecs: step.pathspecs.flatMap(asGitMatches) });
}

/** Pathspecs for all that the shell or `find` may make of a glob: a directory's files, and those at the top of a tree. */
function asGitMatches(spec: string): string[] {
  if (!isGlob(spec) || isExclusion(spec)) return [spec];
  const forms = new Set([spec, spec.replaceAll("**/", "*")]);
  return [...forms].flatMap((form) => [form, `${form.replace(/\/$/, "")}/*`]);
}

/** Overwrites these paths with what the index or the commit `source` holds. */
export function discardsChanges(run: Invocation, specs: readonly string[], source?: string): void {
  if (specs.some((spec) => namesMany(run, spec)))
    discards(run, { kind: "restore", pathspecs: specs, source });
  else {
    run.reaches("discards uncommitted changes");
    changesRepository(run);
  }
  touchesPathspecs(
    run,
    "write",
    specs.filter((spec) => !namesMany(run, spec)),
  );
}

export function namesMany(run: Invocation, spec: string): boolean {
  return (
    /^:|[*?]|(^|\/)\.{0,2}$/.test(spec) ||
    spec.includes(LISTED) ||
    run.workspace.kindOf(run.resolve(spec)) === "directory"
  );
}

function isExclusion(spec: string): boolean {
  return /^:(\/?[!^]|\([^)]*exclude)/.test(spec);
}

function withoutMagic(spec: string): string {
  return spec.replace(/^:(\([^)]*\)|\/)?/, "") || ".";
}
