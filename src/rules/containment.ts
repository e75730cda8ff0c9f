// Whether a call stays within what a rule or the local model may allow. Nothing else decides that.

import type { Action, Target } from "../action/action.ts";
import { mayChange } from "../effects/effects.ts";
import { type Objection, objection } from "../effects/objections.ts";
import { inProject } from "../workspace/layout.ts";
import { atOnce, type Steps } from "../workspace/turns.ts";
import { gradeRemoval } from "./removal.ts";
import { gradeTarget } from "./sensitivity.ts";

export type Containment =
  | {
      readonly contained: true;
      /** The files that it may make, change or remove, as far as the call names them. */
      readonly writes: readonly Target[];
      /** Such code, as that of a test or a git hook, can also change files that the call does not name. */
      readonly runsProjectCode: boolean;
      readonly usesNetwork: boolean;
    }
  | { readonly contained: false; readonly objections: readonly Objection[] };

/** Rules and grants ask about the same targets again, and cannot take turns. */
const graded = new WeakMap<Target, readonly Objection[]>();

export function containmentOf(action: Action): Containment {
  return atOnce(weigh(action));
}

export function* weigh(action: Action): Steps<Containment> {
  const { kind, call, targets, activities } = action;
  const objections = [...action.objections];
  for (const target of targets) {
    objections.push(...objectionsTo(target, action));
    yield;
  }
  if (kind === "uncovered") objections.push(objection("uncovered-tool", `no rule settles ${call.tool}`));
  if (objections.length > 0) return { contained: false, objections };
  return {
    contained: true,
    writes: targets.filter(mayChange),
    runsProjectCode: activities.has("runs-project-code"),
    usesNetwork: activities.has("uses-network"),
  };
}

export function objectionsTo(target: Target, action: Action): readonly Objection[] {
  const found = graded.get(target) ?? grade(target, action);
  graded.set(target, found);
  return found;
}

function grade(target: Target, { kind, layout }: Action): Objection[] {
  const found = [gradeRemoval(target, layout) ?? [], gradeTarget(target, layout) ?? []].flat();
  // The temp directory is scratch space for the shell alone.
  if (found.length === 0 && kind === "file" && mayChange(target) && !inProject(target.real, layout))
    return [objection("changes-outside", `it changes ${target.real}, outside the project`)];
  return found;
}

/** Why a call is not contained, in words and without repeats. */
export function reasonsAgainst(containment: Containment): string[] {
  return [...new Set(objectionsIn(containment).map(({ reason }) => reason))];
}

export function objectionsIn(containment: Containment): readonly Objection[] {
  return containment.contained ? [] : containment.objections;
}
