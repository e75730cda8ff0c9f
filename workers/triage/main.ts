// The triage worker. It keeps one model loaded: the one that the latest call chose.
import {
  abstained,
  isLasting,
  type ModelChoice,
  type TriageApi,
  type TriageCallbacks,
} from "../../shared/triage.ts";
import { serve } from "../serve.ts";
import { abstentionOf } from "./abstention.ts";
import { Scorer } from "./scorer.ts";

/** How long a failed load stands. After that a call tries again, so a mended bundle needs no restart. */
const RETRY_MS = 5000;
/** Time for an answer to travel back before its deadline. */
const REPLY_MS = 50;

interface Load {
  readonly choice: ModelChoice;
  readonly scorer: Promise<Scorer>;
  failedAt?: number;
}

let current: Load | undefined;

function loadFor(choice: ModelChoice): Load {
  const isRetryDue = current?.failedAt !== undefined && Date.now() >= current.failedAt + RETRY_MS;
  if (current && !isRetryDue && Bun.deepEquals(current.choice, choice)) return current;

  current?.scorer.then((scorer) => scorer.stop()).catch(() => {});
  const load: Load = { choice, scorer: Scorer.load(choice, (health) => main.inferenceChanged(health)) };
  current = load;
  return load;
}

const main = serve<TriageApi, TriageCallbacks>({
  async score(request, deadline) {
    const load = loadFor(request.choice);
    try {
      const answer = await (await load.scorer).score(request, deadline - REPLY_MS);
      // A restarted process verifies its file again, and may find it changed.
      if (answer.abstentions.some(isLasting)) load.failedAt ??= Date.now();
      return answer;
    } catch (error) {
      load.failedAt ??= Date.now();
      return abstained(abstentionOf(error));
    }
  },
});
