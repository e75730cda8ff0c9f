// Puts the question of what new code a call would run, once for each project in which it works.
import { relative } from "node:path";
import { isCache } from "../../shared/build-output.ts";
import { messageOf } from "../../shared/errors.ts";
import type { NewCode, Question } from "../../shared/new-code/protocol.ts";
import type { Action } from "../action/action.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { placesOf } from "./places.ts";
import { loadedBy, revisionsIn, runsCode } from "./running.ts";
import { writesOf } from "./writes.ts";

export interface Surroundings {
  readonly workspace: Workspace;
  readonly since: number;
  /** The other calls that have not ended, the oldest first. */
  readonly others: readonly Action[];
  /** Whether one of them runs this project's code, and so may run what is written meanwhile. */
  isBeingRun(root: string): boolean;
  ask(question: Question): Promise<NewCode>;
}

/** Empty when all that the call would run is tame or reviewed. It never rejects: a failure is a doubt. */
export async function findNewCode(action: Action, around: Surroundings): Promise<NewCode[]> {
  const runs = runsCode(action);
  const own = await writesOf(action);
  if (!runs && own.length === 0) return [];
  const others = runs ? around.others : [];
  const writes = [...(await Promise.all(others.map(writesOf))).flat(), ...own];
  const revisions = runs ? revisionsIn([...others, action]) : [];
  const loaded = await loadedBy(action);
  // A compiler or a formatter is not taken to run anything, so a change to an installed package is read at once.
  const changesPackage = (root: string): boolean => own.some(({ path }) => isCache(relative(root, path)));
  const places = (await placesOf(action, around.workspace)).filter(
    ({ root }) => runs || around.isBeingRun(root) || changesPackage(root),
  );
  const found = await Promise.all(
    places.map((place) =>
      around.ask({ place, since: around.since, runs, writes, loaded, revisions }).catch(
        (error: unknown): NewCode => ({
          repository: place.repository,
          keys: [],
          excerpts: [],
          isTooLong: false,
          doubts: [messageOf(error)],
        }),
      ),
    ),
  );
  return found.filter(({ keys, doubts }) => keys.length + doubts.length > 0);
}
