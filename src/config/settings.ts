import type { Verdict } from "../../shared/verdict.ts";

/** The config file, checked, with every default filled in. */
export interface Config {
  readonly allow: readonly string[];
  readonly deny: readonly string[];
  readonly denyPaths: readonly string[];
  readonly ignoreTools: readonly string[];
  readonly builtinDenyFloor: boolean;
  readonly classifierModel: string | null;
  readonly toggleShortcut: string | null;
  readonly audit: boolean;
  readonly auditRedactSecrets: boolean;
  readonly notifyAllows: boolean;
  readonly classifierMinConfidence: number | null;
  readonly classifierFallbackModel: string | null;
  readonly classifierFallbackMode: "enforce" | "shadow";
  /** Null selects the single classifier. */
  readonly semanticAdjudication: Tiers | null;
  readonly judgeConcurrency: number;
  readonly askTimeoutMs: number;
}

export interface Tiers {
  readonly tier1Model: "builtin" | "lancet";
  readonly tier1Lancet: {
    readonly enabled: boolean;
    /** Absolute. */
    readonly modelPath: string;
    readonly riskyThreshold: number;
    readonly riskyAction: "ask" | "block";
  };
  /** Without the `@`. */
  readonly tier2Role: string;
  readonly tier2TimeoutMs: number;
}

/** One rule of a policy file. Exactly one of `command`, `path` and `tool` is set. */
export interface PolicyRule {
  readonly command?: string;
  readonly path?: string;
  readonly access?: "read" | "write";
  readonly tool?: string;
  readonly verdict: Verdict;
  readonly reason?: string;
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
