// A tree, a listing, a glob or a path with an unknown part stands for files that the call does not name.
import { basename, normalize } from "node:path";
import type { FileEffect, Search } from "../effects/effects.ts";
import { FETCHED, isLiteral, isUnbounded, LISTED, TOKEN, UNKNOWN } from "../effects/markers.ts";
import { globRoot, isGlob } from "../workspace/glob.ts";
import type { Layout } from "../workspace/layout.ts";

/** The files beneath `root` that `glob` matches, as far as `search` opens them. */
export interface Reach {
  readonly root: string;
  readonly glob: string;
  readonly search?: Search;
}

const ANY_TEXT = new RegExp(`[${UNKNOWN}${FETCHED}]`);

/** Undefined when the effect names all that it touches, or opens a tree without showing it. */
export function reachOf(effect: FileEffect, layout: Layout): Reach | undefined {
  const { access, path, literal, search } = effect;
  const takesTree =
    access !== "probe" && (effect.recursive || access === "move" || effect.copyOf !== undefined);
  if (isLiteral(path) && (literal || !isGlob(path)))
    return takesTree && access !== "name" ? { root: path, glob: "**", search } : undefined;
  if (access === "probe" && path.endsWith(LISTED)) return undefined;
  // Anything at all may be handed to an unknown program, and a new directory holds nothing yet.
  if ((isUnbounded(path) && (access === "mention" || access === "name")) || effect.directory)
    return undefined;

  const pattern = asPattern(path, layout);
  if (pattern === undefined) return undefined;
  const root = globRoot(pattern);
  const tail = pattern.slice(root.length).replace(/^\/|\/$/g, "");
  const skipsIgnored = path.endsWith(LISTED) || search?.skipsIgnored;
  return { root, glob: takesTree ? `${tail}/**` : tail, search: { ...search, skipsIgnored } };
}

/** A glob for whatever the path may turn out to be. One that starts nowhere is taken to lie in the project. */
function asPattern(path: string, layout: Layout): string | undefined {
  const [start = "", ...later] = path.includes("\n") ? ["", ""] : path.split(ANY_TEXT);
  const rest = later.at(-1);
  const known = start.length > 1 ? start : layout.project[0]?.replaceAll("[", "?").concat("/");
  if (known === undefined) return undefined;
  const unknown = rest === undefined ? "" : known.endsWith("/") ? `**/${basename(`*${rest}`)}` : "*/**";
  const pattern = `${known}${unknown}`
    .replaceAll(LISTED, "**/*")
    .replace(new RegExp(`\\*?${TOKEN}+`, "g"), "*");
  return isGlob(normalize(pattern)) ? normalize(pattern) : `${normalize(pattern)}/**`;
}
