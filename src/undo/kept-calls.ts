// The calls for which copies are kept, from just before each is allowed until it has ended.
import { relative } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import { REDACTED_CHARACTERS, redactForLog } from "../../shared/secrets/redact.ts";
import { type CallFacts, newCallId, type Retention, type Scope } from "../../shared/undo.ts";
import type { Action } from "../action/action.ts";
import type { Store } from "../bus/store.ts";
import { Unfinished } from "../bus/unfinished.ts";
import { isGit } from "../effects/effects.ts";
import { type Objection, objection } from "../effects/objections.ts";
import type { Copies, GateRequest } from "../gate/ports.ts";
import { inProject, inTemp } from "../workspace/layout.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { requiredIn, scopeOf } from "./scope.ts";

/** Within the 30 seconds that omp gives a handler. */
const COPY_MS = 25_000;
/** A call's copies wait for those of others, so each call ahead of it adds as much again, up to so many. */
const MOST_AHEAD = 3;
const LONGEST_LABEL = 200;

export interface KeptCallsOptions {
  readonly store: Store;
  readonly workspace: Workspace;
  /** Null while undo is switched off. */
  retention(): Retention | null;
  /** A call has wiped out the person's own uncommitted work in these files. */
  wiped(call: CallFacts, paths: readonly string[]): void;
}

interface Kept {
  readonly call: CallFacts & { readonly scope: Scope; readonly retention: Retention };
  readonly action: Action;
}

export class KeptCalls implements Copies {
  readonly #options: KeptCallsOptions;
  readonly #open = new Map<GateRequest, Kept>();
  /** Each with the agent whose call it is. */
  readonly #recording = new Map<Promise<boolean>, string>();
  readonly #unfinished = new Unfinished();
  #keeping = 0;

  constructor(options: KeptCallsOptions) {
    this.#options = options;
  }

  async keep(request: GateRequest, action: Action, since?: number): Promise<Objection | undefined> {
    const retention = this.#options.retention();
    const scope = retention && (await scopeOf(action, this.#options.workspace));
    if (!scope) return undefined;
    const id = this.#open.get(request)?.call.id ?? newCallId();
    const call = { id, label: labelOf(action), cwd: action.layout.cwd, scope, retention };
    this.#open.set(request, { call, action });
    await this.#recordingsOf(request.agent);
    const ahead = Math.min(this.#keeping + this.#recording.size, MOST_AHEAD);
    this.#keeping++;
    try {
      const trouble = await this.#options.store.write(
        "keepCopies",
        { ...call, since },
        Math.min(request.deadline, Date.now() + COPY_MS * (1 + ahead)),
      );
      return (
        trouble && objection("cannot-be-undone", `it cannot be undone, since ${trouble.path} ${trouble.why}`)
      );
    } catch (error) {
      if (!scope.sweep && requiredIn(scope).length === 0) return undefined;
      return objection(
        "cannot-be-undone",
        `it cannot be undone, since no copy could be kept: ${messageOf(error)}`,
      );
    } finally {
      this.#keeping--;
    }
  }

  keptFor(request: GateRequest): string[] {
    return requiredIn(this.#open.get(request)?.call.scope);
  }

  /** For a call that was not allowed. */
  forget(request: GateRequest): void {
    const id = this.#open.get(request)?.call.id;
    this.#open.delete(request);
    if (id) this.#unfinished.add(this.#options.store.write("forgetCall", id));
  }

  /** Has the call's changes recorded. False for one that could make none. */
  end(request: GateRequest): boolean {
    const kept = this.#open.get(request);
    if (!kept) return false;
    this.#open.delete(request);
    const waiting = this.#openOf(request.agent).map(([, { call }]) => call.id);
    const recorded = this.#record(request.agent, kept.call.id, waiting);
    this.#unfinished.add(recorded.then((hasChanged) => (hasChanged ? this.#tellOfLosses(kept) : undefined)));
    return true;
  }

  /** Resolves when a call of this agent that is allowed already may run: what the last one left is then kept. */
  async beforeNextOf(agent: string): Promise<void> {
    if (this.#openOf(agent).length > 0) await this.#recordingsOf(agent);
  }

  /** While a dialog was open the person may have edited a file that an earlier call of the batch will replace. */
  async renewOthers(request: GateRequest): Promise<void> {
    for (const [other, kept] of this.#openOf(request.agent).filter(([other]) => other !== request)) {
      await this.#record(request.agent, kept.call.id, []);
      if (!this.#open.has(other)) continue;
      const call = { ...kept.call, id: newCallId() };
      this.#open.set(other, { ...kept, call });
      await this.#options.store.write("keepCopies", call, Date.now() + COPY_MS).catch(() => {});
    }
  }

  /** Resolves when the calls that have ended are recorded. */
  finished(): Promise<unknown> {
    return this.#unfinished.ended();
  }

  /** What is not recorded in time is recorded by the next omp, or by `omp-verdict undo`. */
  async stop(): Promise<void> {
    for (const request of [...this.#open.keys()]) this.end(request);
    await this.#unfinished.stop();
  }

  /** Resolves to whether the call changed anything. */
  #record(agent: string, id: string, waiting: readonly string[]): Promise<boolean> {
    const recorded = this.#options.store
      .write("endCall", { id, waiting }, Date.now() + COPY_MS)
      // The store has warned of it, and the copies from before the call remain.
      .catch(() => false)
      .finally(() => this.#recording.delete(recorded));
    this.#recording.set(recorded, agent);
    return recorded;
  }

  /** An agent's next call must not overtake the recording of what its earlier ones changed. */
  #recordingsOf(agent: string): Promise<unknown> {
    return Promise.all(
      [...this.#recording].flatMap(([recorded, owner]) => (owner === agent ? recorded : [])),
    );
  }

  async #tellOfLosses({ call, action }: Kept): Promise<void> {
    const lost = await this.#options.store.write("lossesOf", call.id);
    const paths = lost.filter((path) => inProject(path, action.layout) || !inTemp(path, action.layout));
    if (paths.length > 0 && !handsWorkToGit(action)) this.#options.wiped(call, paths);
  }

  #openOf(agent: string): [GateRequest, Kept][] {
    return [...this.#open].filter(([request]) => request.agent === agent);
  }
}

/** Work that is stashed has left the files, but is not lost. */
function handsWorkToGit({ commands }: Action): boolean {
  const stashes = commands.filter((command) => isGit(command) && command.argv.includes("stash"));
  return stashes.length > 0 && !stashes.some(({ argv }) => argv.includes("drop") || argv.includes("clear"));
}

/** The command or the paths, without secrets. Nothing else of a call's input is stored. */
function labelOf({ call, kind, sources, targets, layout }: Action): string {
  const paths =
    kind === "file" ? targets.slice(0, 5).map(({ spelled }) => relative(layout.cwd, spelled)) : [];
  const text = [call.tool, ...(kind === "shell" ? sources.slice(0, 1) : new Set(paths))].join(" ");
  return redactForLog(text.slice(0, REDACTED_CHARACTERS)).slice(0, LONGEST_LABEL).toWellFormed();
}
