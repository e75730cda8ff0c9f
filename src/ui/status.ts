// The view of `/smart-approve status`, which fits 80 columns.
import type { ProviderCondition } from "../../shared/judge-protocol.ts";
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Retention } from "../../shared/undo.ts";
import { STAGES } from "../../shared/verdict.ts";
import type { Health } from "../bus/actor.ts";
import type { JudgeUsage } from "../bus/judge.ts";
import type { StoreHealth } from "../bus/store.ts";
import type { Ask } from "../gate/ports.ts";
import { briefAction, clip } from "./action-text.ts";
import { count, duration, lines, table } from "./format.ts";
import type { History } from "./history.ts";

export interface StatusFacts {
  /** The switch, and whatever overrides the usual pipeline. */
  readonly headline: string;
  /** The model that really judges. */
  readonly judge: string;
  readonly policies: readonly { readonly path: string; readonly rules: number }[];
  readonly workers: readonly Health[];
  readonly store: StoreHealth;
  readonly undo: Retention | null;
  /** How many secrets have been hidden. Undefined when hiding is off. */
  readonly hidden: number | undefined;
  readonly provider: ProviderCondition;
  readonly waiting: readonly { readonly ask: Ask; readonly since: number }[];
  readonly history: History;
  readonly usage: JudgeUsage;
}

const MOST_ASKS_LISTED = 8;

export function statusText(facts: StatusFacts, now: number): string {
  return [
    facts.headline,
    lines(`Judge: ${facts.judge}`, policiesText(facts), localText(facts), undoText(facts), hiddenText(facts)),
    lines(verdictsText(facts), queueText(facts, now)),
    workersText(facts),
  ].join("\n\n");
}

function policiesText({ policies }: StatusFacts): string {
  const files = policies.map(({ path, rules }) => `${path} (${count(rules, "rule")})`);
  return `Policy files: ${files.join(", ") || "none"}`;
}

function localText({ history: { local, total } }: StatusFacts): string {
  if (total === 0) return "No call has been decided yet.";
  return `Settled locally: ${Math.floor((100 * local) / total)}% of ${count(total, "call")}`;
}

function hiddenText({ hidden }: StatusFacts): string {
  return `Hidden from models: ${hidden === undefined ? "nothing (hideSecrets is off)" : count(hidden, "secret")}`;
}

function workersText({ workers, store, provider }: StatusFacts): string {
  const time = (ms: number | null): string => (ms ? duration(ms) : "-");
  const rows = workers.map((worker) => [
    worker.name,
    stateOf(worker, provider),
    time(worker.uptimeMs),
    worker.restarts,
    worker.queued,
    worker.inFlight,
    time(worker.p50Ms),
    time(worker.p99Ms),
    worker.missedDeadlines,
  ]);
  const heading = ["Worker", "state", "uptime", "restarts", "queued", "in flight", "p50", "p99", "missed"];
  return lines(
    ...table([heading, ...rows], 2),
    ...workers.map(
      ({ name, lastError }) => lastError && `! ${name}'s last error: ${clip(redactForLog(lastError), 300)}`,
    ),
    ...provider.failing.flatMap(({ model, status, remedy, isDown }) => [
      `! ${model} is unavailable: ${status}; ${remedy}.`,
      isDown && "  Calls do not wait for it. The gate keeps trying it in the background.",
    ]),
    provider.throttledTo !== null &&
      `! Rate limits hold the judge to ${count(provider.throttledTo, "request")} at once.`,
    store.state === "up" && !store.readable && "! The store cannot be read, so no lasting grant applies.",
    store.waitingRecords > 0 && `! ${count(store.waitingRecords, "audit record")} not yet written.`,
    store.droppedRecords > 0 &&
      `! ${count(store.droppedRecords, "audit record")} dropped from a full buffer.`,
  );
}

function stateOf({ name, state }: Health, { failing }: ProviderCondition): string {
  if (state === "down") return "DOWN";
  return name === "judge" && failing.length > 0 ? "FAILING" : state;
}

function undoText({ undo, store: { copies } }: StatusFacts): string {
  if (!undo) return "Undo: off, so no copies are kept.";
  const room = `${undo.megabytes.toLocaleString("en")} MB, for ${count(undo.days, "day")}`;
  if (!copies) return `Undo: up to ${room}`;
  return `Undo: copies of ${count(copies.count, "file")}, ${(copies.bytes / 2 ** 20).toFixed(1)} of ${room}`;
}

function queueText({ waiting }: StatusFacts, now: number): string {
  if (waiting.length === 0) return "No ask is waiting.";
  const rows = waiting
    .slice(0, MOST_ASKS_LISTED)
    .map(({ ask, since }) => [
      clip(ask.request.agent, 16),
      duration(now - since),
      briefAction({ ...ask, call: ask.request.call }, 50),
    ]);
  return lines(
    ...table([["Waiting", "for", "action"], ...rows]),
    waiting.length > rows.length && `and ${waiting.length - rows.length} more`,
  );
}

function verdictsText({ history, usage }: StatusFacts): string | undefined {
  if (history.total === 0) return undefined;
  const byStage = (outcome: "allowed" | "denied"): string =>
    STAGES.flatMap((stage) => {
      const calls = history.byStage.get(stage)?.[outcome];
      return calls ? [`${stage} ${calls.toLocaleString("en")}`] : [];
    }).join(", ") || "none";
  const [input, cached, output] = [usage.inputTokens, usage.cachedTokens, usage.outputTokens].map((tokens) =>
    tokens.toLocaleString("en"),
  );
  return lines(
    `Allowed: ${byStage("allowed")}`,
    `Denied: ${byStage("denied")}`,
    `Judge's use: ${count(usage.requests, "request")}, ${input} tokens in (${cached} cached), ${output} out, $${usage.cost.toFixed(4)}`,
  );
}
