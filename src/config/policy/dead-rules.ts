// Finds the allow rules that pass nothing, since the floor or self-protection rules first on what they name.
import { resolve } from "node:path";
import type { Action } from "../../action/action.ts";
import { type Effects, noEffects } from "../../effects/effects.ts";
import { isFloor } from "../../effects/objections.ts";
import { expandHome } from "../../omp/locations.ts";
import { ownFileRulings } from "../../rules/own-files.ts";
import { isDeclaredPublic, ruleMatches } from "../../rules/policy.ts";
import { gradeTarget } from "../../rules/sensitivity.ts";
import { analyseShell } from "../../shell/analyse.ts";
import type { Machine } from "../../workspace/layout.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { PolicyRule, Settings } from "../settings.ts";
import { EXAMPLE_PROJECT, exampleAction } from "./examples.ts";

/** A pattern of the config that spells out a command's leading words, such as `^sudo apt\b`. */
const LEADING_WORDS = /^\^((?:[\w /=:~-]|\\[./-])+)(?:\$|\\b| )$/;

export function deadRuleWarnings(
  settings: Settings,
  configPath: string,
  machine: Partial<Machine>,
): string[] {
  const workspace = new Workspace(machine);
  const patterns = settings.config.allow.flatMap((pattern): PolicyRule[] => {
    const command = LEADING_WORDS.exec(pattern)?.[1]?.replaceAll("\\", "");
    return command ? [{ command, verdict: "allow", source: `${configPath}, "${pattern}"` }] : [];
  });
  return [...settings.rules, ...patterns].flatMap((rule) => {
    if (rule.verdict !== "allow" || rule.secret === false) return [];
    const obstacles = samplesOf(rule, workspace).map((sample) => obstacleTo(sample, settings));
    if (obstacles.length === 0 || obstacles.includes(undefined)) return [];
    return `${rule.source}: this allow rule cannot apply, since ${obstacles[0]}`;
  });
}

/** The plainest calls that the rule is about. */
function samplesOf(rule: PolicyRule, workspace: Workspace): Action[] {
  const { command, path, access } = rule;
  const sample = (effects: Effects): Action => exampleAction("bash", effects, workspace);
  if (command !== undefined) return [sample(analyseShell(command, { cwd: EXAMPLE_PROJECT, workspace }))];
  if (path === undefined) return [];
  const file = resolve(EXAMPLE_PROJECT, expandHome(path, workspace.home).replace(/\*+|\?/g, "x"));
  return (access ? [access] : (["read", "write"] as const))
    .map((each) => sample({ ...noEffects(), files: [{ access: each, path: file }] }))
    .filter((action) => ruleMatches(rule, action));
}

function obstacleTo(action: Action, settings: Settings): string | undefined {
  const { layout, objections, targets } = action;
  const shown = (reason: string): string => reason.replaceAll(`${EXAMPLE_PROJECT}/`, "");
  const graded = targets
    .filter((target) => !isDeclaredPublic(target, settings.rules, layout))
    .flatMap((target) => gradeTarget(target, layout) ?? [])
    // A project can lie under /var or /usr.
    .filter(({ id }) => id !== "changes-system");
  const floor = [...objections, ...graded].find(isFloor);
  const [own] = ownFileRulings(action, settings);
  if (floor && settings.config.builtinDenyFloor && (!own || floor.id.startsWith("shows-"))) {
    const wayOut = /secret|env-file/.test(floor.id)
      ? ' If the file holds no secret, say so in your policy: a rule with its path and "secret: false".'
      : "";
    return `the floor comes first: ${shown(floor.reason)}.${wayOut}`;
  }
  return own && `self-protection comes first: ${shown(own.reason)}.`;
}
