// What the gate is handed, and what it hands back.

import type { Conversation, Judgement } from "../../shared/judge.ts";
import type { NewCode, Outcome } from "../../shared/new-code/protocol.ts";
import type { TriageCommand, TriageResult } from "../../shared/triage.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action, ToolCall } from "../action/action.ts";
import type { Settings, Tiers } from "../config/settings.ts";
import type { Objection } from "../effects/objections.ts";
import type { Limit } from "../limits/limit.ts";
import type { Containment } from "../rules/containment.ts";
import type { Permits } from "../rules/parts.ts";
import type { Layout } from "../workspace/layout.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface GateRequest {
  readonly call: ToolCall;
  readonly toolCallId: string | undefined;
  /** The calling agent's name. A model chose it, so it is escaped before it is shown. */
  readonly agent: string;
  /** When the verdict is due, in milliseconds since the epoch. */
  readonly deadline: number;
  /** Fires when omp abandons the call. */
  readonly signal: AbortSignal;
  /** Only called when a hosted model is needed. */
  conversation(): Conversation;
  /** Those that the person has stated and not lifted. */
  readonly limits?: readonly Limit[];
  /** For an edit: its diff. Only called for a dialog. */
  previewEdit?(): Promise<string | undefined>;
  readonly secrets?: CallSecrets;
}

/** The secrets that are hidden from the agent, as they bear on one call. */
export interface CallSecrets {
  /** Why its placeholders cannot be filled in. */
  readonly refusal?: string;
  /** What it will do with the real values in place. */
  describe(call: ToolCall, workspace: Workspace): Promise<Action>;
  /** Puts its placeholders back. */
  conceal<Value>(value: Value): Value;
  /** The same, and hides every other known secret too. */
  forModel<Value>(value: Value): Value;
}

/** What the rules and the local model make of a call. */
export interface Assessment {
  readonly action: Action;
  /** Undefined means that the call would go to the hosted model. */
  readonly ruling: Ruling | undefined;
  readonly containment: Containment;
  /** The action without the parts that rules or grants have passed, if they have passed any. */
  readonly uncovered?: Action;
  readonly triage?: TriageResult;
  /** The limits of the person that it may go against. */
  readonly limits?: readonly Limit[];
  /** Why the call could not be undone, if that is so. A dry run does not know. */
  readonly irreversible?: string;
  /** The files and trees that an undo would bring back, and git would not. */
  readonly kept?: readonly string[];
  /** Absent when all the project's code that the call would run is old, tame or reviewed. */
  readonly code?: UnreviewedCode;
}

export interface UnreviewedCode {
  readonly found: readonly NewCode[];
  /** "test/clean.ts:3 deletes files". They name no protected path. */
  readonly lines: readonly string[];
  /** The first few lines. Empty when the code is only unknown. */
  readonly summary: string;
  /** But for the code, the call would run without the judge. */
  readonly isCleared: boolean;
  /** Nothing else speaks against the call, so to refuse it is to refuse the code. */
  readonly isOnlyConcern: boolean;
}

export interface Decision {
  readonly id: string;
  readonly request: GateRequest;
  /** The last word: only a verdict of `allow` lets the call run. It is never `ask`. */
  readonly final: Ruling;
  /** The ruling that called for a person, if one did. */
  readonly asked?: Ruling;
  /** How the ask ended. Absent when there was nobody to ask. */
  readonly answer?: Answer;
  /** Absent when the call was stopped before it could be analysed. */
  readonly assessment?: Assessment;
  readonly judgement?: Judgement;
  readonly durationMs: number;
}

export type Settlement = Omit<Decision, "id" | "request" | "durationMs">;

export interface Guard {
  /** Looks for changes to the gate's own files. A ruling stops the call. It may wait on a dialog. */
  check(request: GateRequest): Promise<Ruling | undefined>;
}

export interface Grants {
  /** Describes the remembered answer that allows this action, if there is one. */
  covering(action: Action): string | undefined;
  /** What the repository's grants let through of a call that none of them covers whole. */
  permits?(layout: Layout): Permits[];
}

export interface Triage {
  /** Abstains, and never rejects, when anything fails or the deadline passes. */
  score(commands: readonly TriageCommand[], tiers: Tiers, deadline: number): Promise<TriageResult>;
}

export interface Judge {
  /** Gives a closed verdict, and never rejects, when anything fails or the deadline passes. */
  judge(request: GateRequest, assessment: Assessment, settings: Settings): Promise<Judgement>;
}

export interface Copies {
  /** Keeps what the call may replace or remove, as it is after `since`. It objects if it cannot, and never rejects. */
  keep(request: GateRequest, action: Action, since: number): Promise<Objection | undefined>;
  /** The files and trees that are surely kept, once `keep` has raised no objection. */
  keptFor(request: GateRequest): readonly string[];
}

export interface CodeFinder {
  /** The unreviewed code with reach that the call would run, as it is after `since`. It never rejects. */
  find(action: Action, since: number, deadline: number): Promise<NewCode[]>;
}

export interface Reviews extends CodeFinder {
  /** From now on, other calls count on this one's writes. With `isReviewed`, their writes count on its running. */
  open(request: GateRequest, action: Action, isReviewed: boolean): void;
  /** Another call's review of some of this code. It resolves to whether it has settled the code. */
  underWay(found: readonly NewCode[]): Promise<boolean> | undefined;
  announce(found: readonly NewCode[], review: Promise<boolean>): void;
  /** Resolves to whether it could be stored. */
  settle(outcome: Outcome): Promise<boolean>;
  /** For an allowed call: sees to it that what it writes or commits stays known as new. */
  begin(request: GateRequest, since: number): Promise<void>;
}

export interface Ask {
  readonly request: GateRequest;
  readonly action: Action;
  readonly uncovered?: Action;
  readonly ruling: Ruling;
  /** Why the call could not be undone, if that is so. */
  readonly irreversible?: string;
  readonly code?: UnreviewedCode;
  /** The longest grant that the dialog may offer. */
  readonly grantable: "never" | "session" | "always";
  readonly deadline: number;
}

export type Answer =
  | { readonly kind: "allowed"; readonly at: number }
  /** A grant made while the ask waited covers it. */
  | { readonly kind: "granted"; readonly at: number }
  | { readonly kind: "declined"; readonly at: number; readonly note?: string }
  /** It timed out, the call was abandoned, or the dialog failed. */
  | { readonly kind: "unanswered"; readonly why: string };

export interface Person {
  ask(ask: Ask): Promise<Answer>;
}

/** All that a dry run needs. */
export interface LocalParts {
  settings(cwd: string): Settings;
  readonly workspace: Workspace;
  readonly grants: Grants;
  readonly triage: Triage;
  readonly reviews: CodeFinder;
}

export interface GateParts extends LocalParts {
  readonly guard: Guard;
  readonly copies: Copies;
  readonly reviews: Reviews;
  readonly judge: Judge;
  /** Undefined when headless. */
  person(): Person | undefined;
}
