// Tier 1, as the main thread sees it. Whatever goes wrong, it abstains, and the call goes on to the judge.
import { messageOf } from "../../shared/errors.ts";
import { type FirstStage, loadFirstStage } from "../../shared/local-model/first-stage.ts";
import {
  type Abstention,
  abstained,
  type Bundle,
  isDue,
  isLasting,
  LOADING_MS,
  type ModelChoice,
  type TriageAnswer,
  type TriageApi,
  type TriageCallbacks,
  type TriageCommand,
  type TriageResult,
} from "../../shared/triage.ts";
import type { Tiers } from "../config/settings.ts";
import type { Triage } from "../gate/ports.ts";
import { Actor, type Health } from "./actor.ts";
import { warningFor } from "./triage-warning.ts";

export interface TriageOptions {
  /** Called once for each kind of fault, with its cause and its fix. The text may hold a path from the config. */
  warn(message: string): void;
  /** Other bundles than the pinned ones, for tests and evaluation. No setting may ever feed these. */
  readonly builtinBundle?: Bundle;
  readonly lancetDigest?: string;
}

const MOST_RECENT = 128;
const MOST_RECALLED_COMMANDS = 50;
const LONGEST_KEY = 4096;
const WARM_UP: TriageCommand = { line: "ls", outline: "ls", unfamiliar: false };

export class TriageClient implements Triage {
  readonly #options: TriageOptions;
  readonly #worker: Actor<TriageApi>;
  readonly #warned = new Set<string>();
  readonly #recent = new Map<string, TriageAnswer["result"]>();
  #firstStage: Promise<FirstStage | undefined> | undefined;
  #inference: Health | undefined;
  #inferenceRestarts = 0;
  #isUnusable = false;
  #missedDeadlines = 0;
  #lastError: string | null = null;

  constructor(options: TriageOptions) {
    this.#options = options;
    const callbacks: TriageCallbacks = { inferenceChanged: (health) => this.#inferenceChanged(health) };
    const entry = new URL("../../workers/triage/main.ts", import.meta.url);
    this.#worker = new Actor({ name: "triage", entry, callbacks });
    this.#worker.onChange((state) => {
      this.#inference = undefined;
      if (state === "down") this.#lastError = this.#worker.health().lastError;
    });
  }

  async score(commands: readonly TriageCommand[], tiers: Tiers, deadline: number): Promise<TriageResult> {
    const started = performance.now();
    const choice = this.#choiceOf(tiers);
    const { left = commands, result } = (await (await this.#firstStageOf(choice))?.(commands)) ?? {};
    const answer = result ?? (await this.#recallOrAsk(left, tiers, deadline));
    return { model: choice.model, ...answer, durationMs: performance.now() - started };
  }

  /** Loads the model ahead of its first use, if Tier 1 is on. It never rejects, and need not be awaited. */
  async warm(tiers: Tiers | null): Promise<void> {
    if (!tiers?.tier1Lancet.enabled) return;
    await Promise.all([
      this.#firstStageOf(this.#choiceOf(tiers)),
      this.#askWorker([WARM_UP], tiers, Number.POSITIVE_INFINITY),
    ]);
  }

  /** Covers the worker, its inference process and the model: it is `up` only while all three are. */
  health(): Health {
    const worker = this.#worker.health();
    const modelState = this.#isUnusable ? "down" : (this.#inference?.state ?? "up");
    const state = worker.state === "up" ? modelState : worker.state;
    return {
      ...worker,
      state,
      uptimeMs: state === "up" ? worker.uptimeMs : 0,
      restarts: worker.restarts + this.#inferenceRestarts,
      missedDeadlines: this.#missedDeadlines,
      lastError: this.#lastError,
    };
  }

  /** The next call verifies and loads the model anew, and a fault that remains is reported again. */
  restart(): void {
    this.#worker.restart();
    this.#firstStage = undefined;
    this.#warned.clear();
    this.#recent.clear();
    this.#isUnusable = false;
  }

  stop(): void {
    this.#worker.stop();
  }

  /** It takes less time than a message to the worker would, so it runs on this thread. */
  #firstStageOf({ model, bundle }: ModelChoice): Promise<FirstStage | undefined> | undefined {
    if (model !== "builtin") return undefined;
    // Without it every command goes to the worker, which verifies the same files and reports their fault.
    this.#firstStage ??= loadFirstStage(bundle).catch(() => undefined);
    return this.#firstStage;
  }

  /** An agent runs the same few tasks again and again, and a message to the worker takes longer than all the rules. */
  async #recallOrAsk(
    commands: readonly TriageCommand[],
    tiers: Tiers,
    deadline: number,
  ): Promise<TriageAnswer["result"]> {
    const key = commands.length <= MOST_RECALLED_COMMANDS ? JSON.stringify([tiers, commands]) : undefined;
    const known = key && this.#recent.get(key);
    if (known) return known;
    const { result, abstentions } = await this.#askWorker(commands, tiers, deadline);
    if (this.#recent.size >= MOST_RECENT) this.#recent.clear();
    if (key && key.length <= LONGEST_KEY && abstentions.length === 0) this.#recent.set(key, result);
    return result;
  }

  async #askWorker(
    commands: readonly TriageCommand[],
    tiers: Tiers,
    deadline: number,
  ): Promise<TriageAnswer> {
    const choice = this.#choiceOf(tiers);
    const request = { choice, commands, riskyThreshold: tiers.tier1Lancet.riskyThreshold };
    const due = Math.min(deadline, Date.now() + LOADING_MS);
    const answer = await this.#worker
      .call("score", request, due)
      .catch((error: unknown) =>
        abstained({ cause: isDue(due) ? "deadline" : "failure", detail: messageOf(error) }),
      );
    this.#record(answer, choice);
    return answer;
  }

  #choiceOf({ tier1Model, tier1Lancet }: Tiers): ModelChoice {
    const { builtinBundle = {}, lancetDigest: digest } = this.#options;
    if (tier1Model === "builtin") return { model: "builtin", bundle: builtinBundle };
    return { model: "lancet-nano", bundle: { directory: tier1Lancet.modelPath, ...(digest && { digest }) } };
  }

  #record({ abstentions }: TriageAnswer, choice: ModelChoice): void {
    this.#isUnusable = abstentions.some(isLasting);
    if (abstentions.some(({ cause }) => cause === "deadline")) this.#missedDeadlines++;
    for (const abstention of abstentions) this.#report(abstention, choice);
  }

  #report(abstention: Abstention, choice: ModelChoice): void {
    // Calls that a shutdown cuts short are no fault.
    if (abstention.cause === "failure" && this.#worker.state === "stopped") return;
    if (abstention.cause !== "input") this.#lastError = abstention.detail;
    const kind = `${choice.model} ${abstention.cause}`;
    if (this.#warned.has(kind)) return;
    this.#warned.add(kind);
    try {
      this.#options.warn(warningFor(abstention, choice));
    } catch {
      // A warning that cannot be shown changes no verdict.
    }
  }

  #inferenceChanged(health: Health): void {
    if (health.state === "starting" && health.restarts > 0) this.#inferenceRestarts++;
    if (health.state === "down") this.#lastError = `inference: ${health.lastError}`;
    // A process is stopped only when its model has failed to load or has been replaced.
    this.#inference = health.state === "stopped" ? undefined : health;
  }
}
