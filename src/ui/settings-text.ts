// The views of `/automode` and `/verdict-status`.
import type { CascadeCounters } from "../bus/judge.ts";
import { NO_JUDGE } from "../config/defaults.ts";
import type { Config, Tiers } from "../config/settings.ts";
import { count, lines, table } from "./format.ts";

export interface GateFacts {
  readonly isOn: boolean;
  readonly locked: string | undefined;
  readonly broken: string | undefined;
  /** The project is the gate's own checkout. */
  readonly developing: boolean;
  readonly config: Config;
  readonly configPath: string;
  readonly builtinModelPath: string;
  readonly auditDirectory: string;
  /** The model that really judges. */
  readonly judge: string;
  /** From the flag or the variable. */
  readonly modelOverride: string | undefined;
  readonly cascade: CascadeCounters;
}

export const AUTOMODE_USAGE = "Usage: /automode [on|off]";

export function headlineOf({ isOn, locked, broken, developing }: GateFacts): string {
  return lines(
    isOn ? "Auto mode is on." : "Auto mode is off: every call runs unchecked.",
    locked && `! ${locked} Every call is denied until you restart omp.`,
    broken && `! The config is broken, so every call needs your approval until it is mended: ${broken}`,
    developing && "This project is the gate's own checkout, so the gate's code is not guarded.",
  );
}

export function automodeText(facts: GateFacts, shortcut: string | null): string {
  const { config, cascade } = facts;
  const tiers = config.semanticAdjudication;
  const hasFallback = !tiers && config.classifierFallbackModel !== null;
  const isShadow = hasFallback && config.classifierFallbackMode === "shadow";
  const would = isShadow ? "would have " : "";
  return lines(
    headlineOf(facts),
    config.denyPaths.length > 0 && `Protected paths: ${config.denyPaths.length}`,
    config.audit && `Audit log: ${facts.auditDirectory}`,
    hasFallback &&
      `Fallback: triggered ${cascade.triggered}, agreed ${cascade.agreed}, ${would}overruled ${cascade.overruled}, ` +
        `${would}rescued-allow ${cascade.rescuedAllow}, errored ${cascade.errored}`,
    isShadow && "In shadow mode the fallback's opinion is only recorded: it decides nothing.",
    tiers && `Local model (Tier 1): ${tier1Of(tiers)}\nJudge (Tier 2): ${tier2Of(tiers, facts)}`,
    `${AUTOMODE_USAGE}${shortcut ? `, or press ${shortcut}` : ""}`,
  );
}

export function settingsText(facts: GateFacts): string {
  const { config, modelOverride } = facts;
  const {
    semanticAdjudication: tiers,
    classifierMinConfidence: floor,
    classifierFallbackModel: fallback,
  } = config;
  const note = (isSet: boolean): string => (tiers && isSet ? " (not consulted in tiered mode)" : "");
  const classifier = (tiers ? undefined : modelOverride) ?? config.classifierModel;
  const tierRows = tiers
    ? [
        ["Local model", tier1Of(tiers)],
        ["Its files", tiers.tier1Model === "builtin" ? facts.builtinModelPath : tiers.tier1Lancet.modelPath],
        ["Judge", tier2Of(tiers, facts)],
      ]
    : [["Tiers", "off: one classifier judges whatever the rules leave open"]];
  const rows = [
    ["Config", facts.configPath],
    ...tierRows,
    [
      "Classifier",
      `${classifier ?? (tiers ? "none" : "the session's own model")}${note(classifier !== null)}`,
    ],
    ["Confidence floor", `${floor === null ? "off" : `${floor}%`}${note(floor !== null)}`],
    ["Fallback", `${fallback ?? "none"}, mode ${config.classifierFallbackMode}${note(fallback !== null)}`],
    ["Built-in floor", config.builtinDenyFloor ? "on" : "off"],
    ["denyPaths", count(config.denyPaths.length, "path")],
    ["ignoreTools", count(config.ignoreTools.length, "tool")],
    ["Audit", config.audit ? `on, in ${facts.auditDirectory}` : "off"],
  ];
  return lines(headlineOf(facts), ...table(rows));
}

function tier1Of({ tier1Model, tier1Lancet }: Tiers): string {
  const fate = tier1Lancet.riskyAction === "block" ? "blocked" : "put to you";
  return tier1Lancet.enabled ? `${tier1Model}; what it rates as risky is ${fate}` : "off";
}

function tier2Of(
  { tier2Model, tier2Role, tier2TimeoutMs }: Tiers,
  { judge, modelOverride }: GateFacts,
): string {
  if (tier2Model === NO_JUDGE) return judge;
  const set = tier2Model ?? `@${tier2Role}`;
  const wanted = modelOverride ? `${modelOverride} in place of ${set}` : set;
  return `${wanted}, within ${tier2TimeoutMs} ms${judge === wanted ? "" : ` (now: ${judge})`}`;
}
