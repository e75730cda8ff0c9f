/** Inline code that only computes, prints, and opens files that it names. */
export interface PlainCode {
  /** Without its opening of those files. */
  readonly rest: string;
  readonly reads: readonly string[];
  /** It writes these after it has read them. */
  readonly edits: readonly string[];
  /** It writes these without reading them first. */
  readonly makes: readonly string[];
}
