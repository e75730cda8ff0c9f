// What the main thread and the judge worker say to each other. No credential is part of it.
import type { Conversation, Judgement } from "./judge.ts";
import type { Excerpt } from "./new-code/protocol.ts";
import type { TriageResult } from "./triage.ts";
import type { Verdict } from "./verdict.ts";

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type ThinkingLevel = (typeof THINKING_LEVELS)[number];

export interface ModelChoice {
  /** `provider/id`. */
  readonly name: string;
  readonly kind: "chat" | "judgment";
  readonly thinking: ThinkingLevel;
}

/** Who rules on a call. A model is undefined when none could be resolved. */
export type Panel = TieredPanel | ClassifierPanel;

export interface TieredPanel {
  readonly mode: "tiered";
  readonly model: ModelChoice | undefined;
  readonly role: string;
  readonly timeoutMs: number;
}

export interface ClassifierPanel {
  readonly mode: "classifier";
  readonly model: ModelChoice | undefined;
  readonly minConfidence: number | null;
  readonly fallback?: { readonly model: ModelChoice | undefined; readonly mode: "enforce" | "shadow" };
}

/** All that a transcript is made from, not yet redacted or masked. */
export interface Evidence {
  readonly context: string | undefined;
  readonly conversation: Conversation;
  readonly call: { readonly tool: string; readonly input: unknown; readonly cwd: string };
  readonly commands: readonly string[];
  readonly targets: readonly string[];
  readonly doubts: readonly string[];
  /** The person's sentences that may forbid the call. */
  readonly limits: readonly string[];
  /** What git and the disk say. */
  readonly facts: readonly object[];
  /** An MCP tool, in its server's words. */
  readonly tool?: { readonly description: string; readonly annotations: object };
  readonly scripts: readonly { readonly path: string; readonly body: string }[];
  readonly newCode?: {
    readonly excerpts: readonly Excerpt[];
    /** But for this code, the call would have run unjudged. */
    readonly isCleared: boolean;
  };
  readonly triage: TriageResult | undefined;
  /** Every absolute form of every protected path. */
  readonly protectedPaths: readonly string[];
  /** The home and working directories, from which a bare name is a path. */
  readonly bases: readonly string[];
}

export interface Case {
  readonly id: number;
  readonly evidence: Evidence;
  readonly panel: Panel;
  readonly concurrency: number;
  /** When the models must have answered, in milliseconds since the epoch. */
  readonly dueAt: number;
}

/** What is wrong with a model, in words that are short enough for the footer and hold none of the provider's. */
export interface Trouble {
  /** "HTTP 401". */
  readonly status: string;
  readonly remedy: string;
}

export interface FailingModel extends Trouble {
  readonly model: string;
  /** Calls do not wait for it until a probe succeeds. */
  readonly isDown: boolean;
}

/** How the providers are holding up. */
export interface ProviderCondition {
  /** The models that failed a call and have not answered since. */
  readonly failing: readonly FailingModel[];
  /** The limit on requests in flight, while rate limits hold it below `judgeConcurrency`. */
  readonly throttledTo: number | null;
}

export interface JudgeApi {
  judge(input: Case): Promise<Judgement>;
  cancel(id: number): void;
}

export interface JudgeCallbacks {
  /** Sends one request. It is cancelled at `dueAt`, or when its case ends. A probe belongs to no case. */
  send(request: ModelRequest, dueAt: number, caseId: number | null): Promise<ModelReply>;
  report(condition: ProviderCondition): void;
}

export type ModelRequest = {
  readonly model: ModelChoice;
  readonly instructions: string;
  readonly transcript: string;
} & (
  | { readonly kind: "chat"; readonly maxTokens: number }
  | { readonly kind: "judgment"; readonly criteria: Readonly<Record<Verdict, string>> }
);

export interface Spending {
  /** Cached ones included. */
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly outputTokens: number;
  /** In US dollars, at the catalogue's prices. */
  readonly cost: number;
}

export type ModelReply = {
  readonly spending?: Spending;
  /** The provider turned a request away for its rate limit, even if a repeat then got through. */
  readonly rateLimited?: boolean;
} & (
  | {
      /** For a judgment model, its answer as JSON. */
      readonly text: string;
    }
  | ModelFailure
);

export interface ModelFailure {
  /** For `redirected`, the name of the project's variable. */
  readonly error: string;
  readonly status?: number;
  /** What a status does not tell. */
  readonly cause?: "no-connection" | "web-page" | "redirected";
  readonly retryAfterMs?: number;
}

/** Whether the same request may succeed later. */
export function isTransient(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

export const NO_MODEL = "no model is set up for it; log in with /login, or name one in the gate's config";

/** The reason for a failure. It must not read as if the judge had objected. */
export function unavailable(cause: string): string {
  return `judge unavailable: ${cause}`;
}

/** The verdict when no model could be heard. */
export function closedJudgement(panel: Panel, cause: string): Judgement {
  const verdict: Verdict = panel.mode === "tiered" ? "ask" : "deny";
  const reason = unavailable(cause);
  const model = panel.model?.name ?? null;
  const record = { model, thinking: null, transcript: "", rawResponse: "", verdict, reason };
  if (panel.mode === "classifier") return { verdict, reason, failed: true, record };
  const tier2 = { model, role: panel.role, verdict: null, reason: null, durationMs: 0, error: cause };
  return { verdict, reason, failed: true, record: { ...record, tier2 } };
}
