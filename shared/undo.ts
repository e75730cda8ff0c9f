// What is kept so that a call can be undone, and how the store worker is asked for it.
import type { Committed } from "./changed-files.ts";

/** What is at a path. */
export type FileState =
  | { readonly kind: "absent" }
  | { readonly kind: "directory"; readonly mode: number }
  | { readonly kind: "link"; readonly to: string }
  | { readonly kind: "file"; readonly mode: number; readonly hash: string }
  /** It was as in a commit, so git holds it and no copy was made. */
  | ({ readonly kind: "committed" } & Committed)
  /** `why` follows the path in a sentence. `stamp` tells whether it has changed since. */
  | { readonly kind: "unkept"; readonly why: string; readonly stamp: string };

export interface Change {
  readonly path: string;
  readonly before: FileState;
  readonly after: FileState;
}

export interface NamedPath {
  /** Absolute, with the links above it followed. */
  readonly path: string;
  readonly recursive: boolean;
  /** It may be the only copy, so a failure to keep it is reported. */
  readonly required: boolean;
}

/** The directories in which a call may change files that it does not name. */
export interface Sweep {
  readonly roots: readonly string[];
  /** The files that git ignores are at stake too. */
  readonly ignored: boolean;
  /** Without `ignored`, they are at stake in these directories alone. */
  readonly ignoredIn: readonly NamedPath[];
  /** Git brings in a commit's files, and replaces an ignored one of the same name without a word. */
  readonly bringsCommit: boolean;
  /** The call is meant to discard these files, so they count as named. */
  readonly required: boolean;
}

export interface Scope {
  readonly named: readonly NamedPath[];
  readonly sweep?: Sweep;
}

export interface Retention {
  readonly days: number;
  readonly megabytes: number;
}

export interface CallFacts {
  readonly id: string;
  /** It is redacted, but not escaped for a terminal. */
  readonly label: string;
  readonly cwd: string;
}

export interface EndedCall extends CallFacts {
  readonly at: number;
  readonly changes: readonly Change[];
}

export interface Trouble {
  readonly path: string;
  /** It follows the path: "is larger than 100 MB". */
  readonly why: string;
}

/** A whole call, or the newest copies at or beneath a path that differ from what is there. */
export type UndoTarget = { readonly id: string } | { readonly path: string };

export interface Undone {
  /** The call whose changes were undone. */
  readonly call: CallFacts;
  /** The undo is a call too, so that it can be undone. */
  readonly id: string;
  readonly restored: readonly string[];
  readonly removed: readonly string[];
  readonly failed: readonly Trouble[];
}

/** One path as it is, and as an undo would leave it. The texts are absent for all but small text files. */
export interface Preview {
  readonly path: string;
  readonly now: FileState;
  readonly wanted: FileState;
  readonly texts?: readonly [now: string, wanted: string];
}

export interface CopyTotals {
  readonly count: number;
  readonly bytes: number;
}

export interface UndoApi {
  /** Resolves, once the copies are on disk, to a required file that could not be kept. A repeat starts afresh. */
  keepCopies(
    call: CallFacts & { scope: Scope; retention: Retention; since?: number },
  ): Promise<Trouble | undefined>;
  /** For a call that will not run. */
  forgetCall(id: string): void;
  /**
   * Records what the call changed, and resolves to whether there was anything. `waiting` are the calls that may
   * run next: their files are looked at too, so that what they will replace is kept.
   */
  endCall(call: { id: string; waiting: readonly string[] }): Promise<boolean>;
  /** The files in which an ended call wiped out the person's own uncommitted work. */
  lossesOf(id: string): Promise<string[]>;
  /** The calls that changed kept files, the newest first. */
  recentCalls(most: number): Promise<EndedCall[]>;
  previewUndo(request: { target: UndoTarget; retention: Retention }): Promise<Preview[]>;
  /** Undefined when there is no such call, or no copy that differs. */
  undo(request: { target: UndoTarget; retention: Retention }): Promise<Undone | undefined>;
}

/** Short enough to type. */
export function newCallId(): string {
  return crypto.randomUUID().replace("-", "").slice(0, 10);
}

/** Whether there was something at the path that can be put back. */
export function isKept({ kind }: FileState): boolean {
  return kind !== "absent" && kind !== "unkept";
}
