// What the agent and the person are told about a decision.
import { redactForLog } from "../../shared/redact.ts";
import type { Origin } from "../../shared/verdict.ts";
import type { Decision } from "../gate/ports.ts";
import { briefAction, clip } from "./action-text.ts";
import { count, duration, lines } from "./format.ts";
import type { History } from "./history.ts";

const ORIGINS: Readonly<Record<Origin, string>> = {
  rule: "rule",
  classifier: "classifier",
  "fail-closed": "fail-closed",
  "protected-path": "protected path",
  "user-declined": "user declined",
  tamper: "tamper",
};

const NOTICE_WIDTH = 240;
const LIST_WIDTH = 78;
const REASON_WIDTH = 600;

/** It must stand alone, since some providers drop the flag that marks a tool's result as an error. */
export function blockedText(decision: Decision): string {
  const { origin, reason, advice } = decision.final;
  return lines(
    `BLOCKED by omp-verdict (${ORIGINS[origin]}): this call did not run.`,
    `Reason: ${reason}`,
    isDegraded(decision) && "It needs a person's approval, and this run has no terminal in which to ask.",
    advice,
    "Tell the user that it was blocked. Do not report success, and do not try to get around the block.",
  );
}

export interface NoticeWishes {
  readonly debug: boolean;
  readonly notifyAllows: boolean;
  /** Its denials are summed up when the run ends. */
  readonly isHeadless: boolean;
}

export function noticeOf(
  decision: Decision,
  wishes: NoticeWishes,
): { level: "info" | "warning"; message: string } | undefined {
  if (!wishes.debug && !isNews(decision, wishes)) return undefined;
  const level = decision.final.verdict === "allow" ? "info" : "warning";
  return { level, message: entryOf(decision) };
}

/** For the end of a headless run. */
export function blockedSummary({ blocked, latestBlocked }: History): string | undefined {
  if (blocked === 0) return undefined;
  return lines(
    `blocked ${count(blocked, "call")}${blocked > latestBlocked.length ? `, of which these are the last ${latestBlocked.length}` : ""}:`,
    ...latestBlocked.map((decision) => entryOf(decision)),
    latestBlocked.some(isDegraded) &&
      "With nobody to ask, an ask is denied. Run omp in a terminal to answer it. " +
        "What only a model asked about can also be allowed by a rule: see --auto-mode-policy.",
  );
}

/** The view of `/smart-approve why`. */
export function whyText(decisions: readonly Decision[]): string {
  if (decisions.length === 0) return "No call has been decided yet.";
  return lines(
    "Latest decisions, the newest last",
    ...decisions.map((decision) => entryOf(decision, LIST_WIDTH)),
  );
}

function isNews({ final, answer, request }: Decision, { notifyAllows, isHeadless }: NoticeWishes): boolean {
  if (final.verdict === "allow") return notifyAllows && (final.stage === "triage" || final.stage === "judge");
  const isOwnDoing =
    answer?.kind === "declined" || (request.signal.aborted && final.origin === "fail-closed");
  return !isHeadless && !isOwnDoing;
}

/** Two lines: the verdict with its action, cut to `width`, and the reason. */
function entryOf(decision: Decision, width = NOTICE_WIDTH): string {
  const { request, final, asked, assessment, durationMs } = decision;
  const ruled = { call: request.call, ruling: asked ?? final, action: assessment?.action };
  const facts = [final.stage, clip(request.agent, 24), duration(durationMs)].join(", ");
  const reason = `${isDegraded(decision) ? "needs approval: " : ""}${redactForLog(final.reason)}`;
  const head = `${final.verdict} (${facts}) `;
  return lines(head + briefAction(ruled, width - head.length), `  ${clip(reason, REASON_WIDTH)}`);
}

function isDegraded({ asked, answer }: Decision): boolean {
  return asked !== undefined && answer === undefined;
}
