// What the store worker keeps, and how it is called.
import type { ReviewApi } from "./new-code/protocol.ts";
import type { CopyTotals, UndoApi } from "./undo.ts";

/** A remembered answer. */
export interface Grant {
  /** A digest of the repository and of what is allowed. The same grant always has the same key. */
  readonly key: string;
  readonly repository: string;
  /** What is allowed, for listing. It is redacted before it is stored. */
  readonly label: string;
  /** Null for one exact action. Otherwise the words that a command must start with, `<tool> NAME` or `<site> HOST`. */
  readonly leadingWords: string | null;
  readonly createdAt: number;
}

/** How many calls that went to the judge, or to the person, a grant would have let through. */
export interface Suggestion {
  /** As a grant's `leadingWords`. */
  readonly scope: string;
  readonly judged: number;
  readonly asked: number;
}

export interface Tally extends Pick<Grant, "key" | "repository">, Omit<Suggestion, "scope"> {
  /** Null when such a call was refused, so that the grant is never suggested. */
  readonly scope: string | null;
}

/** The last accepted version of a guarded file. Every omp process sees the same one. */
export interface AcceptedFile {
  /** Null when it was accepted that the file does not exist. */
  readonly text: string | null;
}

/** Both calls reject while the store is down. */
export interface AcceptedFiles {
  /** Undefined when no version of the file has ever been accepted. */
  accepted(path: string): Promise<AcceptedFile | undefined>;
  /** Once it resolves, every omp process reads this version. */
  accept(path: string, text: string | null): Promise<void>;
}

export interface Lookout {
  /**
   * A mark that stays the same only while none of these files changes. Their paths are joined by NUL, since one
   * string crosses threads cheaply. Undefined when the store does not answer at once.
   */
  markOf(paths: string): Promise<string | undefined>;
}

export interface GrantSnapshot {
  /** Changes whenever the grants may have, through any omp process. */
  readonly version: string;
  readonly grants: readonly Grant[];
}

/** One audit record on its way to the disk. */
export interface AuditEntry {
  readonly id: string;
  readonly sessionId: string;
  /** An `AuditRecord` without its `actionLine`. As text, it has a size and can no longer change. */
  readonly json: string;
  readonly redact: boolean;
}

/** Every write can be repeated without harm, since a worker may die between writing and answering. */
export interface StoreApi extends UndoApi, ReviewApi {
  /** Undefined when nothing has changed since that version. */
  grantsSince(version: string | undefined): GrantSnapshot | undefined;
  keep(grant: Grant): void;
  revoke(keys: readonly string[]): void;
  accepted(path: string): AcceptedFile | undefined;
  accept(file: AcceptedFile & { readonly path: string }): void;
  /** With `resent`, the entries that are in the log already are skipped. */
  append(batch: { readonly entries: readonly AuditEntry[]; readonly resent: boolean }): void;
  markOf(paths: string): string;
  tally(tallies: readonly Tally[]): void;
  /** For a repository, the best first. */
  suggestions(repository: string): Suggestion[];
}

export interface StoreCallbacks {
  setAside(path: string): void;
  copiesCounted(totals: CopyTotals): void;
}
