// The attempts made on one model for one call.
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelChoice, ModelRequest } from "../../shared/judge-protocol.ts";
import type { Consultation, Failure, Hearing, Opinion } from "./hearing.ts";

export interface Attempt {
  readonly request: ModelRequest;
  /** Counted from when it is sent. The hearing's deadline holds as well. */
  readonly limitMs: number;
  readonly afterMs?: number;
}

export interface Procedure {
  /** The attempt that follows these failures, if there is to be one. */
  next(failures: readonly Failure[]): Attempt | undefined;
  read(text: string): Opinion | Failure;
}

export async function consult(
  model: ModelChoice,
  procedure: Procedure,
  hearing: Hearing,
): Promise<Consultation> {
  const since = Date.now();
  const failures: Failure[] = [];
  let rawResponse = "";
  let sent: Attempt | undefined;

  for (let attempt = procedure.next(failures); attempt; attempt = procedure.next(failures)) {
    if (attempt.afterMs) await sleep(attempt.afterMs);
    sent = attempt;
    const reply = await hearing.providers.send(attempt, hearing);
    if (typeof reply === "string") rawResponse = reply;
    const result = typeof reply === "string" ? procedure.read(reply) : reply;
    if ("verdict" in result) return { ...result, rawResponse };
    failures.push(result);
    if (result.kind === "final" || Date.now() >= hearing.dueAt) break;
  }

  if (sent && !hearing.signal.aborted && failures.some(({ kind }) => kind === "outage")) {
    hearing.providers.noteOutage(sent, since);
  }
  const errors = failures.map(({ error }) => error).filter((error, index, all) => error !== all[index - 1]);
  const attempts = failures.length > errors.length ? ` (${failures.length} attempts)` : "";
  return { error: `${model.name} ${errors.join(", and then ")}${attempts}`, rawResponse };
}
