// What the store worker keeps, and how it is called.

/** A remembered answer. */
export interface Grant {
  /** A digest of the repository and of what is allowed. The same grant always has the same key. */
  readonly key: string;
  readonly repository: string;
  /** What is allowed, for listing. It is redacted before it is stored. */
  readonly label: string;
  /** Set when it allows every command that starts with these words, and not one exact action. */
  readonly leadingWords: string | null;
  readonly createdAt: number;
}

/** The last accepted version of a guarded file. Every omp process sees the same one. */
export interface AcceptedFile {
  /** Null when it was accepted that the file does not exist. */
  readonly text: string | null;
}

/** The part of the store that the guard uses. Both calls reject while the store is down. */
export interface AcceptedFiles {
  /** Undefined when no version of the file has ever been accepted. */
  accepted(path: string): Promise<AcceptedFile | undefined>;
  /** Once it resolves, every omp process reads this version. */
  accept(path: string, text: string | null): Promise<void>;
}
