import { lineage } from "../../shared/lineage.ts";
import { entryAt } from "../../shared/stat.ts";
import type { Staging } from "./git-additions.ts";
import type { GitStep } from "./git-losses.ts";
import { KnownContent, type Standing, stampAt } from "./known-content.ts";
import { isWithin } from "./paths.ts";
import { realPath } from "./real-path.ts";

/** Of one call's files, so many are remembered. */
const MAX_NOTED = 200;

/** What the ledger needs to know of a path that a call touches. */
export interface Touch {
  readonly access: string;
  readonly spelled: string;
  readonly real: string;
  readonly recursive: boolean;
  /** It leaves a link. */
  readonly link?: { readonly at: string; readonly to: string };
  /** What it leaves there is new, and not something moved in from elsewhere. */
  readonly creates?: boolean;
  readonly effect: {
    readonly keeps?: boolean;
    readonly to?: string;
    readonly copyOf?: string;
    readonly directory?: boolean;
    readonly isBuilt?: boolean;
    readonly git?: GitStep;
    readonly staging?: Staging;
    readonly content?: string;
  };
}

export interface AllowedCall {
  readonly call: { readonly session?: string; readonly input?: unknown };
  readonly commands: readonly { readonly argv: readonly string[] }[];
  readonly targets: readonly Touch[];
  readonly writesUnnamed: boolean;
}

interface Pending {
  readonly action: AllowedCall;
  readonly written: ReadonlySet<string>;
  /** The writes that reach what lies beneath their paths: trees and links. */
  readonly deep: readonly Touch[];
  /** Notes what the call has turned out to do. */
  settle(shown: string): void;
}

/** What a ledger knows of builds and of pending calls. Plain data. */
export interface LedgerMemory {
  readonly built: ReadonlyMap<string, string | undefined>;
  readonly pending: readonly Omit<Pending, "settle">[];
}

/** What the allowed calls are about to write, and what those that have ended read and wrote. */
export class Ledger {
  readonly known = new KnownContent();
  /** The stamp with which each of the project's programs was left by its build. */
  readonly #built = new Map<string, string | undefined>();
  readonly #pending = new Map<string, readonly Pending[]>();

  begin(key: string, action: AllowedCall): void {
    const writes = action.targets.filter(({ access }) => access === "write");
    this.#pending.set(key, [
      ...(this.#pending.get(key) ?? []),
      {
        action,
        written: new Set(writes.map(({ real }) => real)),
        deep: writes.filter(({ recursive, link }) => recursive || link),
        settle: this.#expect(action),
      },
    ]);
  }

  /** `shown` is the text that the agent got back. */
  end(key: string, shown = ""): void {
    const ended = this.#pending.get(key) ?? [];
    this.#pending.delete(key);
    for (const { settle } of ended) settle(shown);
  }

  memory(): LedgerMemory {
    const pending = this.#all().map(({ action: { commands, targets, writesUnnamed }, written, deep }) => ({
      action: { call: {}, commands, targets, writesUnnamed },
      written,
      deep,
    }));
    return { built: new Map(this.#built), pending };
  }

  /** For a new ledger on another thread, whose calls never end there. */
  recall({ built, pending }: LedgerMemory): void {
    for (const [real, stamp] of built) this.#built.set(real, stamp);
    this.#pending.set(
      "",
      pending.map((call) => ({ ...call, settle() {} })),
    );
  }

  /** Whether the file is as a build of the project's own sources left it. */
  isBuilt(real: string): boolean {
    return this.#built.has(real) && this.#built.get(real) === stampAt(real);
  }

  get isIdle(): boolean {
    return this.#all().every(({ written }) => written.size === 0);
  }

  /** The calls that have been allowed and have not ended, oldest first. */
  pendingCalls(): AllowedCall[] {
    return this.#all().map(({ action }) => action);
  }

  isPending(real: string): boolean {
    return this.#all().some(
      ({ written, deep }) => written.has(real) || deep.some((write) => isWithin(real, write.real)),
    );
  }

  /** Where each link that is about to be made will lead. */
  pendingLinks(): Map<string, string> {
    return new Map(
      this.#all()
        .flatMap(({ deep }) => deep)
        .flatMap(({ link }) => (link ? [[link.at, link.to]] : [])),
    );
  }

  #expect({ call: { session = "" }, targets, writesUnnamed }: AllowedCall): Pending["settle"] {
    const { known } = this;
    const moves = targets.filter(({ access }) => access === "move");
    const outcomes = this.#outcomes(targets, new Set(moves.map(({ real }) => real)), session);
    const stamps = new Map([...outcomes.keys()].map((path) => [path, stampAt(path)]));
    const reads = targets.filter(({ access }) => access === "read").slice(0, MAX_NOTED);
    const noteUnnamed = writesUnnamed && moves.length === 0 ? known.watch(session) : undefined;
    return (shown) => {
      noteUnnamed?.();
      for (const { real, effect } of targets.filter(({ access }) => access === "write")) {
        if (effect.isBuilt) this.#built.set(real, stampAt(real));
        else this.#built.delete(real);
      }
      // A write that failed has left the file as it was.
      for (const [path, standing] of outcomes)
        if (standing && stampAt(path) !== stamps.get(path)) known.noteWritten(path, session, standing);
      if (shown !== "") for (const { real } of reads) known.noteShown(real, session, shown);
    };
  }

  /** What each file that is written will stand as. */
  #outcomes(
    targets: readonly Touch[],
    moved: ReadonlySet<string>,
    session: string,
  ): Map<string, Standing | undefined> {
    const { known } = this;
    const outcomes = new Map<string, Standing | undefined>();
    const edited = (path: string): Standing | undefined =>
      outcomes.has(path) ? outcomes.get(path) : known.standingAfterEdit(path, session);
    // All the matches of a glob have one destination.
    const sources = new Map<string, string>();
    for (const { real, effect } of targets) if (effect.to) sources.set(effect.to, real);
    const movedFrom = new Map(sources.entries().map(([to, real]) => [realPath(to), real]));
    for (const { real, creates, effect } of targets
      .filter(({ access }) => access === "write")
      .slice(0, MAX_NOTED)) {
      const copied = effect.copyOf && realPath(effect.copyOf);
      const source = copied && moved.has(copied) ? copied : movedFrom.get(real);
      if (source) outcomes.set(real, edited(source));
      else if (creates)
        for (const path of [real, lineage(real).findLast((path) => !entryAt(path))])
          outcomes.set(path ?? real, "made");
      else if (effect.keeps) outcomes.set(real, edited(real));
      else outcomes.set(real, edited(real) === "made" ? "made" : "seen");
    }
    return outcomes;
  }

  #all(): Pending[] {
    return [...this.#pending.values()].flat();
  }
}
