// The judge worker: prompts, concurrency, retry, the cascade and the outage breaker.
import type { Judgement } from "../../shared/judge.ts";
import type { JudgeApi, JudgeCallbacks } from "../../shared/judge-protocol.ts";
import { serve } from "../serve.ts";
import { cascade } from "./cascade.ts";
import { Providers } from "./providers.ts";
import { tier2 } from "./tier2.ts";
import { LONGEST_CALL, transcriptOf } from "./transcript.ts";

const open = new Map<number, AbortController>();

const host = serve<JudgeApi, JudgeCallbacks>({
  async judge({ id, evidence, panel, dueAt, concurrency }) {
    const transcript = transcriptOf(evidence);
    if (transcript === undefined) return tooLong();

    providers.limit(concurrency);
    const controller = new AbortController();
    const hasProtectedPaths = evidence.protectedPaths.length > 0;
    const hearing = { id, transcript, hasProtectedPaths, dueAt, signal: controller.signal, providers };
    open.set(id, controller);
    try {
      return await (panel.mode === "tiered" ? tier2(panel, hearing) : cascade(panel, hearing));
    } finally {
      open.delete(id);
    }
  },
  cancel(id) {
    open.get(id)?.abort();
  },
});

const providers: Providers = new Providers(host);

/** What a model did not see, it cannot allow. */
function tooLong(): Judgement {
  const verdict = "ask";
  const reason =
    `the call, with the scripts it runs, is over ${LONGEST_CALL.toLocaleString("en")} characters, ` +
    "too long to show the judge whole. Smaller calls can be judged";
  const record = { model: null, thinking: null, transcript: "", rawResponse: "", verdict, reason } as const;
  return { verdict, reason, failed: false, record };
}
