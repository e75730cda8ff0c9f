// What the agent and the person are told about a decision.
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Origin, Stage } from "../../shared/verdict.ts";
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

/** What the person can do about a call that was blocked without their answer. */
const REMEDIES: Readonly<Partial<Record<Stage, string>>> = {
  "self-protection": "No agent may do this. If you want it done, do it yourself.",
  floor: "A built-in rule forbids this. If you want it done, do it yourself.",
  "user-rule": "To let it run, change that rule.",
  triage: "If it is safe, allow it with /smart-approve allow <leading words>.",
  "new-code": "To be asked about that code, use /smart-approve reconsider and tell the agent to retry.",
  judge: "If you want it done, tell the agent so, or add an allow rule.",
  human: "To be asked again, tell the agent to retry.",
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
    askedBecause(decision),
    isDegraded(decision) && "It needs a person's approval, and this run has no terminal in which to ask.",
    advice,
    `Tell the user that it was blocked. Do not report success${mayShowAWay(decision) ? "" : ", and do not try to get around the block"}.`,
  );
}

/** An agent that is shown another way is not also told to try none. A user's rule may give one as its reason. */
function mayShowAWay({ final, asked = final, answer }: Decision): boolean {
  return Boolean(final.advice || (answer?.kind === "declined" && answer.note) || asked.hasUsersReason);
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
  if (wishes.debug || level === "info") return { level, message: entryOf(decision, NOTICE_WIDTH) };
  const remedy = remedyOf(decision);
  return { level, message: lines(`blocked ${blockedEntry(decision)}`, remedy && `  ${remedy}`) };
}

/** For the end of a headless run. */
export function blockedSummary({ blocked, latestBlocked }: History): string | undefined {
  if (blocked === 0) return undefined;
  return lines(
    `blocked ${count(blocked, "call")}${blocked > latestBlocked.length ? `, of which these are the last ${latestBlocked.length}` : ""}:`,
    ...latestBlocked.map(blockedEntry),
    blocked > latestBlocked.length && "--auto-mode-report <file> lists them all.",
    latestBlocked.some((decision) => isDegraded(decision) && decision.final.origin !== "fail-closed") &&
      "Nobody could be asked in this run. To approve such calls, run omp in a terminal.",
    latestBlocked.some(({ final }) => final.stage === "triage" || final.stage === "judge") &&
      "A call that no rule stopped can be allowed in advance, with --auto-mode-policy <file>.",
  );
}

/** The view of `/smart-approve why`. */
export function whyText(decisions: readonly Decision[]): string {
  if (decisions.length === 0) return "No call has been decided yet.";
  return lines(
    "Latest decisions (stage, agent, time taken), the newest last:",
    ...decisions.map((decision) => entryOf(decision, LIST_WIDTH)),
  );
}

function isNews({ final, answer, request }: Decision, { notifyAllows, isHeadless }: NoticeWishes): boolean {
  if (final.verdict === "allow") return notifyAllows && (final.stage === "triage" || final.stage === "judge");
  const isOwnDoing =
    answer?.kind === "declined" || (request.signal.aborted && final.origin === "fail-closed");
  return !isHeadless && !isOwnDoing;
}

function remedyOf({ final: { origin, stage, advice } }: Decision): string | undefined {
  const isGatesTrouble = origin === "tamper" || (origin === "fail-closed" && stage !== "human");
  return isGatesTrouble ? advice : REMEDIES[stage];
}

/** The verdict with its stage, agent, time and action, cut to `width`, and under it the reason. */
function entryOf(decision: Decision, width: number): string {
  const { request, final, durationMs } = decision;
  const facts = [final.stage, clip(request.agent, 24), duration(durationMs)].join(", ");
  return described(`${final.verdict} (${facts}) `, decision, width);
}

function blockedEntry(decision: Decision): string {
  return described(`${clip(decision.request.agent, 24)}'s call: `, decision, NOTICE_WIDTH);
}

function described(head: string, decision: Decision, width: number): string {
  const { request, final, asked, assessment } = decision;
  const ruled = { call: request.call, ruling: asked ?? final, action: assessment?.action };
  const reason =
    isDegraded(decision) && final.origin !== "fail-closed" ? `needs approval: ${final.reason}` : final.reason;
  return lines(
    head + briefAction(ruled, width - head.length),
    ...[reason, askedBecause(decision)].map((text) => text && `  ${clip(redactForLog(text), REASON_WIDTH)}`),
  );
}

function askedBecause({ asked, answer }: Decision): string | undefined {
  return asked && answer && `Why they were asked: ${asked.reason}`;
}

function isDegraded({ asked, answer }: Decision): boolean {
  return asked !== undefined && answer === undefined;
}
