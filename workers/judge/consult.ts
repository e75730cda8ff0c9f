// The attempts made on one model for one call.
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelChoice, ModelRequest } from "../../shared/judge-protocol.ts";
import type { Failure } from "./failures.ts";
import type { Providers } from "./providers.ts";
import type { Opinion } from "./replies.ts";

/** One call before the judge. */
export interface Hearing {
  readonly id: number;
  readonly transcript: string;
  readonly hasProtectedPaths: boolean;
  readonly dueAt: number;
  /** Fires when omp abandons the call. */
  readonly signal: AbortSignal;
  readonly providers: Providers;
}

export interface Procedure {
  /** An outage repeats a request. An unreadable reply moves on to the next, as does a rejection if the next differs. */
  readonly requests: readonly ModelRequest[];
  /** For each request, counted from when it is sent. The hearing's deadline holds as well. */
  readonly limitMs: number;
  read(text: string): Opinion | Failure;
}

/** What came of asking one model, over all attempts. */
export type Consultation = (Opinion | { readonly error: string }) & { readonly rawResponse: string };

const FIRST_BACKOFF_MS = 400;
const LONGEST_BACKOFF_MS = 1600;
/** No repeat starts once the model has answered nobody for this long, so that the person hears within 5 s. */
const PATIENCE_MS = 3500;

export async function consult(
  model: ModelChoice,
  { requests, limitMs, read }: Procedure,
  hearing: Hearing,
): Promise<Consultation> {
  const { providers, dueAt, signal } = hearing;
  const since = Date.now();
  const failures: Failure[] = [];
  const count = (kind: Failure["kind"]): number => failures.filter((failure) => failure.kind === kind).length;
  const moves = (): number => count("malformed") + count("rejected");
  let rawResponse = "";

  for (let request = requests[0]; request; request = requests[moves()]) {
    const reply = await providers.send(request, limitMs, hearing);
    if (typeof reply === "string") rawResponse = reply;
    const result = typeof reply === "string" ? read(reply) : reply;
    if ("verdict" in result) return { ...result, rawResponse };
    failures.push(result);
    if (result.kind === "unsent" || (result.kind === "rejected" && requests[moves()] === request)) break;

    const waitMs = Math.max(
      result.kind === "outage" ? backoffMs(count("outage")) : 0,
      result.retryAfterMs ?? 0,
    );
    const givesUpAt = Math.max(since, providers.answeredAt(model)) + PATIENCE_MS;
    if (Date.now() + waitMs >= Math.min(givesUpAt, dueAt)) break;
    await sleep(waitMs);
  }

  const last = failures.findLast(({ kind }) => kind !== "unsent");
  if (last && requests[0] && !signal.aborted) providers.noteFailure(last, since, requests[0], limitMs);
  return { error: `${model.name} ${describe(failures)}`, rawResponse };
}

export function elapsedSince(started: number): number {
  return Math.round(performance.now() - started);
}

/** The jitter keeps a swarm from repeating in step. */
function backoffMs(outages: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (outages - 1), LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 4);
}

/** The last failure that says what is wrong, since the dialog has room for one. */
function describe(failures: readonly Failure[]): string {
  const { error, trouble } = failures.findLast((failure) => failure.trouble) ?? failures[0] ?? {};
  const sent = failures.filter(({ kind }) => kind !== "unsent").length;
  return `${error}${sent > 1 ? ` after ${sent} attempts` : ""}${trouble ? `; ${trouble.remedy}` : ""}`;
}
