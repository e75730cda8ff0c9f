// The main thread's side of the judge worker. It gathers the evidence and makes the worker's model calls.

import { delayUntil } from "../../shared/delay.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Judgement } from "../../shared/judge.ts";
import {
  closedJudgement,
  type JudgeApi,
  type JudgeCallbacks,
  type ModelReply,
  type ModelRequest,
  type Panel,
  type ProviderCondition,
} from "../../shared/judge-protocol.ts";
import type { Config, Settings } from "../config/settings.ts";
import type { Assessment, GateRequest, Judge } from "../gate/ports.ts";
import { Actor } from "./actor.ts";
import { evidenceOf } from "./judge-evidence.ts";
import { keepFailures } from "./judge-failures.ts";
import { type CascadeCounters, type JudgeUsage, Tally } from "./judge-tally.ts";

export type { CascadeCounters, JudgeUsage };

/** The hosted models, with their credentials. */
export interface Models {
  /** Resolves the models that the config calls for. */
  panel(config: Config): Panel;
  /** Gives a failure as a reply, and never rejects. */
  send(request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
  /** Forgets what was resolved. */
  reset(): void;
}

/** Left for the worker to report why the models gave no answer. */
const REPORTING_MS = 200;
/** The single classifier limits each attempt, but not the wait for its turn. */
const LONGEST_HEARING_MS = 600_000;
const HEALTHY: ProviderCondition = { failing: [], throttledTo: null };

export class JudgeClient implements Judge {
  /** For `health`, `onChange`, `warm`, `restart` and `stop`. */
  readonly actor: Actor<JudgeApi>;
  readonly #models: Models;
  readonly #agentDir: string | undefined;
  /** Each open case's signal, which ends its requests. */
  readonly #open = new Map<number | null, AbortSignal>();
  #lastId = 0;
  #tally = new Tally();
  #condition = HEALTHY;
  /** The names of the models that the last call was put to. */
  #sitting: readonly (string | undefined)[] = [];

  /** With `agentDir`, failures are kept there for `omp-verdict doctor`. */
  constructor(models: Models, agentDir?: string) {
    this.#models = models;
    this.#agentDir = agentDir;
    const callbacks: JudgeCallbacks = {
      send: (request, dueAt, caseId) => this.#send(request, dueAt, caseId),
      report: (condition) => {
        const wasFailing = this.#condition.failing.length > 0;
        this.#condition = condition;
        if (wasFailing || condition.failing.length > 0) this.#keepFailures();
      },
    };
    const entry = new URL("../../workers/judge/main.ts", import.meta.url);
    // Cases wait in the worker's own queue, which knows the provider's limits.
    this.actor = new Actor({ name: "judge", entry, callbacks, concurrency: 1024, smallHeap: true });
    this.actor.onChange(() => {
      this.#condition = HEALTHY;
    });
  }

  async judge(request: GateRequest, assessment: Assessment, settings: Settings): Promise<Judgement> {
    const tally = this.#tally;
    let panel = vacantPanel(settings.config);
    try {
      panel = this.#models.panel(settings.config);
      this.#sitting = [
        panel.model?.name,
        panel.mode === "classifier" ? panel.fallback?.model?.name : undefined,
      ];
      const judgement = await this.#hear(request, assessment, settings, panel);
      // The record may be an earlier run's, or of a model that has been replaced.
      if (judgement.record.rawResponse && !judgement.failed) this.#keepFailures();
      tally.countCascade(judgement.record);
      return judgement;
    } catch (error) {
      return closedJudgement(panel, messageOf(error));
    }
  }

  /** Requests, tokens and cost in this omp session. */
  usage(): JudgeUsage {
    return { ...this.#tally.usage };
  }

  /** What the fallback has done in this omp session. */
  cascade(): CascadeCounters {
    return { ...this.#tally.cascade };
  }

  /** A model that the user has replaced is left out. */
  condition(): ProviderCondition {
    const failing = this.#condition.failing.filter(({ model }) => this.#sitting.includes(model));
    return { ...this.#condition, failing };
  }

  /** For a new omp session. */
  reset(): void {
    this.#tally = new Tally();
    this.#models.reset();
  }

  #keepFailures(): void {
    if (this.#agentDir) keepFailures(this.#agentDir, this.condition().failing);
  }

  async #hear(
    request: GateRequest,
    assessment: Assessment,
    settings: Settings,
    panel: Panel,
  ): Promise<Judgement> {
    const cancelled = "the call was cancelled";
    const found = await evidenceOf(request, assessment, settings);
    if (request.signal.aborted) throw new Error(cancelled);
    const id = ++this.#lastId;
    const evidence = request.secrets?.forModel(found) ?? found;
    const allowedMs = panel.mode === "tiered" ? panel.timeoutMs : LONGEST_HEARING_MS;
    const dueAt = Math.min(Date.now() + allowedMs, request.deadline - REPORTING_MS);
    const input = { id, evidence, panel, dueAt, concurrency: settings.config.judgeConcurrency };

    const outcome = Promise.withResolvers<Judgement>();
    const cancel = (): void => {
      outcome.reject(new Error(cancelled));
      // A worker that cannot be told has no work left to cancel.
      this.actor.call("cancel", id, dueAt + REPORTING_MS).catch(() => {});
    };
    const ended = new AbortController();
    this.#open.set(id, ended.signal);
    request.signal.addEventListener("abort", cancel);
    this.actor.call("judge", input, dueAt + REPORTING_MS).then(outcome.resolve, outcome.reject);
    try {
      return await outcome.promise;
    } finally {
      request.signal.removeEventListener("abort", cancel);
      this.#open.delete(id);
      ended.abort();
    }
  }

  async #send(request: ModelRequest, dueAt: number, caseId: number | null): Promise<ModelReply> {
    const ended = this.#open.get(caseId);
    if (caseId !== null && !ended) return { error: "the call has ended" };
    const timeout = AbortSignal.timeout(delayUntil(dueAt));
    const tally = this.#tally;
    const reply = await this.#models.send(request, ended ? AbortSignal.any([ended, timeout]) : timeout);
    tally.countRequest(reply.spending);
    return reply;
  }
}

function vacantPanel({ semanticAdjudication: tiers }: Config): Panel {
  return tiers
    ? { mode: "tiered", model: undefined, role: tiers.tier2Role, timeoutMs: tiers.tier2TimeoutMs }
    : { mode: "classifier", model: undefined, minConfidence: null };
}
