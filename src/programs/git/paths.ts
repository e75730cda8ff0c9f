// Git's operands: revisions, pathspecs and `REVISION:path`.
import type { Access } from "../../effects/effects.ts";
import { isLiteral, isPlainPath, LISTED } from "../../effects/markers.ts";
import type { Staging } from "../../workspace/git-additions.ts";
import type { Clean, GitStep, Restore } from "../../workspace/git-losses.ts";
import type { Patch } from "../../workspace/git-patches.ts";
import { isGlob } from "../../workspace/glob.ts";
import type { Invocation } from "../language/program.ts";

/** No revision starts like a path, holds a glob or has a part that starts with a dot, and few have an extension. */
const LOOKS_LIKE_PATH = /^[/:]|(^|\/)\.(?!\.[^/])|[*?\uFDD3]|\/$|[^.]\.[a-z]+$/i;
/** A colon in braces, as in `HEAD@{10:30}`, is part of the revision. */
const IN_REVISION = /^(?:(?:[^:{]|\{[^}]*\})+|:\d|):(?![/(!^])(.+)$/;
export const PATCHES = `-p -u --patch -U --unified --cc -c --dd --remerge-diff --diff-merges --word-diff --color-words
  --patch-with-stat --patch-with-raw --binary`;
/** Of a patch's options, these choose what it holds, */
const CHOOSES = /^(--|--cached|--staged|--no-merges|--first-parent|-n|-n?\d+|--max-count=\d+)$/;
/** and these only how it looks. */
const FORMATS =
  /^(-[puwb]+|-U\d+|--(patch|stat|oneline|graph|reverse|check|exit-code|no-ext-diff|no-color|ignore-all-space)|--(unified|color|word-diff|color-words|format|pretty|date|decorate)(=.*)?)$/s;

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
  for (const operand of run.operands)
    run.touches(access, IN_REVISION.exec(operand)?.[1] ?? "", { fromHistory: true });
  touchesPathspecs(
    run,
    access,
    pathspecs(run).filter((spec) => !IN_REVISION.test(spec)),
  );
}

/** Lists commits, to which an option may add their patches. */
export function showsCommits(run: Invocation): void {
  showsObjects(run, run.has(PATCHES) ? "read" : "name");
  if (run.has(PATCHES)) showsPatch(run);
}

/** Prints what files hold, or what has changed in them, without needing their names. */
export function showsPatch(run: Invocation): void {
  const { args, operands } = run;
  const verb = run.name.slice("git ".length);
  const isKnown = args.every(isLiteral);
  const objects = operands.flatMap((operand) => IN_REVISION.exec(operand)?.[1] ?? []);
  const onlyObjects = objects.length > 0 && objects.length === operands.length;
  // Of a directory, `show` prints the names, and the others print the files.
  if (onlyObjects && verb === "show") return;
  if (objects.length > 0 && verb !== "show") {
    const paths = objects.map((path) => (/^\.\.?(\/|$)/.test(path) ? path : `:(top)${path}`));
    run.touches("name", ".", { patch: { pathspecs: onlyObjects && isKnown ? paths : [] } });
    return;
  }
  const chosen = args.filter((arg) => !FORMATS.test(arg) && !IN_REVISION.test(arg));
  const isPlain =
    isKnown &&
    /^(diff|show|log)$/.test(verb) &&
    chosen.every((arg) => !arg.startsWith("-") || CHOOSES.test(arg));
  // Before `--`, a word that looks like a path may be a revision after all.
  const isNarrowed = isKnown && run.dashesAt !== undefined && !run.has("--full-diff");
  const patch: Patch = {
    pathspecs: isNarrowed ? pathspecs(run).flatMap(asGitMatches) : [],
    words: isPlain ? [verb, ...chosen.flatMap(asGitMatches)] : undefined,
  };
  run.touches("name", ".", { patch });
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
  const isPlainFile = (spec: string): boolean =>
    isPlainPath(spec) && run.workspace.kindOf(run.resolve(spec)) === "file";
  // From a commit, it would replace what is staged too. With force, a name that is also a branch's discards everything.
  const isNarrow = source === undefined && !run.has("-f --force");
  if (isNarrow && specs.length > 0 && specs.every(isPlainFile) && run.seesFilesAsTheyAre) {
    changesRepository(run);
    for (const spec of specs) run.touches("write", spec, { restores: true });
    return;
  }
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
