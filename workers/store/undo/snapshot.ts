// Everything in a call's scope, as it is at one moment.
import { readdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { isCacheName, isInstalled, outputRoot } from "../../../shared/build-output.ts";
import { type Listing, recentListing } from "../../../shared/changed-files.ts";
import { lineage } from "../../../shared/lineage.ts";
import { entryAt } from "../../../shared/stat.ts";
import type { NamedPath, Retention, Scope, Sweep, Trouble } from "../../../shared/undo.ts";
import { type Limits, type StateReader, type States, unkept } from "./states.ts";

/** For what may be the only copy. */
const REQUIRED: Limits = { files: 20_000, fileMegabytes: 100, totalMegabytes: 500 };
/** For what git or a build can bring back, or what is only moved. */
const OPTIONAL: Limits = { files: 2000, fileMegabytes: 10, totalMegabytes: 50 };
const SWEPT: Limits = { files: 10_000, fileMegabytes: 10, totalMegabytes: 200 };

export interface Snapshot {
  readonly states: States;
  /** Of a sweep: the commit of each repository. */
  readonly heads: Listing["heads"];
  /** Whether there was a sweep, and it met every changed and untracked file. */
  readonly complete: boolean;
}

export interface Taken extends Snapshot {
  readonly listed: Listing["files"];
  readonly ignored: Listing["ignored"];
  /** Ignored files that are kept only in case a commit takes their place. */
  readonly bystanders?: readonly string[];
  /** The first required path that is not kept. */
  readonly trouble: Trouble | undefined;
}

export class Snapshots {
  readonly #reader: StateReader;
  readonly #ownDirectories: readonly string[];
  /** By what they look at: the sweep that runs, and the one that waits for it. */
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #waiting = new Map<string, Promise<Taken>>();
  /** The latest that anyone has asked for, since they share the sweeps. */
  #since = 0;

  constructor(reader: StateReader, ownDirectories: readonly string[]) {
    this.#reader = reader;
    this.#ownDirectories = ownDirectories;
  }

  /** A sweep may use a listing that was begun at `since` or later. */
  async take({ named, sweep }: Scope, retention: Retention, since = Date.now()): Promise<Taken> {
    this.#since = Math.min(Math.max(this.#since, since), Date.now());
    const [[required, optional], swept] = await Promise.all([
      this.#byNeed(named, retention),
      sweep && this.#sharedSweep(sweep, within(sweep.required ? REQUIRED : SWEPT, retention)),
    ]);
    const [requiredIgnored, optionalIgnored, bystanders] = await this.#ignored(sweep, swept, retention);
    const states: States = { ...bystanders, ...optionalIgnored };
    for (const part of [swept?.states ?? {}, optional, required, requiredIgnored]) {
      for (const [path, state] of Object.entries(part))
        if (state.kind !== "unkept" || !states[path]) states[path] = state;
    }
    const trouble = troubleIn(required) ?? troubleIn(requiredIgnored) ?? swept?.trouble;
    const atStake = [optional, required, optionalIgnored, requiredIgnored, swept?.states ?? {}];
    return {
      ...{ heads: {}, complete: false, listed: new Map(), ignored: new Set<string>(), ...swept },
      states,
      bystanders: Object.keys(bystanders).filter((path) => !atStake.some((part) => part[path])),
      trouble,
    };
  }

  /** Exactly these paths, under the widest limits. */
  of(paths: Iterable<string>, retention: Retention): Promise<States> {
    return this.#reader.read(paths, within(REQUIRED, retention));
  }

  async #ignored(
    sweep: Sweep | undefined,
    swept: Taken | undefined,
    retention: Retention,
  ): Promise<[required: States, optional: States, bystanders: States]> {
    if (!sweep || !swept) return [{}, {}, {}];
    const [root = "/"] = sweep.roots;
    const inTheWay = sweep.bringsCommit
      ? [...swept.ignored].filter((path) => !isInstalled(relative(root, path)))
      : [];
    const [[required, optional], [, bystanders]] = await Promise.all([
      this.#byNeed(fitted(ignoredAmong(sweep.ignoredIn, swept.ignored)), retention),
      this.#byNeed(fitted(inTheWay.map((path) => ({ path, recursive: true, required: false }))), retention),
    ]);
    return [required, onlyKept(optional), onlyKept(bystanders)];
  }

  #byNeed(named: readonly NamedPath[], retention: Retention): Promise<[required: States, optional: States]> {
    const { required = [], optional = [] } = Object.groupBy(named, (path) =>
      path.required ? "required" : "optional",
    );
    return Promise.all([
      this.#named(required, within(REQUIRED, retention)),
      this.#named(optional, within(OPTIONAL, retention)),
    ]);
  }

  async #named(named: readonly NamedPath[], limits: Limits): Promise<States> {
    const paths = new Set<string>();
    const leftOut: States = {};
    for (const { path, recursive } of named.filter(({ path }) => !this.#isOwn(path))) {
      const tree = recursive ? await this.#tree(path, limits.files - paths.size) : [path];
      if (!tree)
        leftOut[path] = unkept(`holds more than ${limits.files.toLocaleString("en")} files`, entryAt(path));
      for (const found of tree ?? []) paths.add(found);
      // The directories that a write will make are its changes too.
      for (let above = dirname(path); !entryAt(above); above = dirname(above)) paths.add(above);
    }
    return { ...(await this.#reader.read(paths, limits)), ...leftOut };
  }

  /** The path and all that is beneath it, apart from caches. Undefined when that is too much. */
  async #tree(root: string, most: number): Promise<string[] | undefined> {
    const paths = [root];
    const directories = entryAt(root)?.isDirectory() ? [root] : [];
    for (const directory of directories) {
      for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
        const path = join(directory, entry.name);
        if (isCacheName(entry.name) || this.#isOwn(path)) continue;
        if (paths.push(path) > most) return undefined;
        if (entry.isDirectory()) directories.push(path);
      }
    }
    return paths;
  }

  /** A sweep that has begun may have passed a file already, so those who ask meanwhile all share the next one. */
  #sharedSweep(sweep: Sweep, limits: Limits): Promise<Taken> {
    const key = JSON.stringify([sweep.roots, sweep.ignored, sweep.required, limits]);
    const waiting = this.#waiting.get(key);
    if (waiting) return waiting;
    const next = Promise.resolve(this.#running.get(key)).then(() => {
      this.#waiting.delete(key);
      return this.#sweep(sweep, limits);
    });
    const ended = Promise.allSettled([next]).then(() => this.#waiting.has(key) || this.#running.delete(key));
    this.#waiting.set(key, next);
    this.#running.set(key, ended);
    return next;
  }

  async #sweep({ roots, ignored, required }: Sweep, limits: Limits): Promise<Taken> {
    const listing = await recentListing(roots, ignored, this.#since);
    const { files: listed, complete: isListed } = listing;
    for (const path of listed.keys()) if (this.#isOwn(path)) listed.delete(path);
    const [root = "/"] = roots;
    const { work = [], output = [] } = Object.groupBy(listed.keys(), (path) =>
      !listed.get(path) && outputRoot(relative(root, path)) ? "output" : "work",
    );
    const states = await this.#reader.read([...work, ...output].slice(0, limits.files), limits);
    const complete = isListed && listed.size <= limits.files;
    const trouble = complete
      ? troubleIn(states)
      : { path: root, why: "holds too many files that git does not" };
    return { ...listing, states, complete, listed, trouble: required ? trouble : undefined };
  }

  #isOwn(path: string): boolean {
    return this.#ownDirectories.some((directory) => path.startsWith(`${directory}/`));
  }
}

/** What git ignores in these directories. */
function ignoredAmong(directories: readonly NamedPath[], ignored: Listing["ignored"]): NamedPath[] {
  if (directories.length === 0) return [];
  const given = Map.groupBy(directories, ({ path }) => path);
  return [
    ...directories.filter(({ path }) => lineage(dirname(path)).some((above) => ignored.has(above))),
    ...[...ignored].flatMap((path): NamedPath[] => {
      const around = lineage(path).flatMap((above) => given.get(above) ?? []);
      return around.length > 0
        ? [{ path, recursive: true, required: around.some(({ required }) => required) }]
        : [];
    }),
  ];
}

/** As many optional paths as may be kept. Single files come first, so that no tree can crowd them out. */
function fitted(paths: readonly NamedPath[]): NamedPath[] {
  const optional = paths.filter(({ required }) => !required).slice(0, OPTIONAL.files);
  const { files = [], trees = [] } = Object.groupBy(optional, ({ path }) =>
    entryAt(path)?.isDirectory() ? "trees" : "files",
  );
  return [...paths.filter(({ required }) => required), ...files, ...trees];
}

/** What did not fit is no change of the call's. */
function onlyKept(states: States): States {
  return Object.fromEntries(Object.entries(states).filter(([, { kind }]) => kind !== "unkept"));
}

function troubleIn(states: States): Trouble | undefined {
  for (const [path, state] of Object.entries(states))
    if (state.kind === "unkept") return { path, why: state.why };
  return undefined;
}

/** One call's copies from before and after it must fit the room together. */
function within(limits: Limits, { megabytes }: Retention): Limits {
  return { ...limits, totalMegabytes: Math.min(limits.totalMegabytes, megabytes / 4) };
}
