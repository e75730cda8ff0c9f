// Whether a call may do what a limit forbids.
import { basename } from "node:path";
import type { Action, Target } from "../action/action.ts";
import { mayChange } from "../effects/effects.ts";
import { isDiscard } from "../workspace/git-losses.ts";
import { inTemp } from "../workspace/layout.ts";
import { relativeToAny } from "../workspace/paths.ts";
import type { Limit } from "./limit.ts";
import { MEANINGS } from "./vocabulary.ts";

/** Commands that rewrite files without naming them. */
const REWRITES =
  /[ :](?:--fix|--write|fix|fmt|format|generate|codegen|tidy|--update-?snapshots?)(?![\w-])(?!.*check)|\b(?:jest|vitest)\b.* (?:-u|--update)(?![\w-])/i;
const INSTALLS =
  /^(?!git )\S+ (?:\S+ ){0,3}?(?:add|install|i|ci|get|require|sync|update|upgrade|up|tidy)(?: |$)/;
const ONLY_USES = new RegExp(`^(?:git add|(?:\\S+ ){0,2}${MEANINGS.test})(?: |$)`);
const KEEPS_WORK =
  /^git (?:-C \S+ )?(?:add|commit|pull|merge|rebase|fetch|branch|tag)(?: |$)(?!.*--(?:abort|skip))/;
const MEANING = /^(?:logic|flows?|behaviou?r(?:s|al)?|semantics?|functional(?:ity)?|signatures?|breaking)$/;
const MANIFEST =
  /^(?:package\.json|deno\.jsonc?|pyproject\.toml|requirements.*\.(?:txt|in)|setup\.(?:py|cfg)|Pipfile|go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|build\.gradle.*|.*\.versions\.toml|.*\.csproj|mix\.exs|pubspec\.yaml|Package\.swift|.*\.lock)$/;

const patterns = new WeakMap<Limit, RegExp>();

export function concerns(limit: Limit, action: Action): boolean {
  const { call, commands, targets, layout } = action;
  const changed = targets.filter((target) => changes(target, action) && !inTemp(target.real, layout));
  const isNamed = (target: Target): boolean => covers(limit, target, action);
  switch (limit.deed) {
    case "delegate":
      return call.tool === "task";
    case "install":
      return (
        changed.some(({ real }) => MANIFEST.test(basename(real))) ||
        commands.some(({ outline }) => INSTALLS.test(outline))
      );
    case "run":
      return runs(limit, action);
    case "open":
      return targets.some(
        (target) => target.access !== "name" && !isRepositoryStep(target, action) && isNamed(target),
      );
    case "create":
      return changed.some((target) => target.creates && isNamed(target));
    case "delete":
      return changed.some(
        (target) =>
          (target.access !== "write" || target.overwrites) &&
          !isRepositoryStep(target, action) &&
          isNamed(target),
      );
    case "change":
      // A longer list of names describes a piece of code, which a formatter leaves as it is.
      if (
        limit.names.length <= 2 &&
        !isAboutMeaning(limit) &&
        commands.some(({ outline }) => REWRITES.test(outline))
      )
        return true;
      if (limit.names.length > 0)
        return changed.some((target) => !isRepositoryStep(target, action) && isNamed(target));
      return (
        changed.length > 0 ||
        mayActElsewhere(action) ||
        commands.some(({ outline }) => INSTALLS.test(outline))
      );
  }
}

/** "No logic changes" names no place, and holds whatever a formatter does. */
function isAboutMeaning({ names }: Limit): boolean {
  return names.length > 0 && names.every((name) => MEANING.test(name));
}

/** A program may change whatever it is handed, but a test runner and `git add` are taken not to. */
function changes({ access, effect }: Target, { commands }: Action): boolean {
  if (access !== "mention" || effect.git) return mayChange({ access });
  return !commands.some(({ part, outline }) => part === effect.part && ONLY_USES.test(outline));
}

/** As `git commit` and `git pull` are, which name the whole directory and neither edit nor discard a file in it. */
function isRepositoryStep({ access, effect: { git, part } }: Target, { commands }: Action): boolean {
  if (access !== "mention") return false;
  if (git) return !isDiscard(git);
  const own = commands.filter((command) => command.part === part && command.role !== "wrapper");
  return own.length > 0 && own.every(({ outline }) => KEEPS_WORK.test(outline));
}

/** Only a grant could pass such a call. */
function mayActElsewhere({ kind, call, objections }: Action): boolean {
  return objections.length > 0 || (kind === "uncovered" && /^(?:mcp__|eval$|github$)/.test(call.tool));
}

function covers(limit: Limit, target: Target, { layout }: Action): boolean {
  if (limit.names.length === 0 || target.unbounded) return true;
  const paths = [target.spelled, target.real].map((path) =>
    (relativeToAny(path, layout.project) ?? path).toLowerCase(),
  );
  // A name may be a whole path. A noun is not looked for in the directories above the project.
  const isNamed = (path: string): boolean =>
    patternOf(limit).test(path) ||
    limit.names.some(
      (name) => /^[/~]/.test(name) && target.real.toLowerCase().includes(name.replace("~", "")),
    );
  if (limit.isInverted) return !paths.every(isNamed);
  const holdsNamed = (path: string): boolean =>
    path === "" || limit.names.some((name) => name.startsWith(`${path}/`));
  const isWhole = target.recursive || target.access === "mention" || target.access === "move";
  return paths.some((path) => isNamed(path) || (isWhole && !isAboutMeaning(limit) && holdsNamed(path)));
}

/** `cat test/a.ts` runs no tests, so arguments count only where something more than a look may come of them. */
function runs(limit: Limit, action: Action): boolean {
  const { call, commands, activities } = action;
  if (limit.names.length === 0 || limit.isInverted) return commands.length > 0 || call.tool === "eval";
  const acts = activities.size > 0 || mayActElsewhere(action);
  const { op = "", path = "" } = Object(call.input);
  const texts = [
    `${call.tool} ${op} ${/^https?:/.test(path) ? "http" : ""}`,
    ...commands.map(({ argv: [program = ""], outline }) =>
      acts || /^(?:git|p?kill)$/.test(program) ? outline : program,
    ),
  ];
  return texts.some((text) => patternOf(limit).test(text));
}

/** Any of the names as a whole word, in the singular or the plural. */
function patternOf(limit: Limit): RegExp {
  const known = patterns.get(limit);
  if (known) return known;
  const forms = limit.names.map((name) => {
    const singular = name.replace(/(?<=\w{3})s$/, "");
    return Object.hasOwn(MEANINGS, singular)
      ? MEANINGS[singular]
      : `${singular.split(/\*+/).map(RegExp.escape).join(".*")}s?`;
  });
  const pattern = new RegExp(`(?:(?<![a-z\\d])|(?=\\.))(?:${forms.join("|")})(?![a-z\\d])`, "i");
  patterns.set(limit, pattern);
  return pattern;
}
