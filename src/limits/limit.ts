/** What a limit forbids. `run` covers whatever is done by a command or tool with a name: a commit, a push, the tests. */
export type Deed = "change" | "create" | "delete" | "open" | "run" | "install" | "delegate";

/** Something that the person seems to have told the agent not to do. Whether they did is for the judge to say. */
export interface Limit {
  readonly deed: Deed;
  /** In lower case: the paths, programs or nouns to which it applies. Without any it applies to all. */
  readonly names: readonly string[];
  /** It applies to all but the names: "only touch src". */
  readonly isInverted: boolean;
  /** The person's sentence. */
  readonly words: string;
  /** It is meant to outlast an exception: "never commit unless I ask". */
  readonly isStanding: boolean;
}
