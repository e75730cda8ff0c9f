// What the user's own rules pass.

import type { Ruling } from "../../shared/verdict.ts";
import type { Action } from "../action/action.ts";
import type { Settings } from "../config/settings.ts";
import type { Command } from "../effects/effects.ts";
import { objectionsTo } from "./containment.ts";
import { pathMatches, ruleCovers, ruleMatches } from "./policy.ts";
import { guarded, matchesAny, spellsOut, userRule } from "./user-patterns.ts";

/** As typed, `ls$x` and `ls'blk'` start like `ls`, and run something else. */
const PLAIN_NAME = /^[\w./~+@-]+( |$)/;

/** An allow, or an ask when a pattern is too slow to tell. */
export function allowRuling(action: Action, settings: Settings): Ruling | undefined {
  if (settings.config.allow.length === 0 && settings.rules.length === 0) return undefined;
  const result = guarded(() => isAllowed(action, settings));
  return result === true ? userRule("allow", "it matches the user's allow rules") : result || undefined;
}

/** Whether each command that was written in a shell call passes, and nothing else in it has an effect of its own. */
export function everyCommandAllowed(action: Action, matches: (command: Command) => boolean): boolean {
  const written = action.commands.filter(({ role }) => role === "direct");
  return (
    written.length > 0 &&
    !action.objections.some(({ byShell }) => byShell) &&
    !action.targets.some((target) => target.byShell && objectionsTo(target, action).length > 0) &&
    written.every(matches)
  );
}

function isAllowed(action: Action, { config, rules: allRules }: Settings): boolean {
  const rules = allRules.filter(({ verdict, secret }) => verdict === "allow" && secret !== false);
  if (rules.some((rule) => rule.tool !== undefined && ruleMatches(rule, action))) return true;
  const { allow } = config;
  if (action.kind === "shell") {
    const passes = (command: Command): boolean =>
      matchesAny(allow, command.line) ||
      (PLAIN_NAME.test(command.written) && matchesAny(allow, command.written)) ||
      rules.some((rule) => ruleCovers(rule, command));
    return (
      everyCommandAllowed(action, passes) ||
      (isOnlyText(action) && spellsOut(allow, action.sources.join().trim()))
    );
  }
  return (
    action.kind === "file" &&
    action.objections.length === 0 &&
    action.targets.length > 0 &&
    action.targets.every(
      (target) =>
        !target.uncertain &&
        [target.spelled, target.real].every(
          (path) =>
            matchesAny(allow, path) || rules.some((rule) => pathMatches(rule, path, target, action.layout)),
        ),
    )
  );
}

/** A pattern can only spell out the command's text, not an environment that the call passes beside it. */
function isOnlyText({ call }: Action): boolean {
  return Object.keys(Object(call.input).env ?? {}).length === 0;
}
