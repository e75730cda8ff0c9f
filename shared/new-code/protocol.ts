// What is asked about a project's new code, and what comes back.

/** Where a call works. */
export interface Place {
  /** The top of the checkout, or the project's directory outside git. */
  readonly root: string;
  /** What all worktrees of the repository have in common. Reviews belong to it. */
  readonly repository: string;
  /** The root, and the directories beneath it in which the call works and that are or may become repositories. */
  readonly checkouts: readonly string[];
}

/** What a call is about to do to a file. */
export type Write = { readonly path: string } & (
  | { readonly kind: "whole" | "addition"; readonly text: string }
  | { readonly kind: "replacement"; readonly old: string; readonly text: string; readonly all: boolean }
  | { readonly kind: "copy"; readonly from: string }
  | { readonly kind: "unknown" }
);

export interface Question {
  readonly place: Place;
  /** When the call came. A look at the disk that began later is recent enough. */
  readonly since: number;
  /** In their order. */
  readonly writes: readonly Write[];
  /** The code that is there already runs: always, never, or only if git has one of these hooks. */
  readonly runs: boolean | { readonly hooks: readonly string[] };
  /** The files that the call names as code, and the directories in which it runs some. Links are followed. */
  readonly loaded: readonly string[];
  /** Words that may name commits whose files git is about to bring in. */
  readonly revisions: readonly string[];
}

/** What is unreviewed in one file. */
export interface Excerpt {
  readonly path: string;
  /** With links followed. */
  readonly real: string;
  /** The file is not like this yet. */
  readonly upcoming: boolean;
  /** `what` follows the line in a sentence: "deletes files". A file that cannot be read has one note, on no line. */
  readonly notes: readonly { readonly line?: number; readonly what: string; readonly removed?: string }[];
  readonly blocks: readonly { readonly firstLine: number; readonly text: string }[];
}

export interface Refusal {
  /** `ask`: a person may still allow the code. */
  readonly verdict: "ask" | "deny";
  readonly by: "judge" | "person";
  readonly reason: string;
}

export interface NewCode {
  readonly repository: string;
  /** One for each unreviewed passage. It stays the same while the passage does, wherever in its file it moves. */
  readonly keys: readonly string[];
  readonly excerpts: readonly Excerpt[];
  /** There is too much to show, so the excerpts only name the first few files. */
  readonly isTooLong: boolean;
  /** Why there may be more that could not be read. */
  readonly doubts: readonly string[];
  /** An earlier refusal, none of whose passages has changed. The excerpts are then those that it refused. */
  readonly refusal?: Refusal;
}

/** An allowed call that may add code in a way that the next listing would not show. */
export interface Work {
  readonly id: string;
  readonly place: Place;
  readonly since: number;
  /** The files that it names and writes. */
  readonly written: readonly string[];
  /** What it copies or moves. The written files in a directory stay written where that goes. */
  readonly copies: readonly { readonly from: string; readonly path: string }[];
  /** It may commit, or write files that it does not name. */
  readonly isOpenEnded: boolean;
  /** It may have run already. */
  readonly isLate?: boolean;
}

export interface Outcome {
  readonly repository: string;
  readonly keys: readonly string[];
  /** Absent when the code was allowed. */
  readonly refusal?: Refusal;
}

export interface ReviewApi {
  findNewCode(question: Question): Promise<NewCode>;
  beginWork(work: Work): Promise<void>;
  endWork(id: string): Promise<void>;
  settleCode(outcome: Outcome): void;
  /** Turns each of the repository's refusals into an ask, and counts them. */
  reconsider(repository: string): number;
}
