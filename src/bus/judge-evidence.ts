import type { Evidence } from "../../shared/judge-protocol.ts";
import type { Target } from "../action/action.ts";
import type { Settings } from "../config/settings.ts";
import { display } from "../effects/markers.ts";
import type { Assessment, GateRequest } from "../gate/ports.ts";
import { reasonsAgainst } from "../rules/containment.ts";
import { makeWay, mapInTurns } from "../workspace/turns.ts";
import { factsAbout } from "./judge-facts.ts";

/** The parts of a call and its analysis that the judge may be shown. The worker redacts and masks them. */
export async function evidenceOf(
  request: Pick<GateRequest, "call" | "conversation">,
  assessment: Assessment,
  settings: Settings,
): Promise<Evidence> {
  const { action, containment, triage, code, limits = [] } = assessment;
  const { tool, input, cwd, mcp } = request.call;
  const kept = new Set(assessment.kept);
  const shown = action.targets.filter(({ access }) => access !== "name");
  const targets = await mapInTurns(shown, (target) => describeTarget(target, kept.has(target.real)));
  const doubts = await mapInTurns(reasonsAgainst(containment), display);
  const facts = await factsAbout(action);
  await makeWay();
  return {
    context: settings.context,
    conversation: request.conversation(),
    call: { tool, input, cwd },
    commands: action.commands.filter(({ role }) => role !== "wrapper").map(({ line }) => display(line)),
    targets,
    doubts,
    limits: limits.map(({ words }) => words),
    facts,
    tool: mcp && { description: mcp.description, annotations: mcp.annotations },
    scripts: action.scripts,
    newCode: code && { excerpts: code.found.flatMap(({ excerpts }) => excerpts), isCleared: code.isCleared },
    triage,
    protectedPaths: settings.protectedPaths.flatMap(({ spelled, real }) => [spelled, real]),
    bases: [cwd, ...action.layout.project, ...action.layout.home],
  };
}

function describeTarget(
  { access, overwrites, spelled, real, recursive, recoverable, uncertain }: Target,
  isKept: boolean,
): string {
  const notes = [
    real !== spelled && `really ${real}`,
    recursive && "with all beneath it",
    recoverable === true && "can be brought back",
    recoverable === false &&
      (isKept && !uncertain ? "only the gate's copy could bring it back" : "may be lost for good"),
    uncertain,
  ].filter(Boolean);
  return display(
    `${overwrites ? "overwrites" : access} ${spelled}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`,
  );
}
