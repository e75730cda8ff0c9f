import type { Judgement } from "../../shared/judge.ts";
import type { Case } from "../../shared/judge-protocol.ts";
import { cascade } from "./cascade.ts";
import type { Hearing } from "./hearing.ts";
import type { Providers } from "./providers.ts";
import { tier2 } from "./tier2.ts";
import { LONGEST_CALL, transcriptOf } from "./transcript.ts";

export async function judge(input: Case, providers: Providers, signal: AbortSignal): Promise<Judgement> {
  const { id, evidence, panel, dueAt, concurrency } = input;
  const transcript = transcriptOf(evidence);
  if (transcript === undefined) return tooLong();

  providers.limit(concurrency);
  const hasProtectedPaths = evidence.protectedPaths.length > 0;
  const hearing: Hearing = { id, transcript, hasProtectedPaths, dueAt, signal, providers };
  return panel.mode === "tiered" ? tier2(panel, hearing) : cascade(panel, hearing);
}

/** What a model did not see, it cannot allow. */
function tooLong(): Judgement {
  const verdict = "ask";
  const reason =
    `the call, with the scripts it runs, is over ${LONGEST_CALL.toLocaleString("en")} characters, ` +
    "too long to show the judge whole. Smaller calls can be judged";
  const record = { model: null, thinking: null, transcript: "", rawResponse: "", verdict, reason } as const;
  return { verdict, reason, failed: false, record };
}
