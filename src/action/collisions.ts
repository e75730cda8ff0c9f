// Writes that replace what an earlier step has just put there, as the second of `mv a c; mv b c` does.

import { dirname, normalize } from "node:path";
import { lineage } from "../../shared/lineage.ts";
import { statOf } from "../../shared/stat.ts";
import { onlyOpens, replaces } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { isGlob } from "../workspace/glob.ts";
import type { Touch } from "../workspace/ledger.ts";
import { collectInTurns, isTurnOver, nextTurn } from "../workspace/turns.ts";
import type { Target } from "./action.ts";

interface Result {
  /** The file that it came from, or the command that printed it. */
  readonly origin: string;
  /** It was moved here, so it is nowhere else. */
  readonly isOnlyCopy: boolean;
}

/** `pending` are the targets of the calls that run before this one. */
export async function findCollisions(
  pending: readonly Touch[],
  targets: readonly Target[],
  isThrowaway: (path: string) => boolean,
): Promise<Set<Target>> {
  const all = [...pending, ...targets];
  const moved = await collectInTurns(all, ({ access, spelled }) => (access === "move" ? spelled : undefined));
  const directories = await collectInTurns(all, ({ real, effect }) =>
    effect.directory === undefined ? undefined : real,
  );
  const movedFrom = ({ access, effect }: Touch): string | undefined => {
    const origin = access === "write" && effect.copyOf !== undefined ? normalize(effect.copyOf) : undefined;
    return origin !== undefined && moved.has(origin) ? origin : undefined;
  };
  const results = new Map<string, Result>();
  for (const touch of pending) {
    const origin = movedFrom(touch);
    if (origin !== undefined) results.set(touch.real, { origin, isOnlyCopy: true });
  }
  const trees = new Map([...results].map(([path, { origin }]) => [path, origin]));

  const collisions = new Set<Target>();
  for (const target of targets) {
    if (isTurnOver()) await nextTurn();
    const { access, real, effect } = target;
    const earlier = results.get(real) ?? (replaces(effect) ? movedAlong(real, trees) : undefined);
    const source = movedFrom(target);
    if (source !== undefined) trees.set(real, source);
    else if (access === "move" || access === "delete") trees.delete(real);
    const isUsed = onlyOpens(access) || access === "mention";
    if (access === "move" || access === "delete" || (isUsed && !earlier?.isOnlyCopy)) results.delete(real);
    if (!replaces(effect) || target.pattern || directories.has(real) || !isLiteral(effect.path)) continue;
    // A glob is answered for by its matches, and trees merge.
    if (
      effect.copyOf !== undefined &&
      ((!effect.literal && isGlob(effect.copyOf)) || statOf(effect.copyOf)?.isDirectory())
    )
      continue;
    const origin = effect.copyOf === undefined ? effect.outputOf : normalize(effect.copyOf);
    if (earlier && earlier.origin !== origin && (earlier.isOnlyCopy || !isThrowaway(real)))
      collisions.add(target);
    if (origin === undefined) results.delete(real);
    else results.set(real, { origin, isOnlyCopy: moved.has(origin) });
  }
  return collisions;
}

/** The file that has come to this path inside a directory. `moves` gives the origin of each thing that has moved. */
function movedAlong(path: string, moves: ReadonlyMap<string, string>): Result | undefined {
  const tree = moves.size > 0 ? lineage(dirname(path)).find((above) => moves.has(above)) : undefined;
  const origin = tree && moves.get(tree) + path.slice(tree.length);
  return origin && statOf(origin)?.isFile() ? { origin, isOnlyCopy: true } : undefined;
}
