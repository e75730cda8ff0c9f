// From paths as they were written to the files that they reach: links followed, globs matched, trees searched.

import { basename, dirname, extname, normalize } from "node:path";
import { isSensitive, TYPICAL_SECRET_NAMES } from "../../shared/secrets/paths.ts";
import { entriesOf } from "../../shared/stat.ts";
import { type FileEffect, removesOrLocks, replaces } from "../effects/effects.ts";
import { display, isLiteral, isUnbounded, LISTED, TOKEN } from "../effects/markers.ts";
import { expandGlob, globMatcher, globRoot, isGlob, tellingMatches } from "../workspace/glob.ts";
import { inProject, inTemp, type Layout } from "../workspace/layout.ts";
import { MAX_PATH_LENGTH } from "../workspace/paths.ts";
import { realLocation, realPath } from "../workspace/real-path.ts";
import { walk } from "../workspace/tree.ts";
import { filterInTurns, makeWay, mapInTurns, timeLimit } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Target } from "./action.ts";
import { markRecoverable, type Scene } from "./recoverable.ts";
import { isVast, namesSecrets, opensOnlyCode, secretsBeneath, withoutUnlisted } from "./secrets-reached.ts";

const MAX_TARGETS = 50_000;
/** After this much work, no more of a call's globs and trees are looked into. */
const MAX_SEARCH_MS = 5000;
/** A glob's tail that matches everything in a directory, as `*` and `.[!.]*` do. */
const EVERYTHING = /^(\/\.?(\?|\[[^/\]]+\])*\*+)+\/?$/;
/** Where a path goes on to any depth. */
const TREE = new RegExp(`/\\*\\*/|/${LISTED}$`);
/** What becomes of a secret file that a search comes across. */
const PASSING = { lines: "withheld", altered: "possible" } as const;

export async function findTargets(files: readonly FileEffect[], scene: Scene): Promise<Target[]> {
  if (files.length === 0) return [];
  const survey = new Survey(scene.layout, scene.workspace);
  for (const file of files) await survey.add(file);
  return markRecoverable(survey.found, scene);
}

class Survey {
  readonly found: Target[] = [];
  readonly #layout: Layout;
  readonly #workspace: Workspace;
  readonly #links: Map<string, string>;
  readonly #resolved = new Map<string, string>();
  readonly #movedFrom = new Map<string, string>();
  readonly #isOutOfTime = timeLimit(MAX_SEARCH_MS);

  constructor(layout: Layout, workspace: Workspace) {
    this.#layout = layout;
    this.#workspace = workspace;
    this.#links = workspace.ledger.pendingLinks();
  }

  async add(effect: FileEffect): Promise<void> {
    await makeWay();
    const { path, access } = effect;
    const deepAt = effect.literal ? -1 : path.search(TREE);
    // Several lines of a listing in one word stand for any one of them.
    const isListing = path.includes("\n") && (isGlob(path) || !isLiteral(path));
    if (isUnbounded(path) || isListing || path.length > MAX_PATH_LENGTH) {
      this.#push(effect, path.slice(0, MAX_PATH_LENGTH), {
        uncertain: "is only known at run time",
        unbounded: true,
      });
    } else if (access === "name") {
      await this.#addName(effect);
    } else if (access === "probe" && path.endsWith(`/${LISTED}`)) {
      this.#push(effect, path.replace(LISTED, ""), { recursive: true });
    } else if (access === "read" && deepAt !== -1 && !isGlob(path.slice(0, deepAt))) {
      await this.#addPath(asSearch(effect, deepAt), path.slice(0, deepAt) || "/");
    } else if (!effect.literal && isGlob(path)) {
      await this.#addGlob(effect);
    } else {
      await this.#addPath(effect, path);
    }
    if (replaces(effect) && !isUnbounded(path)) await this.#addReplaced(effect);
  }

  /** The files that a write replaces without naming them: those of a glob's matches, of a tree or of an archive. */
  async #addReplaced(effect: FileEffect): Promise<void> {
    const { path, copyOf, literal, recursive } = effect;
    if (copyOf === undefined) {
      if (recursive && path.endsWith(`/${TOKEN}`)) this.#addReplacedTree(effect, dirname(path));
    } else if (literal || !isGlob(copyOf)) {
      if (!isGlob(path) || literal) await this.#addNamesakes(effect, copyOf, path);
    } else if (isNamedBySource(effect) || !isGlob(path)) {
      const sources = await this.#matchesOf(copyOf);
      if (!sources) this.#push(effect, path, { uncertain: "may overwrite more files than can be checked" });
      for (const source of sources ?? []) {
        await makeWay();
        const target = isGlob(path) ? `${dirname(path)}/${basename(source)}` : path;
        this.#push({ ...effect, path: target, copyOf: source, literal: true }, target);
        await this.#addNamesakes(effect, source, target);
      }
    }
  }

  /** When one directory is put onto another, the files that both have are replaced. */
  async #addNamesakes(effect: FileEffect, source: string, target: string): Promise<void> {
    const { kindOf } = this.#workspace;
    if (kindOf(target) !== "directory" || kindOf(source) === "file") return;
    // A source that is not there yet may be a tree by then.
    if (!kindOf(source) && !effect.recursive) return;
    const namesake = (path: string): string => target + path.slice(source.length);
    const isShared = (path: string): boolean => kindOf(namesake(path)) === "file";
    const shared = kindOf(source) && this.#hasRoom() ? await walk(source, isShared) : undefined;
    if (!shared) this.#addReplacedTree(effect, target);
    for (const copyOf of shared ?? []) {
      await makeWay();
      const path = namesake(copyOf);
      this.#push({ access: "write", path, copyOf, literal: true }, path);
    }
  }

  #addReplacedTree({ byShell }: FileEffect, path: string): void {
    if (entriesOf(path).length > 0 && !this.#layout.temp.includes(realPath(path)))
      this.#push({ access: "write", path, recursive: true, byShell }, path);
  }

  /** A name raises no doubt, but what it matches may be a protected path. */
  async #addName(effect: FileEffect): Promise<void> {
    const path = effect.path.replace(LISTED, "");
    const isPattern = !effect.literal && isGlob(path) && !path.includes("/**/");
    this.#push(effect, path);
    if (isPattern)
      await mapInTurns((await this.#matchesOf(path)) ?? [], (match) => this.#push(effect, match));
  }

  async #addPath(effect: FileEffect, path: string, secrecy?: Target["secrecy"]): Promise<void> {
    await makeWay();
    const link = effect.access === "write" ? this.#linkLeft(effect, path) : undefined;
    const target = this.#push(effect, path, { link, secrecy });
    if (link) {
      this.#addLinkEnd(link.to);
      this.#links.set(link.at, link.to);
    }
    if (effect.to !== undefined) this.#movedFrom.set(effect.to, path);
    const carries = effect.access === "move" || (effect.access === "read" && effect.recursive);
    const kind = carries ? this.#workspace.kindOf(target.real) : "file";
    // What is searched may be made by an earlier command.
    const mayBeTree = kind === undefined && effect.search?.output !== undefined && extname(path) === "";
    if (kind === "directory" || mayBeTree) await this.#addSecrets(effect, target);
    if (effect.copyOf !== undefined) await this.#addLinksBeneath(effect, effect.copyOf);
  }

  /** The secrets that reading a tree would show, or that moving it would put out of this check's sight. */
  async #addSecrets(effect: FileEffect, target: Target): Promise<void> {
    const { search } = effect;
    const doubt = (uncertain: string): unknown =>
      this.#push(effect, target.spelled, { real: target.real, uncertain });
    const isFiltered = search?.output !== undefined && !search.include?.some(namesSecrets);
    if (search?.output === "altered" && !opensOnlyCode(search))
      doubt("is searched, and the output is changed or kept before a secret file's lines can be taken out");
    if (isFiltered && isVast(target.real, this.#layout)) doubt("is a home or system directory");
    if (isFiltered && search.skipsLinks) return;

    const reached = this.#hasRoom() ? await secretsBeneath(target.real, search, this.#layout) : undefined;
    if (!reached?.isComplete) doubt("reaches too far to be checked for secrets");
    const access = effect.access === "read" ? "read" : "mention";
    const secrets = await withoutUnlisted(effect, target.real, (!isFiltered && reached?.secrets) || []);
    await mapInTurns([...secrets, ...(reached?.exits ?? [])], (path) => this.#push({ access, path }, path));
  }

  /** A later command can go through a link that a copied or moved tree holds, under a name that is not on disk yet. */
  async #addLinksBeneath(effect: FileEffect, source: string): Promise<void> {
    if (this.#workspace.kindOf(source) !== "directory") return;
    const links = this.#hasRoom() ? await walk(source, (_, entry) => entry.isSymbolicLink()) : undefined;
    if (!links) this.#push(effect, effect.path, { uncertain: "is too large to check for links" });
    await mapInTurns(links ?? [], (link) => this.#addLinkEnd(link));
  }

  /** Making a way to a path hands it to whatever runs next, or in the loop's next turn. */
  #addLinkEnd(path: string): void {
    this.#push({ access: "mention", path }, realPath(path));
  }

  async #addGlob(effect: FileEffect): Promise<void> {
    const { path } = effect;
    const isDeep = path.includes("/**/");
    // A write can make a new file in each directory that is matched.
    const matches = await this.#matchesOf(path, effect.access === "write");
    const uncertain = matches ? doubtAbout(path, matches) : "matches too many files to check";
    const root = globRoot(path);
    const empties = EVERYTHING.test(path.slice(root === "/" ? 0 : root.length));
    const recursive = effect.recursive === true || isDeep || effect.access === "move";
    // Taking everything in a directory is taking the directory.
    const takesRoot = empties && recursive && removesOrLocks(effect.access);
    this.#push(effect, takesRoot ? root : path, {
      pattern: true,
      recursive,
      ...(uncertain && { uncertain }),
    });
    // `cp a/*.md b/` only replaces those of b's files that a has too.
    const each = isNamedBySource(effect) ? { ...effect, keeps: true } : effect;
    const found = matches ?? (this.#hasRoom() ? await tellingMatches(path) : []);
    // `grep x *` comes across a secret file, where `grep x .e*` is after it.
    const output = namesSecrets(path) || found.every(isSensitive) ? undefined : effect.search?.output;
    for (const match of found) {
      const isPassing = output && isSensitive(match) && inProject(realPath(match), this.#layout);
      await this.#addPath(each, match, isPassing ? PASSING[output] : undefined);
    }
    // `cp x/* .` also brings what the call has just put in x, which is not on disk yet.
    for (const source of this.#writtenMatching(effect.copyOf))
      await this.#addPath({ ...effect, copyOf: source }, `${dirname(path)}/${basename(source)}`);
  }

  #writtenMatching(glob: string | undefined): string[] {
    if (glob === undefined || !isGlob(glob) || !this.#hasRoom()) return [];
    const matches = globMatcher(normalize(glob));
    const written = this.found.filter(
      ({ access, pattern, spelled }) => access === "write" && !pattern && matches(spelled),
    );
    return [...new Set(written.map(({ spelled }) => spelled))].filter(
      (path) => !this.#workspace.kindOf(path),
    );
  }

  async #matchesOf(glob: string, mayBeNew = false): Promise<string[] | undefined> {
    const matches = this.#hasRoom() ? await expandGlob(glob) : undefined;
    return matches && filterInTurns(matches, (match) => mayBeNew || this.#workspace.kindOf(match || "/"));
  }

  #push(effect: FileEffect, path: string, facts?: Partial<Target>): Target {
    const shown = display(path);
    const absolute = shown.startsWith("/") ? shown : `/${shown}`;
    const onDisk = this.#resolved.get(absolute) ?? realPath(absolute);
    this.#resolved.set(absolute, onDisk);
    const real = this.#links.size === 0 ? onDisk : realPath(absolute, this.#links);
    const isVague = !isLiteral(path) && !(inTemp(real, this.#layout) && !path.includes(LISTED));
    const vagueness = isVague ? "is only known at run time" : undefined;
    const found: Target = {
      effect,
      access: effect.access,
      spelled: normalize(absolute).replace(/(?<=.)\/$/, ""),
      real,
      recursive: effect.recursive === true || effect.access === "move",
      pattern: false,
      byShell: effect.byShell,
      uncertain: real === onDisk ? vagueness : "leads through a link that is about to be made",
      ...facts,
    };
    this.found.push(found);
    return found;
  }

  /** The link that a write leaves. A copied or moved link is one too. */
  #linkLeft({ linkTo, copyOf }: FileEffect, path: string): Target["link"] {
    const source = copyOf ?? this.#movedFrom.get(path);
    const isLink = source !== undefined && realPath(source, this.#links) !== realLocation(source);
    const to = linkTo ?? (isLink ? source : undefined);
    return to === undefined ? undefined : { at: realLocation(path), to: display(to) };
  }

  #hasRoom(): boolean {
    return this.found.length < MAX_TARGETS && !this.#isOutOfTime();
  }
}

/** Whether a copy of each match of a glob keeps its name, in one directory. */
function isNamedBySource({ path, copyOf }: FileEffect): boolean {
  return copyOf !== undefined && basename(copyOf) === basename(path) && !isGlob(dirname(path));
}

/** Reading the files that `find` or `git ls-files` lists is a search of their tree. */
function asSearch(effect: FileEffect, deepAt: number): FileEffect {
  const tail = effect.path.slice(deepAt + 1);
  const narrowed = tail === LISTED ? { skipsIgnored: true } : effect.recursive ? {} : { include: [tail] };
  return {
    ...effect,
    recursive: true,
    search: { output: effect.search?.output, skipsLinks: true, ...narrowed },
  };
}

function doubtAbout(pattern: string, matches: readonly string[]): string | undefined {
  if (matches.some((match) => /\/-[^/]*$/.test(match))) return "matches a file that is named like an option";
  const suspects =
    matches.length > 0
      ? []
      : pattern.split("/").filter((segment) => /^(\.|\w\w)/.test(segment) && isGlob(segment));
  return suspects.some((segment) => TYPICAL_SECRET_NAMES.some(globMatcher(segment)))
    ? "could match a secret"
    : undefined;
}
