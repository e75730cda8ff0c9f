// What the user's own rules pass.

import type { Ruling } from "../../shared/verdict.ts";
import type { Action, Target } from "../action/action.ts";
import type { PolicyRule, Settings } from "../config/settings.ts";
import type { Command } from "../effects/effects.ts";
import type { Layout } from "../workspace/layout.ts";
import { atOnce, type Steps, some } from "../workspace/turns.ts";
import { objectionsTo } from "./containment.ts";
import { isWritten, type Permits } from "./parts.ts";
import { allowsPush, pathMatches, ruleCovers, ruleMatches } from "./policy.ts";
import { siteAllows } from "./sites.ts";
import { guarded, matchesAny, spellsOut, userRule } from "./user-patterns.ts";

/** As typed, `ls$x` and `ls'blk'` start like `ls`, and run something else. */
const PLAIN_NAME = /^[\w./~+@-]+( |$)/;

const ALLOWED = "it matches the user's allow rules";

/** An allow, or an ask when a pattern is too slow to tell. */
export function* allowRuling(action: Action, settings: Settings): Steps<Ruling | undefined> {
  if (!hasAllowRules(settings)) return undefined;
  const result = yield* guarded(isAllowed(action, settings));
  return result === true ? userRule("allow", ALLOWED) : result || undefined;
}

/** What the same rules let through of a call that they do not pass whole. */
export function rulePermits(settings: Settings, { repository }: Layout): Permits[] {
  if (!hasAllowRules(settings)) return [];
  const rules = settings.rules.filter(({ verdict }) => verdict === "allow");
  const reasonIf = (passes: boolean): string | undefined => (passes ? ALLOWED : undefined);
  return [
    {
      stage: "user-rule",
      command: (command) =>
        reasonIf(
          atOnce(guarded(some([command], (only) => allowsCommand(settings.config.allow, rules, only)))) ===
            true,
        ),
      read: (address) => reasonIf(rules.some(({ url }) => url !== undefined && siteAllows(url, address))),
      push: (push) => reasonIf(push.repository === repository && allowsPush(rules, push)),
    },
  ];
}

function hasAllowRules({ config, rules }: Settings): boolean {
  return config.allow.length > 0 || rules.some(({ verdict }) => verdict === "allow");
}

function allowsCommand(patterns: readonly string[], rules: readonly PolicyRule[], command: Command): boolean {
  return (
    matchesAny(patterns, command.line) ||
    (PLAIN_NAME.test(command.written) && matchesAny(patterns, command.written)) ||
    rules.some((rule) => ruleCovers(rule, command))
  );
}

/** Whether each command that was written in a shell call passes, and nothing else in it has an effect of its own. */
export function everyCommandAllowed(action: Action, matches: (command: Command) => boolean): boolean {
  return atOnce(checkEveryCommand(action, matches));
}

function* checkEveryCommand(action: Action, matches: (command: Command) => boolean): Steps<boolean> {
  return (
    action.commands.some(isWritten) &&
    !action.objections.some(({ byShell }) => byShell) &&
    !action.targets.some((target) => target.byShell && objectionsTo(target, action).length > 0) &&
    !(yield* some(action.commands, (command) => isWritten(command) && !matches(command)))
  );
}

function* isAllowed(action: Action, { config, rules: allRules }: Settings): Steps<boolean> {
  const rules = allRules.filter(({ verdict, secret }) => verdict === "allow" && secret !== false);
  if (rules.some((rule) => rule.tool !== undefined && ruleMatches(rule, action))) return true;
  const { allow } = config;
  if (action.kind === "shell") {
    return (
      (yield* checkEveryCommand(action, (command) => allowsCommand(allow, rules, command))) ||
      (isOnlyText(action) && spellsOut(allow, action.sources.join().trim()))
    );
  }
  const passes = (target: Target): boolean =>
    !target.uncertain &&
    [target.spelled, target.real].every(
      (path) =>
        matchesAny(allow, path) || rules.some((rule) => pathMatches(rule, path, target, action.layout)),
    );
  return (
    action.kind === "file" &&
    action.objections.length === 0 &&
    action.targets.length > 0 &&
    !(yield* some(action.targets, (target) => !passes(target)))
  );
}

/** A pattern can only spell out the command's text, not an environment that the call passes beside it. */
function isOnlyText({ call }: Action): boolean {
  return Object.keys(Object(call.input).env ?? {}).length === 0;
}
