// One model from its load to its end: its files, its process and its cache.
import type { Health } from "../../shared/bus/health.ts";
import { delayUntil } from "../../shared/delay.ts";
import { abstentionOf, missedDeadline } from "../../shared/local-model/abstention.ts";
import {
  type ModelChoice,
  SCORING_MS,
  type TriageAnswer,
  type TriageCommand,
  type TriageRequest,
} from "../../shared/triage.ts";
import { type Rating, rate, worstOf } from "./bands.ts";
import { loadBuiltin } from "./builtin.ts";
import { Cache } from "./cache.ts";
import { InferenceProcess } from "./inference/process.ts";
import { loadLancet } from "./lancet/lancet.ts";
import { LANCET_RELEASE } from "./lancet/release.ts";
import type { Model, Score } from "./model.ts";

/** Some 7,000 ordinary commands. */
const CACHE_CHARACTERS = 1_000_000;

export class Scorer {
  readonly #model: Model;
  readonly #inference: InferenceProcess;
  /** Holds promises, so that callers share a command that is still being scored. */
  readonly #scores = new Cache<Promise<Score>>(CACHE_CHARACTERS);

  static async load(choice: ModelChoice, inferenceChanged: (health: Health) => void): Promise<Scorer> {
    const model = await (choice.model === "builtin"
      ? loadBuiltin(choice.bundle)
      : loadLancet({ digest: LANCET_RELEASE.digest, ...choice.bundle }));
    const inference = new InferenceProcess(model.network, inferenceChanged);
    await inference.start().catch((error: unknown) => {
      inference.stop();
      throw error;
    });
    return new Scorer(model, inference);
  }

  private constructor(model: Model, inference: InferenceProcess) {
    this.#model = model;
    this.#inference = inference;
  }

  /** Answers by `deadline` with what it has, so that one slow command cannot hide another's `risky`. */
  async score({ commands, riskyThreshold }: TriageRequest, deadline: number): Promise<TriageAnswer> {
    const late = Promise.withResolvers<never>();
    const timeLeft = Math.min(delayUntil(deadline), SCORING_MS);
    const timer = setTimeout(() => late.reject(missedDeadline()), timeLeft);
    const outcomes = await Promise.all(
      commands.map((command) =>
        Promise.race([this.#rate(command, riskyThreshold), late.promise]).catch(abstentionOf),
      ),
    );
    clearTimeout(timer);
    return worstOf(outcomes);
  }

  stop(): void {
    this.#inference.stop();
  }

  async #rate(command: TriageCommand, riskyThreshold: number): Promise<Rating> {
    const text = this.#model.textOf(command);
    const score = await (this.#scores.get(text) ?? this.#startScoring(text));
    return rate(score, this.#model.bandOf(score, riskyThreshold), command.unfamiliar);
  }

  /** The work has its own deadline, since the caller that starts it may have less time than one that joins. */
  #startScoring(text: string): Promise<Score> {
    const deadline = Date.now() + SCORING_MS;
    const score = this.#model.score(text, (tokenIds) => this.#inference.infer(tokenIds, deadline));
    this.#scores.set(text, score);
    score.catch(() => this.#scores.delete(text));
    return score;
  }
}
