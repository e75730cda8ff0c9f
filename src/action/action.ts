import type { Access, Activity, Command, FileEffect, Script, WebRequest } from "../effects/effects.ts";
import type { Objection } from "../effects/objections.ts";
import type { Push } from "../programs/git/pushes.ts";
import type { ShellCall } from "../shell/shell-call.ts";
import type { Layout } from "../workspace/layout.ts";

export interface ToolCall {
  readonly tool: string;
  readonly input: unknown;
  /** The calling agent's working directory. */
  readonly cwd: string;
  /** The conversation that it belongs to. What the agent read or made in another does not count. */
  readonly session?: string;
  readonly mcp?: McpTool;
  /** The services and background jobs that the calling agent has started, by name or id. */
  readonly started?: readonly string[];
  /** For a bash call in a running omp: the shell in which it would run. */
  readonly shell?: ShellCall;
}

/** What a server says of one of its tools. Nothing vouches for the description and the annotations. */
export interface McpTool {
  readonly name: string;
  readonly description: string;
  readonly annotations: Readonly<Record<string, unknown>>;
  /** The server comes from the user's own settings, and not from a project's or an editor's. */
  readonly isUsers: boolean;
}

/** A path that a call would touch, with what the disk says about it. */
export interface Target {
  /** The effect that it comes from. */
  readonly effect: FileEffect;
  readonly access: Access;
  /** Absolute and normalised. */
  readonly spelled: string;
  /** With links followed. For a new file, built from its nearest existing ancestor. */
  readonly real: string;
  /** Everything beneath it is affected too. */
  readonly recursive: boolean;
  /** It is a glob or a search, and the files that it was found to reach are targets of their own. */
  readonly pattern: boolean;
  /** Why the path, or a part of it, cannot be known beforehand. */
  readonly uncertain?: string;
  /** It could be anywhere at all. */
  readonly unbounded?: boolean;
  /** For a write: nothing is there yet, and what it leaves is new. */
  readonly creates?: boolean;
  /** For a write: the link that it leaves. */
  readonly link?: { readonly at: string; readonly to: string };
  /** For a write: it replaces what the file holds now, its command's own input, or an earlier step's result. */
  readonly overwrites?: "content" | "input" | "result";
  /**
   * For a delete, a move or an overwrite: nothing would be lost that cannot be brought back. Unset for an overwrite
   * that is routine all the same, such as that of a file which the agent has read.
   */
  readonly recoverable?: boolean;
  /** It is recoverable only by its name, which is that of build output. Git does not ignore all of it. */
  readonly mayBeWork?: boolean;
  /**
   * Why a secret's name need not stand: the file holds `none`, a secret is only `possible`, its lines are `withheld`
   * from the result of a search, or the user has `declared` that it holds none.
   */
  readonly secrecy?: "none" | "possible" | "withheld" | "declared";
  /** For a write: it makes a new env file from the project's own template. */
  readonly isFromTemplate?: boolean;
  /** A commit would add a secret through this file, or it is unknown what a commit in this directory adds. */
  readonly committing?: "secret" | "unknown";
  /** A redirect, which a rule that allows the command does not cover. */
  readonly byShell?: boolean;
}

/** What a tool call would do. It is worked out once, and every later step reads it. */
export interface Action {
  readonly call: ToolCall;
  /**
   * `file`: the readers, writers and searchers. `protocol`: omp's own plumbing, such as `yield` and `task`.
   * `query`: a read-only tool of one of the user's MCP servers.
   */
  readonly kind: "shell" | "file" | "protocol" | "query" | "uncovered";
  readonly layout: Layout;
  /** Every whole shell string in the call. */
  readonly sources: readonly string[];
  readonly commands: readonly Command[];
  readonly targets: readonly Target[];
  /** Those that do not follow from a target. */
  readonly objections: readonly Objection[];
  readonly activities: ReadonlySet<Activity>;
  /** It runs code that may write files which are not among the targets. */
  readonly writesUnnamed: boolean;
  readonly scripts: readonly Script[];
  readonly requests: readonly WebRequest[];
  readonly pushes: readonly Push[];
}
