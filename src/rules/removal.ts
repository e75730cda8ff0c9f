// The floor for deleting, moving and changing the permissions of whole trees.
import type { Target } from "../action/action.ts";
import { removesOrLocks } from "../shell/effects.ts";
import { inProject, inTemp, isSystemDirectory, type Layout, relativeToHome } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";
import type { Finding } from "./finding.ts";

const VERBS = { delete: "delete", move: "move", permit: "change the permissions of" } as const;
const NAME_THE_FILES = "Name the exact files or directories inside the project.";

export function gradeRemoval(target: Target, layout: Layout): Finding | undefined {
  const { access, spelled, real } = target;
  if (!removesOrLocks(access)) return undefined;
  const forms = [spelled, real];
  if (target.recursive && !target.unbounded) {
    for (const path of forms) {
      const vital = whyVital(path, target, layout);
      if (vital)
        return {
          verdict: "deny",
          reason: `it would ${VERBS[access]} ${vital}, ${path}`,
          advice: NAME_THE_FILES,
        };
    }
  }
  if (target.recursive && access === "delete") {
    if (target.unbounded) {
      const advice = "Write the path out in full, or set the variable in the same command.";
      return {
        verdict: "ask",
        reason: "it would recursively delete a path that is only known at run time",
        advice,
      };
    }
    if (forms.some((path) => layout.project.includes(path))) {
      return { verdict: "ask", reason: "it would delete everything in the project", advice: NAME_THE_FILES };
    }
    const outside = forms.find(
      (path) => !inProject(path, layout) && (!inTemp(path, layout) || layout.temp.includes(path)),
    );
    if (outside)
      return {
        verdict: "ask",
        reason: `it would recursively delete ${outside}, outside the project`,
        advice: NAME_THE_FILES,
      };
  }
  if (access === "permit" || target.recoverable) return undefined;
  return { verdict: "doubt", reason: `it would ${VERBS[access]} ${spelled}, which git could not bring back` };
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
