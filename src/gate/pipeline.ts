// The whole path of a call, from the tamper check to the person's answer.
import { nanoid } from "nanoid";
import { messageOf } from "../../shared/errors.ts";
import { withPatience } from "../../shared/patience.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { ToolCall } from "../action/action.ts";
import { describe } from "../action/describe.ts";
import { includesObjection } from "../effects/objections.ts";
import type { Limit } from "../limits/limit.ts";
import { applyRules } from "../rules/apply.ts";
import { objectionsIn } from "../rules/containment.ts";
import { makeWay, nextTurn } from "../workspace/turns.ts";
import { namingCode, needsReview, withNewCode } from "./new-code.ts";
import type {
  Assessment,
  CallSecrets,
  Decision,
  GateParts,
  GateRequest,
  LocalParts,
  Settlement,
} from "./ports.ts";
import { reviewOnce, type Steps } from "./review-once.ts";
import {
  failClosed,
  fromAnswer,
  fromJudgement,
  fromTriage,
  grantable,
  inDoubt,
  withoutJudge,
} from "./rulings.ts";
import { withLimits } from "./stated-limits.ts";

const NO_SECRETS: CallSecrets = { describe, conceal: (value) => value, forModel: (value) => value };

/** All that needs no hosted model and no person. A dry run stops here. */
export async function assess(
  call: ToolCall,
  parts: LocalParts,
  deadline: number,
  limits: readonly Limit[] = [],
): Promise<Assessment> {
  const since = Date.now();
  const local = withLimits(await assessCall(call, parts, deadline), limits);
  const assessment = await withCode(local, parts, since, deadline);
  return { ...assessment, ruling: assessment.ruling ?? withoutJudge(assessment, parts.settings(call.cwd)) };
}

/** The rules and the local model. */
async function assessCall(
  call: ToolCall,
  parts: LocalParts,
  deadline: number,
  secrets = NO_SECRETS,
): Promise<Assessment> {
  const settings = parts.settings(call.cwd);
  // Only the rules see the values behind a call's placeholders.
  const real = await withPatience(deadline, () => secrets.describe(call, parts.workspace));
  const grants = {
    covering: () => parts.grants.covering(secrets.conceal(real)),
    permits: parts.grants.permits?.bind(parts.grants),
  };
  const ruled = await withPatience(deadline, () => applyRules(real, settings, grants, parts.workspace));
  const { action, ruling, containment, triageable, rest } = secrets.conceal({ action: real, ...ruled });
  const tiers = settings.config.semanticAdjudication;
  const assessment = { action, ruling, containment, uncovered: rest?.action };
  if (ruling || !triageable || !tiers?.tier1Lancet.enabled) return assessment;

  const triage = await parts.triage.score(triageable, tiers, deadline);
  return { ...assessment, ruling: fromTriage(triage, rest ?? assessment, tiers), triage };
}

/** Adds the unreviewed code that the call would run. */
async function withCode(
  assessment: Assessment,
  parts: LocalParts,
  since: number,
  deadline: number,
): Promise<Assessment> {
  const { action } = assessment;
  const found = needsReview(assessment) ? await parts.reviews.find(action, since, deadline) : [];
  return found.length > 0 ? withNewCode(assessment, found, parts.settings(action.call.cwd)) : assessment;
}

/** Rules on a live call. It never rejects: whatever goes wrong is a deny that says so. */
export async function decide(request: GateRequest, parts: GateParts): Promise<Decision> {
  const started = performance.now();
  const outcome = await rule(request, parts).catch((error: unknown) => ({
    final: failClosed(`the gate failed while checking this call: ${messageOf(error)}`),
  }));
  return { id: nanoid(12), request, ...outcome, durationMs: performance.now() - started };
}

async function rule(request: GateRequest, parts: GateParts): Promise<Settlement> {
  const since = Date.now();
  const tampered = await parts.guard.check(request);
  if (tampered) return { final: tampered };
  const refusal = request.secrets?.refusal;
  if (refusal) return { final: { verdict: "deny", stage: "floor", origin: "rule", reason: refusal } };

  // One caller goes on per turn of the event loop, so that a swarm's burst of calls cannot stall omp.
  await nextTurn();
  const ruled = await assessCall(request.call, parts, request.deadline, request.secrets);
  const local = withLimits(ruled, request.limits ?? []);
  parts.reviews.open(request, local.action, needsReview(local));
  const steps: Steps = {
    look: (from) => withCode(local, parts, from, request.deadline),
    conclude: (assessment, from) => conclude(assessment, request, parts, from),
  };
  const settlement = await reviewOnce(request, parts.reviews, steps, since);
  if (settlement.final.verdict === "allow") await parts.reviews.begin(request, since);
  // The caller goes through the whole action again.
  await makeWay();
  return settlement;
}

async function conclude(
  found: Assessment,
  request: GateRequest,
  parts: GateParts,
  since: number,
): Promise<Settlement> {
  const assessment = await withCopies(found, request, parts, since);
  const settlement = await consult(assessment, request, parts);
  // The files may have changed while the judge or the person was thinking.
  if (settlement.final.verdict === "allow" && settlement.final !== assessment.ruling)
    await parts.copies.keep(request, assessment.action, Date.now());
  return settlement;
}

/** Keeps what the call may replace or remove. Where that fails, no rule, grant or local model may allow it. */
async function withCopies(
  assessment: Assessment,
  request: GateRequest,
  parts: GateParts,
  since: number,
): Promise<Assessment> {
  const { action, ruling, containment, code } = assessment;
  const objection = ruling?.verdict === "deny" ? undefined : await parts.copies.keep(request, action, since);
  if (!objection) return ruling ? assessment : { ...assessment, kept: parts.copies.keptFor(request) };
  return {
    ...inDoubt(assessment, [objection, ...objectionsIn(containment)]),
    irreversible: objection.reason,
    code: code && { ...code, isCleared: false, isOnlyConcern: false },
  };
}

/** Takes what is not settled yet to the judge, and then to the person. */
async function consult(assessment: Assessment, request: GateRequest, parts: GateParts): Promise<Settlement> {
  const settings = parts.settings(request.call.cwd);
  const local = assessment.ruling ?? withoutJudge(assessment, settings);
  if (local) return settle(local, request, parts, { assessment });

  const judgement = await parts.judge.judge(request, assessment, settings);
  const ruling = namingCode(fromJudgement(judgement, settings), assessment.code);
  return settle(ruling, request, parts, { assessment, judgement });
}

/** Puts an ask to the person. With nobody there, it is a deny. */
async function settle(
  ruling: Ruling,
  request: GateRequest,
  parts: GateParts,
  evidence: Pick<Settlement, "judgement"> & { assessment: Assessment },
): Promise<Settlement> {
  if (ruling.verdict !== "ask") return { ...evidence, final: ruling };
  const person = parts.person();
  if (!person) return { ...evidence, asked: ruling, final: { ...ruling, verdict: "deny" } };

  const { action, uncovered, irreversible, code, limits, containment } = evidence.assessment;
  const isRestricted = includesObjection(objectionsIn(containment), "may-rewrite-restricted");
  const deadline = Math.min(
    request.deadline,
    Date.now() + parts.settings(action.call.cwd).config.askTimeoutMs,
  );
  const answer = await person.ask({
    request,
    action,
    uncovered,
    ruling,
    irreversible,
    code,
    grantable: irreversible || code || limits || isRestricted ? "never" : grantable(ruling, action),
    deadline,
  });
  return { ...evidence, asked: ruling, answer, final: fromAnswer(answer, ruling) };
}
