// The triage worker. It keeps one model loaded: the one that the latest call chose.

import { abstentionOf } from "../../shared/local-model/abstention.ts";
import {
  type Abstention,
  abstained,
  isLasting,
  type ModelChoice,
  type TriageApi,
  type TriageCallbacks,
} from "../../shared/triage.ts";
import { serve } from "../serve.ts";
import { Scorer } from "./scorer.ts";

/** How long a failed load stands. After that a call tries again, so a mended bundle needs no restart. */
const RETRY_MS = 5000;
/** Time for an answer to travel back before its deadline. */
const REPLY_MS = 50;

interface Load {
  readonly choice: ModelChoice;
  readonly scorer: Promise<Scorer>;
  failure?: { readonly abstention: Abstention; readonly retryAt: number };
}

let current: Load | undefined;

function loadFor(choice: ModelChoice): Load {
  const isRetryDue = current?.failure !== undefined && Date.now() >= current.failure.retryAt;
  if (current && !isRetryDue && Bun.deepEquals(current.choice, choice)) return current;

  if (current) unload(current);
  current = { choice, scorer: Scorer.load(choice, (health) => main.inferenceChanged(health)) };
  return current;
}

function unload(load: Load): void {
  // A load that failed has left nothing running.
  load.scorer.then((scorer) => scorer.stop()).catch(() => {});
}

function fail(load: Load, abstention: Abstention): void {
  load.failure ??= { abstention, retryAt: Date.now() + RETRY_MS };
  unload(load);
}

const main = serve<TriageApi, TriageCallbacks>({
  async score(request, deadline) {
    const load = loadFor(request.choice);
    if (load.failure) return abstained(load.failure.abstention);
    try {
      const answer = await (await load.scorer).score(request, deadline - REPLY_MS);
      // A restarted process verifies its file again, and may find it changed.
      const lasting = answer.abstentions.find(isLasting);
      if (lasting) fail(load, lasting);
      return answer;
    } catch (error) {
      const abstention = abstentionOf(error);
      fail(load, abstention);
      return abstained(abstention);
    }
  },
});
