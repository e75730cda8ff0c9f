// The calls that write or run code, from their verdict until they have ended, and the reviews that are under way.
import { nanoid } from "nanoid";
import type { NewCode, Outcome, Work } from "../../shared/new-code/protocol.ts";
import type { Action } from "../action/action.ts";
import { PROSE_TOOL } from "../action/tools/uncovered.ts";
import type { Store } from "../bus/store.ts";
import { Unfinished } from "../bus/unfinished.ts";
import type { Reviews } from "../gate/ports.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { findNewCode } from "./find.ts";
import { placesOf } from "./places.ts";
import { runsCode } from "./running.ts";
import { writesOf } from "./writes.ts";

/** Within the 30 seconds that omp gives a handler. */
const READING_MS = 20_000;
const MAX_UNRECORDED = 1000;

interface OpenCall {
  readonly action: Action;
  /** What is written while it runs is reviewed for its sake. */
  readonly isGuarded: boolean;
  work: readonly Work[];
}

export class CodeReviews implements Reviews {
  readonly #store: Store;
  readonly #workspace: Workspace;
  /** By their requests. */
  readonly #open = new Map<object, OpenCall>();
  /** By the keys of the passages: whether the review that is under way has settled them. */
  readonly #underWay = new Map<string, Promise<boolean>>();
  /** What ran while the store was down. It is recorded before new code is next looked for. */
  readonly #unrecorded = new Set<Work>();
  readonly #unfinished = new Unfinished();

  constructor(store: Store, workspace: Workspace) {
    this.#store = store;
    this.#workspace = workspace;
  }

  open(request: object, action: Action, isReviewed: boolean): void {
    this.#open.set(request, { action, isGuarded: isReviewed && runsCode(action) === true, work: [] });
  }

  find(action: Action, since: number, deadline: number): Promise<NewCode[]> {
    const others = [...this.#open.values()].filter((other) => other.action !== action);
    return findNewCode(action, {
      workspace: this.#workspace,
      since,
      others: others.map((other) => other.action),
      isBeingRun: (root) => others.some((other) => other.isGuarded && worksIn(other.action, root)),
      ask: async (question) => {
        await this.#catchUp();
        return this.#store.write("findNewCode", question, Math.min(deadline, Date.now() + READING_MS));
      },
    });
  }

  underWay(found: readonly NewCode[]): Promise<boolean> | undefined {
    return namesOf(found).reduce<Promise<boolean> | undefined>(
      (met, name) => met ?? this.#underWay.get(name),
      undefined,
    );
  }

  announce(found: readonly NewCode[], review: Promise<boolean>): void {
    const names = namesOf(found);
    const ended = review.finally(() => {
      for (const name of names) if (this.#underWay.get(name) === ended) this.#underWay.delete(name);
    });
    for (const name of names) this.#underWay.set(name, ended);
  }

  settle(outcome: Outcome): Promise<boolean> {
    return this.#store.write("settleCode", outcome).then(
      () => true,
      () => false,
    );
  }

  async begin(request: object, since: number): Promise<void> {
    const call = this.#open.get(request);
    if (!call) return;
    const { action } = call;
    const { tool } = action.call;
    // omp itself commits what an isolated subagent has written.
    const isOpenEnded =
      action.writesUnnamed || tool === "task" || (action.kind === "uncovered" && !PROSE_TOOL.test(tool));
    const writes = await writesOf(action);
    const paths = writes.map(({ path }) => path);
    if (!isOpenEnded && paths.length === 0) return;
    call.work = (await placesOf(action, this.#workspace)).map((place) => {
      const written = paths.filter((path) => isWithin(path, place.root));
      const copies = writes.filter((write) => write.kind === "copy");
      return { id: nanoid(), place, since, written, copies, isOpenEnded };
    });
    await Promise.all(
      call.work.map((work) =>
        this.#store.write("beginWork", work).catch(() => {
          if (this.#unrecorded.size < MAX_UNRECORDED) this.#unrecorded.add(work);
        }),
      ),
    );
  }

  /** For a call that has ended, or that will not run. */
  end(request: object): void {
    const work = this.#open.get(request)?.work ?? [];
    this.#open.delete(request);
    // If this fails, the store goes on taking the call for one that runs.
    for (const each of work) this.#unfinished.add(this.#endWork(each));
  }

  /** Resolves when the calls that have ended are recorded. */
  finished(): Promise<unknown> {
    return this.#unfinished.ended();
  }

  /** What is not recorded in time is recorded by the next omp. */
  async stop(): Promise<void> {
    for (const request of [...this.#open.keys()]) this.end(request);
    await this.#unfinished.stop();
  }

  /** Counts the refusals that have become asks. */
  reconsider(repository: string): Promise<number> {
    return this.#store.write("reconsider", repository);
  }

  async #endWork(work: Work): Promise<void> {
    if (this.#unrecorded.has(work)) await this.#catchUp();
    else if (work.isOpenEnded) await this.#store.write("endWork", work.id, Date.now() + READING_MS);
  }

  async #catchUp(): Promise<void> {
    for (const work of this.#unrecorded) {
      await this.#store.write("beginWork", { ...work, isLate: true });
      this.#unrecorded.delete(work);
      if (![...this.#open.values()].some((call) => call.work.includes(work))) await this.#endWork(work);
    }
  }
}

function namesOf(found: readonly NewCode[]): string[] {
  return found.flatMap(({ repository, keys }) => keys.map((key) => `${key} ${repository}`));
}

function worksIn({ layout, commands }: Action, root: string): boolean {
  const directories = new Set([layout.cwd, ...commands.map(({ cwd }) => cwd)]);
  return [...directories].some(
    (directory) => directory.startsWith("/") && isWithin(realPath(directory), root),
  );
}
