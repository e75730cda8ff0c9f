// An isolated subagent works in a copy of the checkout, and its changes are merged back unseen.
// So what restricts a path in the checkout must restrict the same path in the copy.
import { join } from "node:path";
import { expandHome } from "../omp/locations.ts";
import { relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { findRepository } from "../workspace/repository.ts";
import { asGlob } from "./policy/read.ts";
import type { PathForms, PolicyRule, Settings } from "./settings.ts";

type Restrictions = Pick<Settings, "rules" | "protectedPaths">;

/** Adds the counterparts, if `cwd` lies in another checkout than the main agent's `project`. */
export function withCopies(
  { rules, protectedPaths }: Restrictions,
  { project, cwd, home }: { project: string; cwd: string; home: string },
): Restrictions {
  const [original, copy] = [project, cwd].map((directory) => findRepository(directory)?.root);
  if (!original || !copy || original === copy) return { rules, protectedPaths };
  const roots = [original, realPath(original)];

  const copyRule = (rule: PolicyRule): PolicyRule[] => {
    if (rule.path === undefined || rule.verdict === "allow") return [];
    const inner = relativeToAny(expandHome(rule.path, home), [...roots, ...roots.map(asGlob)]);
    return inner === undefined ? [] : [{ ...rule, path: join(asGlob(copy), inner) }];
  };
  const copyPath = ({ spelled, real }: PathForms): PathForms[] =>
    [...new Set([spelled, real].flatMap((form) => relativeToAny(form, roots) ?? []))]
      .map((inner) => join(copy, inner))
      .map((path) => ({ spelled: path, real: realPath(path) }));
  return {
    rules: [...rules, ...rules.flatMap(copyRule)],
    protectedPaths: [...protectedPaths, ...protectedPaths.flatMap(copyPath)],
  };
}
