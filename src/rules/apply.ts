// The steps that need no model: first all that can stop a call, then those that can pass it.

import type { TriageCommand } from "../../shared/triage.ts";
import { type Ruling, strictest } from "../../shared/verdict.ts";
import type { Action, Target } from "../action/action.ts";
import type { Settings } from "../config/settings.ts";
import { type FloorObjection, includesObjection, isFloor } from "../effects/objections.ts";
import type { Grants } from "../gate/ports.ts";
import { inTurns, mapInTurns, type Steps } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { allowRuling, rulePermits } from "./allow.ts";
import { type Containment, objectionsIn, objectionsTo, weigh } from "./containment.ts";
import { envFileShown, summariseEnvFile } from "./env-summary.ts";
import { guardOwnFiles } from "./own-files.ts";
import { splitInSteps } from "./parts.ts";
import { isDeclaredPublic, policyRuling, ruleMatches } from "./policy.ts";
import { protectedPathRuling, withoutProtectedPaths } from "./protected-paths.ts";
import { rewriteObjection } from "./rewrites.ts";
import { unnamedFileRulings, withoutNarrowedTrees } from "./unnamed-files.ts";
import { denyRuling, userRule } from "./user-patterns.ts";

const PIECE = 100;
const JOIN_THE_STEPS =
  "That happens if an earlier step fails and leaves a value empty. Join the steps with &&, or start with set -e.";

export interface RulesResult {
  /** Undefined when the call is gray. */
  readonly ruling?: Ruling;
  readonly containment: Containment;
  /** What the local model is to score, if this is a call for it. */
  readonly triageable?: readonly TriageCommand[];
  /** Set when rules or grants have passed some parts of the call, so that the local model decides on the others. */
  readonly rest?: Scored;
}

/** What the local model decides on. */
export interface Scored {
  readonly action: Action;
  readonly containment: Containment;
  /** Why the call's other parts have passed. */
  readonly besides?: string;
}

export async function applyRules(
  described: Action,
  settings: Settings,
  grants: Grants,
  workspace: Workspace,
): Promise<RulesResult> {
  const action = await withDeclarations(described, settings);
  const unnamed = await unnamedFileRulings(action, settings, workspace);
  const containment = await inTurns(weigh(action));
  const floor = objectionsIn(containment).filter(isFloor);
  // With the floor off, what it would have stopped is for the user's rules and the judge alone.
  const isAboveFloor = floor.length === 0;
  const stop = await inTurns(stopRuling(action, floor, settings, unnamed));
  if (stop) return { ruling: stop, containment };

  // No allow rule or grant outweighs a restriction, even one that only may apply.
  const rewrite = await rewriteObjection(action, settings, workspace);
  if (rewrite) {
    const triageable = isAboveFloor && action.kind === "shell" ? await commandsToScore(action) : undefined;
    return {
      containment: { contained: false, objections: [rewrite, ...objectionsIn(containment)] },
      triageable,
    };
  }

  // A rule speaks of what a call's words say, and a placeholder says nothing of the secret that goes in its place.
  const carriesSecret = includesObjection(action.objections, "carries-secret");
  const ruling =
    (carriesSecret ? undefined : await inTurns(allowRuling(action, settings))) ??
    grantRuling(action, grants) ??
    (isAboveFloor && !carriesSecret ? routineRuling(action, containment, settings) : undefined);
  if (ruling || !isAboveFloor) return { ruling, containment };

  const parts = await inTurns(
    splitInSteps(action, [
      ...rulePermits(settings, action.layout),
      ...(grants.permits?.(action.layout) ?? []),
    ]),
  );
  if (parts && isSpent(parts.rest)) return { ruling: parts.passed, containment };
  if (action.kind !== "shell") return { containment };
  if (!parts) return { containment, triageable: await commandsToScore(action) };
  const rest = {
    action: parts.rest,
    containment: await inTurns(weigh(parts.rest)),
    besides: parts.passed.reason,
  };
  return { containment, triageable: await commandsToScore(rest.action), rest };
}

/** Whether nothing is left to run, and nothing to object to. */
function isSpent(rest: Action): boolean {
  return (
    rest.commands.every(({ role }) => role === "wrapper") &&
    rest.objections.length === 0 &&
    rest.targets.every((target) => objectionsTo(target, rest).length === 0)
  );
}

/** Takes the user's word for the paths that hold no secret. */
async function withDeclarations(action: Action, { rules }: Settings): Promise<Action> {
  if (!rules.some(({ secret }) => secret === false)) return action;
  const declare = (target: Target): Target =>
    target.secrecy !== "none" && isDeclaredPublic(target, rules, action.layout)
      ? { ...target, secrecy: "declared" }
      : target;
  return { ...action, targets: await mapInTurns(action.targets, declare) };
}

/** The strictest of the floor, self-protection and the user's restrictions. */
function* stopRuling(
  action: Action,
  objections: readonly FloorObjection[],
  settings: Settings,
  unnamed: readonly Ruling[],
): Steps<Ruling | undefined> {
  const { config, broken } = settings;
  // What was not analysed cannot be held against the user's rules either, so these hold with the floor off.
  const floor = objections.filter(
    ({ id }) => config.builtinDenyFloor || id === "too-large" || id === "too-complex",
  );
  let protectedPath: Ruling | undefined;
  for (const piece of piecesOf(action)) {
    protectedPath ??= protectedPathRuling(piece, settings.protectedPaths);
    yield;
  }
  const restrictions = [
    ...(yield* guardOwnFiles(action, settings)),
    broken === undefined ? undefined : brokenRuling(broken),
    yield* denyRuling(action, config.deny),
    ...(yield* policyRulings(action, settings)),
    protectedPath,
    ...unnamed,
  ];
  // Of equals the first explains the verdict, and `rm -rf ~` is worse than a threat to the gate's files.
  const worst = floor.find(({ verdict }) => verdict === "deny") ?? floor[0];
  const ruling = strictest([
    worst && floorRuling(worst, action, restrictions.some(Boolean)),
    ...restrictions,
  ]);
  return ruling && protectedPath && ruling !== protectedPath
    ? withoutProtectedPaths(ruling, protectedPath, action, settings.protectedPaths)
    : ruling;
}

function* policyRulings(action: Action, { rules }: Settings): Steps<Ruling[]> {
  if (rules.length === 0) return [];
  const pieces = piecesOf(withoutNarrowedTrees(action));
  const rulings: Ruling[] = [];
  for (const rule of rules.filter(({ verdict }) => verdict !== "allow")) {
    for (const piece of (rule.path ?? rule.command ?? rule.push) === undefined ? [action] : pieces) {
      yield;
      if (!ruleMatches(rule, piece)) continue;
      rulings.push(policyRuling(rule));
      break;
    }
  }
  return rulings;
}

/** The action with a few of its targets, commands and pushes at a time. A restriction applies if it does to any piece. */
function piecesOf(action: Action): Action[] {
  const { targets, commands, pushes } = action;
  const most = Math.max(targets.length, commands.length, pushes.length);
  if (most <= PIECE) return [action];
  return Array.from({ length: Math.ceil(most / PIECE) }, (_, index) => {
    const piece = <Item>(items: readonly Item[]): Item[] => items.slice(index * PIECE, (index + 1) * PIECE);
    return { ...action, targets: piece(targets), commands: piece(commands), pushes: piece(pushes) };
  });
}

/** Nothing is told of a file that the user has restricted too. */
function floorRuling(
  { id, verdict, reason, advice }: FloorObjection,
  action: Action,
  isRestricted: boolean,
): Ruling {
  const ruling: Ruling = { verdict, stage: "floor", origin: "rule", reason, advice };
  if (includesObjection(action.objections, "step-may-fail")) return { ...ruling, advice: JOIN_THE_STEPS };
  const envFile = id.startsWith("shows-") && !isRestricted ? envFileShown(action) : undefined;
  const summary = envFile && summariseEnvFile(envFile.real);
  return summary ? { ...ruling, advice: `${advice} ${summary}` } : ruling;
}

function brokenRuling(cause: string): Ruling {
  return {
    ...userRule("ask", `the gate's settings are broken: ${cause}`),
    origin: "fail-closed",
    advice: "The user must mend that file; calls are checked normally again as soon as it is saved.",
  };
}

function grantRuling(action: Action, grants: Grants): Ruling | undefined {
  const reason = grants.covering(action);
  return reason === undefined ? undefined : { verdict: "allow", stage: "grant", origin: "rule", reason };
}

function routineRuling(action: Action, { contained }: Containment, { config }: Settings): Ruling | undefined {
  const allow = (reason: string): Ruling => ({ verdict: "allow", stage: "routine", origin: "rule", reason });
  const { kind, call, commands, targets } = action;
  if (kind === "uncovered")
    return config.ignoreTools.includes(call.tool) ? allow(`${call.tool} is in ignoreTools`) : undefined;
  if (!contained) return undefined;
  if (kind === "protocol") return allow("it only passes work, a message or a result within omp");
  if (kind === "query") return allow("one of the user's own MCP servers marks the tool read-only");
  if (kind === "file") return allow("it is an ordinary read, or a write inside the project");
  return commands.length === 0 && targets.length === 0 ? allow("the command runs nothing") : undefined;
}

/** Each once, as a script repeats many. */
async function commandsToScore({ commands, sources }: Action): Promise<TriageCommand[]> {
  const scored = new Map<string, TriageCommand>();
  await mapInTurns(commands, ({ role, line, outline, unfamiliar }) => {
    if (role !== "wrapper") scored.set(`${unfamiliar} ${line}\0${outline}`, { line, outline, unfamiliar });
  });
  return scored.size > 0
    ? [...scored.values()]
    : sources.map((line) => ({ line, outline: line, unfamiliar: false }));
}
