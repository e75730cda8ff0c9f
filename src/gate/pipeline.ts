// The whole path of a call, from the tamper check to the person's answer.
import { nanoid } from "nanoid";
import { messageOf } from "../../shared/errors.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { ToolCall } from "../action/action.ts";
import { describe } from "../action/describe.ts";
import { applyRules } from "../rules/apply.ts";
import type { Assessment, Decision, GateParts, GateRequest, LocalParts } from "./ports.ts";
import { failClosed, fromAnswer, fromJudgement, fromTriage, grantable } from "./rulings.ts";
import { nextTurn } from "./turns.ts";

/** The rules and the local model: all that needs no hosted model and no person. A dry run stops here. */
export async function assess(call: ToolCall, parts: LocalParts, deadline: number): Promise<Assessment> {
  const settings = parts.settings(call.cwd);
  const action = await describe(call, parts.workspace);
  const { ruling, containment, triageable } = await applyRules(
    action,
    settings,
    parts.grants,
    parts.workspace,
  );
  const tiers = settings.config.semanticAdjudication;
  if (ruling || !triageable || !tiers?.tier1Lancet.enabled) return { action, ruling, containment };

  const triage = await parts.triage.score(triageable, tiers, deadline);
  return { action, ruling: fromTriage(triage, action, containment, tiers), containment, triage };
}

/** Rules on a live call. It never rejects: whatever goes wrong is a deny that says so. */
export async function decide(request: GateRequest, parts: GateParts): Promise<Decision> {
  const started = performance.now();
  const outcome = await rule(request, parts).catch((error: unknown) => ({
    final: failClosed(`the gate failed while checking this call: ${messageOf(error)}`),
  }));
  return { id: nanoid(12), request, ...outcome, durationMs: performance.now() - started };
}

type Settlement = Omit<Decision, "id" | "request" | "durationMs">;

async function rule(request: GateRequest, parts: GateParts): Promise<Settlement> {
  const tampered = await parts.guard.check(request);
  if (tampered) return { final: tampered };

  await nextTurn();
  const assessment = await assess(request.call, parts, request.deadline);
  if (assessment.ruling) return settle(assessment.ruling, request, parts, { assessment });

  const settings = parts.settings(request.call.cwd);
  const judgement = await parts.judge.judge(request, assessment, settings);
  return settle(fromJudgement(judgement, settings), request, parts, { assessment, judgement });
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

  const { action } = evidence.assessment;
  const deadline = Math.min(
    request.deadline,
    Date.now() + parts.settings(action.call.cwd).config.askTimeoutMs,
  );
  const answer = await person.ask({
    request,
    action,
    ruling,
    grantable: grantable(ruling, action),
    deadline,
  });
  return { ...evidence, asked: ruling, answer, final: fromAnswer(answer, ruling) };
}
