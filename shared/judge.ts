import type { Verdict } from "./verdict.ts";

/** What a hosted model may know of the conversation. Lists run from the oldest to the newest. */
export interface Conversation {
  /** The project's AGENTS.md as it was at start. */
  readonly projectNotes?: string;
  /** The person's own messages to the main agent, and their answers to its questions. */
  readonly personSaid: readonly PersonsMessage[];
  /** Still earlier messages are no longer held. */
  readonly isPartial?: boolean;
  /** A subagent's task, which a model wrote. */
  readonly assignment?: string;
  readonly recentCalls: readonly { readonly tool: string; readonly input: unknown }[];
  /** Calls that the person or the floor refused lately, by any agent. */
  readonly refused: readonly {
    readonly tool: string;
    readonly input: unknown;
    readonly by: "person" | "floor";
    /** The person has written since, and may have changed their mind. */
    readonly personSpokeSince?: boolean;
  }[];
}

export interface PersonsMessage {
  readonly text: string;
  /** For a short reply: the agent's text just before it, which is not the person's. */
  readonly answers?: string;
  /** The text of the skill that it invokes, which is not the person's either. */
  readonly skill?: string;
}

/** The hosted models' answer for one call. */
export interface Judgement {
  /** The result to apply, after any confidence floor and fallback. */
  readonly verdict: Verdict;
  readonly reason: string;
  /** No model gave a usable answer, so the verdict is the closed default. */
  readonly failed: boolean;
  /** The audit log's fields for this exchange. */
  readonly record: JudgementRecord;
}

export interface JudgementRecord {
  readonly model: string | null;
  readonly thinking: string | null;
  readonly transcript: string;
  readonly rawResponse: string;
  /** The first layer's result; in tiered mode, and after an enforcing fallback handled a failure, the applied one. */
  readonly verdict: Verdict;
  readonly reason: string;
  readonly demoted?: true;
  readonly fallback?: FallbackRecord;
  readonly tier2?: Tier2Record;
}

export interface FallbackRecord {
  readonly model: string | null;
  readonly mode: "enforce" | "shadow";
  readonly triggeredBy: "confidence" | "fail-closed";
  readonly confidence: number | null;
  readonly verdict: Verdict | null;
  readonly reason: string | null;
  readonly durationMs: number;
  readonly error: string | null;
  readonly effective?: Verdict;
}

export interface Tier2Record {
  readonly model: string | null;
  readonly role: string;
  readonly verdict: Verdict | null;
  readonly reason: string | null;
  readonly durationMs: number;
  readonly error: string | null;
}
