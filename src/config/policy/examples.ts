// Tries a rule on its examples, with the analysis and the matching that a live call gets.
import { resolve } from "node:path";
import type { Action, Target } from "../../action/action.ts";
import { type Effects, noEffects } from "../../effects/effects.ts";
import { expandHome } from "../../omp/locations.ts";
import { pushOf } from "../../programs/git/pushes.ts";
import { ruleCovers, ruleMatches } from "../../rules/policy.ts";
import { analyseShell } from "../../shell/analyse.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { PolicyRule } from "../settings.ts";

/** It does not exist, so a policy is valid or not whatever any project holds. */
export const EXAMPLE_PROJECT = "/example/project";
/** One word, or several of which the first has a directory in it, as in `docs/my notes.md`. */
const PATH = /^\S*$|^\S*\//;

export function exampleHolds(rule: PolicyRule, kind: "match" | "skip", example: string): boolean {
  const workspace = new Workspace();
  const tool = rule.tool === undefined ? "bash" : example;
  const action = exampleAction(tool, effectsOf(rule, example, workspace), workspace);
  const matches = ruleMatches(rule, action);
  if (kind === "match") return matches;
  // An allow rule also skips a string in which it matches only some of the commands.
  const leavesSome = action.commands.some(
    (command) => command.role === "direct" && !ruleCovers(rule, command),
  );
  return !matches || (rule.verdict === "allow" && rule.command !== undefined && leavesSome);
}

/** What these effects come to in a project that holds nothing. */
export function exampleAction(tool: string, { files, ...rest }: Effects, workspace: Workspace): Action {
  const targets = files.map((effect): Target => {
    const { access, path, recursive = false } = effect;
    const absolute = resolve(EXAMPLE_PROJECT, path);
    return { effect, access, spelled: absolute, real: absolute, recursive, pattern: false };
  });
  const call = { tool, input: {}, cwd: EXAMPLE_PROJECT };
  return {
    ...rest,
    call,
    kind: "shell",
    layout: workspace.layout(EXAMPLE_PROJECT),
    targets,
    pushes: rest.pushes.map((order) => pushOf(order, { settings: new Map() })),
    writesUnnamed: false,
  };
}

/** A tool rule's example is a tool's name, and any other's is a command, or the path, address or branch itself. */
function effectsOf(rule: PolicyRule, example: string, workspace: Workspace): Effects {
  if (rule.tool !== undefined) return noEffects();
  const isBare = !/\s/.test(example);
  if (rule.url !== undefined && isBare) return { ...noEffects(), requests: [{ address: example }] };
  if (rule.push !== undefined && isBare)
    return { ...noEffects(), pushes: [{ cwd: EXAMPLE_PROJECT, refspecs: [example] }] };
  if (rule.path === undefined || !PATH.test(example))
    return analyseShell(example, { cwd: EXAMPLE_PROJECT, workspace });
  const path = expandHome(example, workspace.home);
  return { ...noEffects(), files: [{ access: rule.access ?? "write", path }] };
}
