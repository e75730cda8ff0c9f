// Native inference runs in a child process: a run blocks its thread, so only a kill can enforce a deadline,
// and ending a thread that holds onnxruntime-node crashes the process that it is in.
import type { Health } from "../../../shared/bus/health.ts";
import { Supervisor } from "../../../shared/bus/supervisor.ts";
import { Abstain, missedDeadline } from "../../../shared/local-model/abstention.ts";
import type { PinnedFile } from "../../../shared/local-model/bundle.ts";
import { isDue, LOADING_MS, SCORING_MS } from "../../../shared/triage.ts";
import type { InferenceApi } from "./main.ts";
import { spawnInference } from "./spawn.ts";

/** A backlog misses deadlines too, but a child that is merely busy keeps answering. */
const STUCK_AFTER_MS = SCORING_MS / 2;

export class InferenceProcess {
  readonly #child: Supervisor<InferenceApi>;
  #lastHeardAt = 0;

  constructor(network: PinnedFile, changed: (health: Health) => void) {
    this.#child = new Supervisor({
      name: "inference",
      connect: (events) => spawnInference(network, events),
      // It runs one at a time. The others are sent ahead, so that it never waits for work.
      concurrency: 4,
      queueLimit: 1024,
      patienceMs: LOADING_MS,
    });
    this.#child.onChange(() => {
      this.#lastHeardAt = Date.now();
      changed(this.#child.health());
    });
  }

  /** Settles when the network has loaded. */
  async start(): Promise<void> {
    const fault = await this.#child.call("fault", undefined, Date.now() + LOADING_MS);
    if (fault) throw new Abstain(fault.cause, fault.detail);
  }

  async infer(tokenIds: readonly number[], deadline: number): Promise<Float32Array> {
    const sentAt = Date.now();
    const answer = this.#child.call("infer", tokenIds, deadline);
    const output = await answer.catch((error: unknown) => {
      if (!isDue(deadline)) throw error;
      const silentMs = Date.now() - Math.max(sentAt, this.#lastHeardAt);
      if (silentMs >= STUCK_AFTER_MS && this.#child.state === "up") this.#child.restart();
      throw missedDeadline();
    });
    this.#lastHeardAt = Date.now();
    if (output instanceof Float32Array) return output;
    throw new Abstain(output.cause, output.detail);
  }

  stop(): void {
    this.#child.stop();
  }
}
