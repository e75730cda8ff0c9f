import type { FallbackRecord, Tier2Record } from "./judge.ts";
import type { TriageResult } from "./triage.ts";
import type { Stage, Verdict } from "./verdict.ts";

/** One line of the audit log. */
export interface AuditRecord {
  readonly id: string;
  readonly ts: string;
  readonly sessionId: string;
  readonly agent: string;
  readonly cwd: string;
  /** The step that decided, or that called for a person. */
  readonly stage: Stage;
  readonly tool: string;
  readonly input: unknown;
  readonly actionLine: string;
  readonly toolCallId: string | null;
  readonly model: string | null;
  readonly thinking: string | null;
  readonly transcript: string;
  readonly rawResponse: string;
  readonly verdict: Verdict;
  readonly reason: string;
  readonly source: "model" | "fail-closed" | "protected-path" | "rule";
  /** An ask became a deny, because there was nobody to ask. */
  readonly degraded: boolean;
  readonly userAnswer?: "allowed" | "declined";
  readonly answeredAt?: string;
  /** The protected path that was hit. */
  readonly detail?: string;
  readonly demoted?: true;
  readonly fallback?: FallbackRecord;
  readonly tier1?: Omit<TriageResult, "model">;
  readonly tier2?: Tier2Record;
}
