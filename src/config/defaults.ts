import { homedir } from "node:os";
import { resolve } from "node:path";
import { expandHome } from "../omp/locations.ts";
import type { Config, Tiers, UndoLimits } from "./settings.ts";

/** As `tier2Model`: no model is consulted, whatever a flag or a role says. */
export const NO_JUDGE = "none";

export const DEFAULT_UNDO: UndoLimits = { days: 14, megabytes: 2048 };

/** What a key that is left out stands for. */
export const DEFAULT_CONFIG: Config = {
  allow: [],
  deny: [],
  denyPaths: [],
  ignoreTools: [],
  builtinDenyFloor: true,
  classifierModel: null,
  toggleShortcut: "ctrl+shift+a",
  audit: false,
  auditRedactSecrets: true,
  hideSecrets: true,
  notifyAllows: false,
  classifierMinConfidence: null,
  classifierFallbackModel: null,
  classifierFallbackMode: "enforce",
  semanticAdjudication: null,
  judgeConcurrency: 32,
  askTimeoutMs: 3_600_000,
  undo: DEFAULT_UNDO,
};

/** The same for the keys of `semanticAdjudication`, as they are written. */
export const DEFAULT_TIERS: Tiers = {
  tier1Model: "lancet",
  tier1Lancet: {
    enabled: true,
    modelPath: "~/.cache/omp/lancet-nano",
    riskyThreshold: 0.9912,
    riskyAction: "ask",
  },
  tier2Model: null,
  tier2Role: "adjudicator",
  tier2TimeoutMs: 20_000,
};

export function withAbsoluteModelPath(tiers: Tiers): Tiers {
  const modelPath = resolve(expandHome(tiers.tier1Lancet.modelPath, homedir()));
  return { ...tiers, tier1Lancet: { ...tiers.tier1Lancet, modelPath } };
}
