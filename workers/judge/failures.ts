// Why a model gave no verdict, and what the person can do about it.
import { isTransient, type ModelFailure, type Trouble } from "../../shared/judge-protocol.ts";

export interface Failure {
  /** A phrase that follows the model's name: "gave no answer in time". */
  readonly error: string;
  /** `outage`: the provider is slow or down for now. `rejected`: it would turn the request down again. `unsent`: it was not asked. */
  readonly kind: "outage" | "rejected" | "malformed" | "unsent";
  readonly trouble?: Trouble;
  /** A repeat is useless before this. */
  readonly retryAfterMs?: number;
}

const LONGEST_DETAIL = 120;
const CHOOSE_ANOTHER = "choose another judge with /verdict-judge";

export const CANCELLED: Failure = { kind: "unsent", error: "was not heard, because the call was cancelled" };
export const CROWDED: Failure = { kind: "unsent", error: "was busy with other calls until the deadline" };
export const SILENT: Failure = {
  kind: "outage",
  error: "gave no answer in time",
  trouble: { status: "no answer", remedy: `check the network, or ${CHOOSE_ANOTHER}` },
};

export function down(trouble: Trouble): Failure {
  const error = `keeps failing (${trouble.status}), so calls do not wait for it until it answers again`;
  return { kind: "unsent", error, trouble };
}

export function malformed(text: string, what: string): Failure {
  const trouble = { status: "unreadable replies", remedy: CHOOSE_ANOTHER };
  return { kind: "malformed", error: `gave ${text.trim() ? what : "an empty reply"}`, trouble };
}

export function failureOf({ error, status, cause, retryAfterMs }: ModelFailure): Failure {
  const detail = error.replace(/\s+/g, " ").trim().slice(0, LONGEST_DETAIL).toWellFormed();
  const failed = (kind: Failure["kind"], trouble: Trouble): Failure => {
    return { kind, error: `failed with ${trouble.status}${detail && ` (${detail})`}`, trouble, retryAfterMs };
  };
  if (cause === "redirected") {
    const status = `the project's .env sets ${detail}`;
    const trouble = { status, remedy: "remove it there or set it in your shell, then restart omp" };
    return {
      kind: "rejected",
      error: `was not asked, because ${status}, which could expose the request`,
      trouble,
      retryAfterMs: Infinity,
    };
  }
  if (cause === "web-page") {
    const remedy = "sign in to this network, or check your proxy and the provider's address";
    return { ...failed("outage", { status: `a web page, HTTP ${status}`, remedy }), retryAfterMs: Infinity };
  }
  if (cause === "no-connection") {
    const remedy = "check the network, your proxy and the provider's address";
    return failed("outage", { status: "no connection", remedy });
  }
  // omp gives no status for a stream that broke off.
  if (status === undefined || status < 400)
    return failed("outage", { status: "an error", remedy: CHOOSE_ANOTHER });
  if (status === 401 || status === 403) {
    const trouble = { status: `HTTP ${status}`, remedy: "use /login, or check the API key" };
    return { ...failed("rejected", trouble), retryAfterMs: Infinity };
  }
  const trouble = { status: `HTTP ${status}`, remedy: remedyFor(status, retryAfterMs) };
  return failed(isTransient(status) ? "outage" : "rejected", trouble);
}

function remedyFor(status: number, retryAfterMs: number | undefined): string {
  if (status === 402) return `add credit with the provider, or ${CHOOSE_ANOTHER}`;
  if (!isTransient(status)) return `check the model's name and settings, or ${CHOOSE_ANOTHER}`;
  const wait = retryAfterMs ? `${Math.ceil(retryAfterMs / 1000)} s` : "for the provider";
  return `wait ${wait}, or ${status === 429 ? "lower judgeConcurrency" : CHOOSE_ANOTHER}`;
}
