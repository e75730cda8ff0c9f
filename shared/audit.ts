import type { JudgementRecord } from "./judge.ts";
import type { TriageResult } from "./triage.ts";
import type { Stage } from "./verdict.ts";

/** One line of the audit log. */
export interface AuditRecord extends JudgementRecord {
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
  readonly source: "model" | "fail-closed" | "protected-path" | "rule";
  /** An ask became a deny, because there was nobody to ask. */
  readonly degraded: boolean;
  readonly userAnswer?: "allowed" | "declined";
  readonly answeredAt?: string;
  /** The protected path that was hit. */
  readonly detail?: string;
  readonly tier1?: Omit<TriageResult, "model">;
}
