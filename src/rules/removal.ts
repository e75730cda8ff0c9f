// The floor for deleting, moving and changing the permissions of whole trees, and the doubts about losing a file.
import type { Target } from "../action/action.ts";
import { removesOrLocks } from "../effects/effects.ts";
import { type Objection, objection } from "../effects/objections.ts";
import { inProject, inTemp, isSystemDirectory, type Layout, relativeToHome } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";

const VERBS = { delete: "delete", move: "move", "change-mode": "change the permissions of" } as const;

export function gradeRemoval(target: Target, layout: Layout): Objection | undefined {
  const { access, spelled, real } = target;
  if (target.overwrites) return gradeOverwrite(target);
  if (!removesOrLocks(access)) return undefined;
  const forms = [spelled, real];
  if (target.recursive && !target.unbounded) {
    for (const path of forms) {
      const vital = whyVital(path, target, layout);
      if (vital) return objection("removes-vital", `it would ${VERBS[access]} ${vital}, ${path}`);
    }
  }
  if (target.recursive && access === "delete") {
    if (target.unbounded) return objection("deletes-unknown-tree");
    if (forms.some((path) => layout.project.includes(path))) return objection("deletes-project");
    const outside = forms.find(
      (path) => !inProject(path, layout) && (!inTemp(path, layout) || layout.temp.includes(path)),
    );
    if (outside)
      return objection("deletes-outside", `it would recursively delete ${outside}, outside the project`);
  }
  if (access === "change-mode" || target.recoverable || target.effect.isAbsent) return undefined;
  return objection("unrecoverable", `it would ${VERBS[access]} ${spelled}, which git could not bring back`);
}

function gradeOverwrite({
  overwrites,
  recoverable,
  spelled,
  recursive,
  effect,
}: Target): Objection | undefined {
  if (effect.restores && !recoverable)
    return objection("overwrites", `it would discard uncommitted changes in ${spelled}`);
  if (recoverable !== false) return undefined;
  if (overwrites === "input")
    return objection("destroys-input", `it would overwrite ${spelled}, its own input, before reading it`);
  if (overwrites === "result")
    return objection("destroys-result", `it would overwrite what an earlier step has put at ${spelled}`);
  const files = recursive && effect.copyOf === undefined ? `files in ${spelled}` : spelled;
  const why = effect.blanks
    ? "with next to nothing, and git could not bring it back"
    : "unread, and git could not bring it back";
  return objection("overwrites", `it would overwrite ${files} ${why}`);
}

function whyVital(path: string, target: Target, layout: Layout): string | undefined {
  if (relativeToHome(path, layout) === "") return "a home directory";
  const emptiesTemp = target.pattern && layout.temp.includes(path);
  if (isSystemDirectory(path) && !emptiesTemp) return "a system directory";
  if (layout.home.some((home) => isWithin(home, path))) return "a parent of the home directory";
  if (layout.project.some((project) => project !== path && isWithin(project, path)))
    return "a parent of the project";
  const isHistory =
    path.toLowerCase().endsWith("/.git") &&
    [layout.repository, ...layout.project].some((root) => isWithin(root, path.slice(0, -5)));
  return isHistory ? "the project's history" : undefined;
}
