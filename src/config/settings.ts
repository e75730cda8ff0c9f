import type * as z from "zod";
import type { Verdict } from "../../shared/verdict.ts";
import type { configSchema, tiersSchema, undoSchema } from "./schema.ts";

type Checked<Schema> = { readonly [Key in keyof z.output<Schema>]: Readonly<z.output<Schema>[Key]> };

export type Tiers = Checked<typeof tiersSchema>;
export type UndoLimits = Checked<typeof undoSchema>;

/** The config file, checked, with every default filled in. */
export interface Config
  extends Omit<Checked<typeof configSchema>, "$schema" | "semanticAdjudication" | "undo"> {
  /** Null selects the single classifier. */
  readonly semanticAdjudication: Tiers | null;
  /** Null when no copies are kept. */
  readonly undo: UndoLimits | null;
}

/** One rule of a policy file. Exactly one of `command`, `path`, `tool`, `url` and `push` is set. */
export interface PolicyRule {
  readonly command?: string;
  readonly path?: string;
  readonly access?: "read" | "write";
  readonly tool?: string;
  readonly url?: string;
  readonly push?: string;
  readonly verdict: Verdict;
  /** It passes no call, and only says that the path holds no secret. That loosens, so its verdict is `allow`. */
  readonly secret?: false;
  readonly reason?: string;
  /** A second reading of what was written, which holds only for paths that are there or are named. */
  readonly guessed?: boolean;
  /** A `skip` example has ruled out the other spellings of its command, or a host that stands without a URL. */
  readonly asTyped?: boolean;
  /** Where it is written, as `file:line`. */
  readonly source: string;
}

/** An absolute path as it was written and as it resolves. */
export interface PathForms {
  readonly spelled: string;
  readonly real: string;
}

/** Everything that the user and the team have set, for one project. Arrays keep their identity until a file changes. */
export interface Settings {
  readonly config: Config;
  readonly rules: readonly PolicyRule[];
  /** What the user's policy tells the judge. */
  readonly context?: string;
  /** `denyPaths`, resolved. */
  readonly protectedPaths: readonly PathForms[];
  readonly ownFiles: OwnFiles;
  /** The file, line and cause, when a restriction could not be read. */
  readonly broken?: string;
}

/** Where the gate keeps what it must protect. */
export interface OwnFiles {
  readonly pluginsDir?: PathForms;
  /** A project file because of which an isolated subagent would come up ungated. */
  readonly droppedBy?: string;
  /** Files and directories that no tool may change. */
  readonly guarded: readonly PathForms[];
  /** Directories that no tool may read either. */
  readonly closed: readonly PathForms[];
}
