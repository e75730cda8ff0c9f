// What unreviewed code means for a call, and what the call's verdict means for the code.

import { MASK } from "../../shared/mask.ts";
import type { Excerpt, NewCode, Refusal } from "../../shared/new-code/protocol.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import { type Ruling, strictest } from "../../shared/verdict.ts";
import type { Action } from "../action/action.ts";
import type { Settings } from "../config/settings.ts";
import { objection } from "../effects/objections.ts";
import { objectionsIn } from "../rules/containment.ts";
import { protectedEntry } from "../rules/protected-paths.ts";
import { relativeToAny } from "../workspace/paths.ts";
import type { Assessment, Settlement, UnreviewedCode } from "./ports.ts";
import { inDoubt, isUsersAllow } from "./rulings.ts";

const LINES_NAMED = 5;
const ADVICE =
  "If that code need not do this, change it in a call of its own, and run it afterwards. It is reviewed again once it has changed.";

/** No review is needed for a call that is denied anyway, or that the user's own rule allows. */
export function needsReview({ ruling }: Assessment): boolean {
  return ruling?.verdict !== "deny" && !isUsersAllow(ruling);
}

/** With unreviewed code a call is not contained, and no grant or local model may allow it. */
export function withNewCode(
  assessment: Assessment,
  found: readonly NewCode[],
  settings: Settings,
): Assessment {
  const { action, ruling, containment, triage } = assessment;
  const excerpts = found.flatMap((code) => code.excerpts);
  const doubts = found.flatMap((code) => code.doubts);
  const lines = excerpts.flatMap((excerpt) => linesOf(excerpt, action, settings));
  const hasMore = lines.length > LINES_NAMED || found.some(({ isTooLong }) => isTooLong);
  const summary = [...lines.slice(0, LINES_NAMED), ...(hasMore ? ["and more"] : [])].join("; ");
  const isCleared = ruling?.verdict === "allow" && doubts.length === 0;
  const isOnlyConcern = isCleared || (containment.contained && !ruling && !triage && doubts.length === 0);
  const objections = [
    ...objectionsIn(containment),
    ...(summary ? [objection("unreviewed-code", `it would run new code: ${summary}`)] : []),
    ...doubts.map((doubt) =>
      objection("unknown-code", `it may run new code that could not be read: ${doubt}`),
    ),
  ];
  const doubted = inDoubt(assessment, objections);
  return {
    ...doubted,
    ruling: strictest([
      doubted.ruling,
      ...found.map(({ refusal }) => refusal && refusalRuling(refusal, summary)),
      personsRuling(found, summary, settings),
    ]),
    code: { found, lines, summary, isCleared, isOnlyConcern },
  };
}

/** Adds the lines to the judge's reason, for the agent and for `why`. */
export function namingCode(ruling: Ruling, code: UnreviewedCode | undefined): Ruling {
  if (!code?.summary) return ruling;
  const advice = ruling.advice ?? (code.isOnlyConcern && ruling.verdict !== "allow" ? ADVICE : undefined);
  return { ...ruling, reason: `${ruling.reason} (new code: ${code.summary})`, advice };
}

/** Only what was refused for its code is held against the code. A judge that failed has refused nothing. */
export function refusalIn(
  { final, asked = final, answer, judgement }: Settlement,
  { isOnlyConcern }: UnreviewedCode,
): Refusal | undefined {
  if (!isOnlyConcern) return undefined;
  if (answer?.kind === "declined") return { verdict: "deny", by: "person", reason: final.reason };
  if (!judgement?.record.rawResponse || judgement.failed || asked.verdict === "allow") return undefined;
  return { verdict: asked.verdict, by: "judge", reason: judgement.reason };
}

function refusalRuling({ verdict, by, reason }: Refusal, summary: string): Ruling {
  return {
    verdict,
    stage: "new-code",
    origin: by === "person" ? "user-declined" : "classifier",
    reason: `it would run new code that was refused before, and has not changed: ${summary} (${by === "judge" ? "the judge said: " : ""}${reason})`,
    advice: ADVICE,
  };
}

/** What the judge cannot or may not be shown. */
function personsRuling(found: readonly NewCode[], summary: string, settings: Settings): Ruling | undefined {
  const excerpts = found.flatMap((code) => code.excerpts);
  const ask = (why: string): Ruling => ({
    verdict: "ask",
    stage: "new-code",
    origin: "rule",
    reason: `it would run new code ${why}: ${summary}`,
  });
  const protectedPath = excerpts.map((excerpt) => protectedIn(excerpt, settings)).find(Boolean);
  if (protectedPath)
    return { ...ask("in a path that the user has protected"), origin: "protected-path", protectedPath };
  if (excerpts.some(({ path, real }) => isSensitive(path) || isSensitive(real)))
    return ask("in a file of secrets");
  if (found.some(({ isTooLong }) => isTooLong)) return ask("that is too long to show the judge");
  if (!excerpts.some(({ blocks }) => blocks.length === 0)) return undefined;
  return { ...ask("that cannot be read"), advice: "If such a file is generated, have git ignore it." };
}

function linesOf(excerpt: Excerpt, { layout }: Action, settings: Settings): string[] {
  if (protectedIn(excerpt, settings)) return [MASK];
  const name = relativeToAny(excerpt.path, layout.project) ?? excerpt.path;
  return excerpt.notes.map(({ line, what }) => `${name}${line === undefined ? "" : `:${line}`} ${what}`);
}

function protectedIn({ path, real }: Excerpt, { protectedPaths }: Settings): string | undefined {
  return protectedEntry([path, real], protectedPaths)?.spelled;
}
