import { MASK } from "../../shared/mask.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action, Target } from "../action/action.ts";
import type { PathForms } from "../config/settings.ts";
import { comparable, isWithin } from "../workspace/paths.ts";

/** The ask for a call that touches one of the user's `denyPaths`. */
export function protectedPathRuling(action: Action, entries: readonly PathForms[]): Ruling | undefined {
  for (const target of action.targets) {
    const hit =
      target.access === "use" ? undefined : entries.find((entry) => hits(target, entry, action.kind));
    if (!hit) continue;
    const reason = "it would touch a path that the user has protected";
    return {
      verdict: "ask",
      stage: "protected-path",
      origin: "protected-path",
      reason,
      protectedPath: hit.spelled,
    };
  }
  return undefined;
}

/** Another step's ruling on a call that also hits a protected path, which its reason must not name. */
export function withoutProtectedPaths(
  ruling: Ruling,
  hit: Ruling,
  action: Action,
  entries: readonly PathForms[],
): Ruling {
  const named = action.targets
    .filter((target) => entries.some((entry) => hits({ ...target, recursive: false }, entry, action.kind)))
    .flatMap(({ spelled, real }) => [spelled, real])
    .concat(entries.flatMap(({ spelled, real }) => [spelled, real]))
    .filter((path) => path !== "/" && ruling.reason.includes(path))
    .sort((first, second) => second.length - first.length);
  const reason = named.reduce((text, path) => text.replaceAll(path, MASK), ruling.reason);
  return { ...ruling, reason, protectedPath: hit.protectedPath };
}

/** The entry under which one of a file's spellings lies. */
export function protectedEntry(
  paths: readonly string[],
  entries: readonly PathForms[],
): PathForms | undefined {
  return entries.find(({ spelled, real }) =>
    paths.some((path) => [spelled, real].some((guarded) => isWithin(comparable(path), comparable(guarded)))),
  );
}

function hits(target: Target, entry: PathForms, kind: Action["kind"]): boolean {
  // A shell command that only lists names is no hit for what lies below where it starts; a searcher is.
  const takesTree =
    target.recursive && target.access !== "write" && (target.access !== "name" || kind === "file");
  const guarded = [entry.spelled, entry.real].map(comparable);
  const overlaps = (path: string): boolean =>
    guarded.some((form) => isWithin(path, form) || (takesTree && isWithin(form, path)));
  return (
    overlaps(comparable(target.real)) ||
    (target.spelled !== target.real && overlaps(comparable(target.spelled)))
  );
}
