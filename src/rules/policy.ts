// Matching the rules of policy files.
import { basename, join, resolve } from "node:path";
import { isSensitive } from "../../shared/secrets/paths.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action, Target } from "../action/action.ts";
import type { PolicyRule } from "../config/settings.ts";
import { type Command, onlyOpens } from "../effects/effects.ts";
import type { Push } from "../programs/git/pushes.ts";
import { Cache } from "../workspace/cache.ts";
import type { Layout } from "../workspace/layout.ts";
import { comparable, foldCase, isWithin, relativeToAny } from "../workspace/paths.ts";
import { compileGlob, type Matcher, wordsOf } from "./globs.ts";
import { isSpellingOf } from "./other-spellings.ts";
import { addressesIn, hostsIn, siteAllows, siteRestricts } from "./sites.ts";
import { userRule } from "./user-patterns.ts";

type Use = Pick<Target, "access" | "recursive">;

interface Anchor {
  readonly roots: readonly string[];
  readonly glob: string;
}

const NOWHERE: Anchor = { roots: [], glob: "**" };

/** Each rule's latest, since every target of a call needs it. Neither a rule nor a layout ever changes. */
const anchors = new WeakMap<PolicyRule, { readonly layout: Layout; readonly anchor: Anchor }>();
const pathMatchers = new Cache<Matcher>(Infinity, 50_000);

/** Whether the command starts with exactly these words. */
export function commandMatches(leadingWords: string, command: Command): boolean {
  return (
    command.role !== "wrapper" &&
    wordsOf(leadingWords).every(
      (matches, index) => index < command.argv.length && matches(command.argv[index] ?? ""),
    )
  );
}

/** The same, with options between the words passed over, so that `git -C . push` cannot slip by `git push`. */
function commandResembles(leadingWords: string, { argv }: Command): boolean {
  const words = wordsOf(leadingWords);
  const typed = leadingWords.trim().split(/\s+/);
  let matched = 0;
  for (const [index, word] of argv.entries()) {
    const matches = words[matched];
    const spellings = [
      word,
      `./${word}`,
      word.replace(/^(\.\.?\/)+/, ""),
      index === 0 ? basename(word) : word,
    ];
    // An option may come after the operands, as in `git push origin --force`.
    const isPassed =
      [word, typed[matched]].some((each) => each?.startsWith("-")) || /^-[^=]*$/.test(argv[index - 1] ?? "");
    if (matches && spellings.some(matches)) matched++;
    else if (index === 0 || !isPassed) break;
  }
  return matched === words.length;
}

/** Whether a rule bears on anything in the action. For an `allow` rule that is not yet enough to pass it. */
export function ruleMatches(
  rule: PolicyRule,
  action: Pick<Action, "call" | "commands" | "targets" | "layout" | "objections" | "requests" | "pushes">,
): boolean {
  if (rule.tool !== undefined) return wordsOf(rule.tool).every((matches) => matches(action.call.tool));
  if (rule.command !== undefined) return action.commands.some((command) => ruleCovers(rule, command));
  const { url, push, verdict } = rule;
  if (url !== undefined) {
    if (verdict === "allow") return addressesIn(action).some((address) => siteAllows(url, address));
    const hosts = rule.asTyped ? [] : hostsIn(action);
    return [...addressesIn(action), ...hosts].some((address) => siteRestricts(url, address));
  }
  if (push !== undefined)
    return action.pushes.some(
      ({ branches }) => branches?.some((branch) => isBranchOf(push, branch)) ?? verdict !== "allow",
    );
  return action.targets.some((target) =>
    [target.spelled, target.real].some((path) => pathMatches(rule, path, target, action.layout)),
  );
}

export function ruleCovers({ command: words, verdict, asTyped }: PolicyRule, command: Command): boolean {
  if (words === undefined) return false;
  if (verdict === "allow") return commandMatches(words, command);
  return commandResembles(words, command) || (!asTyped && isSpellingOf(words, command));
}

/** Whether the push goes to one of the repository's remotes, and updates nothing but branches that the rules name. */
export function allowsPush(
  rules: readonly PolicyRule[],
  { address, branches, updatesOthers, followsTags }: Push,
): boolean {
  const isAllowed = (branch: string): boolean =>
    rules.some(({ push }) => push !== undefined && isBranchOf(push, branch));
  return (
    address !== undefined &&
    !updatesOthers &&
    !followsTags &&
    branches !== undefined &&
    branches.length > 0 &&
    branches.every(isAllowed)
  );
}

function isBranchOf(glob: string, branch: string): boolean {
  return wordsOf(glob).every((matches) => matches(branch));
}

export function policyRuling({ verdict, source, reason }: PolicyRule): Ruling {
  const ruling = userRule(verdict, `a policy rule (${source}) applies${reason ? `: ${reason}` : ""}`);
  return reason ? { ...ruling, hasUsersReason: true } : ruling;
}

/** Whether the user says that the file holds no secret. Saying so of a link says nothing of a secret that it leads to. */
export function isDeclaredPublic(
  file: Pick<Target, "spelled" | "real" | "access">,
  rules: readonly PolicyRule[],
  layout: Layout,
): boolean {
  const forms = isSensitive(file.real) ? [file.real] : [file.real, file.spelled];
  const use: Use = { access: file.access === "name" ? "read" : file.access, recursive: false };
  return rules.some(
    (rule) => rule.secret === false && forms.some((path) => pathMatches(rule, path, use, layout)),
  );
}

export function pathMatches(rule: PolicyRule, path: string, target: Use, layout: Layout): boolean {
  const { roots, glob } = anchored(rule, target, layout);
  const fold = rule.verdict === "allow" ? foldCase : comparable;
  // A rule for a directory covers what is in it.
  const matches = pathMatchers.get(fold(glob), () => compileGlob([fold(glob), fold(join(glob, "**"))], {}));
  if (roots.some((root) => matches(relativeToAny(fold(path), [fold(root)]) ?? ""))) return true;
  if (!target.recursive || target.access === "probe" || target.access === "write") return false;
  // Reading or removing a whole tree reaches what the rule guards inside it.
  return (
    fixedStart(glob) !== "" &&
    !rule.guessed &&
    startsOf(rule, target, layout).some((start) => isWithin(fold(start), fold(path)))
  );
}

/** The paths at or beneath which a restriction covers what the target does. */
export function startsOf(rule: PolicyRule, target: Use, layout: Layout): string[] {
  const { roots, glob } = anchored(rule, target, layout);
  return rule.verdict === "allow" ? [] : roots.map((root) => join(root, fixedStart(glob)));
}

/** A rule's glob and where it starts from, which is nowhere if the rule is not about the target's kind of access. */
function anchored(rule: PolicyRule, { access }: Use, layout: Layout): Anchor {
  const bears =
    access === "mention" || rule.access === undefined || (rule.access === "read") === onlyOpens(access);
  if (rule.path === undefined || access === "name" || !bears) return NOWHERE;
  const known = anchors.get(rule);
  const anchor = known?.layout === layout ? known.anchor : anchorOf(rule, rule.path, layout);
  if (anchor !== known?.anchor) anchors.set(rule, { layout, anchor });
  return anchor;
}

function anchorOf(rule: PolicyRule, path: string, layout: Layout): Anchor {
  const [, anchor, up = "", glob = ""] = /^(~\/?|\/|\.\/)?((?:\.\.\/)*)(.*?)\/?$/s.exec(path) ?? [];
  const roots = anchor === "/" ? ["/"] : anchor?.startsWith("~") ? layout.home : projectRoots(rule, layout);
  if (up && rule.verdict === "allow") return NOWHERE;
  return { roots: roots.map((root) => resolve(root, up)), glob: glob || "**" };
}

function fixedStart(glob: string): string {
  return glob.replace(/(^|\/)(\\.|[^/\\])*?[*?[{(].*/s, "").replace(/\\(.)/g, "$1");
}

/** A restriction holds from the root of the checkout too, so that an agent in a subdirectory is bound as well. */
function projectRoots(rule: PolicyRule, { cwd, project, directory }: Layout): readonly string[] {
  const here = project.length > 0 ? project : [cwd];
  if (rule.verdict === "allow" || directory === "") return here;
  return [
    ...here,
    ...here.flatMap((path) => (path.endsWith(`/${directory}`) ? [path.slice(0, -directory.length - 1)] : [])),
  ];
}
