import type { JudgementRecord } from "../../shared/judge.ts";
import type { Spending } from "../../shared/judge-protocol.ts";

export interface JudgeUsage extends Spending {
  readonly requests: number;
}

export interface CascadeCounters {
  triggered: number;
  agreed: number;
  overruled: number;
  /** The first layer failed and the fallback allowed. These count as overruled too. */
  rescuedAllow: number;
  errored: number;
}

/** One omp session's totals. They are kept on the main thread so that they outlive a worker. */
export class Tally {
  usage: JudgeUsage = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 };
  readonly cascade: CascadeCounters = { triggered: 0, agreed: 0, overruled: 0, rescuedAllow: 0, errored: 0 };

  countRequest(spending: Spending | undefined): void {
    this.usage = {
      requests: this.usage.requests + 1,
      inputTokens: this.usage.inputTokens + (spending?.inputTokens ?? 0),
      cachedTokens: this.usage.cachedTokens + (spending?.cachedTokens ?? 0),
      outputTokens: this.usage.outputTokens + (spending?.outputTokens ?? 0),
      cost: this.usage.cost + (spending?.cost ?? 0),
    };
  }

  countCascade({ verdict, fallback }: JudgementRecord): void {
    if (!fallback) return;
    const firstFailed = fallback.triggeredBy === "fail-closed";
    this.cascade.triggered++;
    if (fallback.verdict === null) this.cascade.errored++;
    else if (fallback.verdict === (firstFailed ? "deny" : verdict)) this.cascade.agreed++;
    else this.cascade.overruled++;
    if (firstFailed && fallback.verdict === "allow") this.cascade.rescuedAllow++;
  }
}
