import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { configFile, PACKAGE_ROOT } from "../omp/locations.ts";
import { DEFAULT_CONFIG, DEFAULT_TIERS, withAbsoluteModelPath } from "./defaults.ts";
import type { Config } from "./settings.ts";

/** What the starter file holds. */
export const STARTER_VALUES = {
  $schema: pathToFileURL(join(PACKAGE_ROOT, "schemas", "config.schema.json")).href,
  allow: [],
  deny: [],
  denyPaths: [
    "~/.ssh/",
    "~/.gnupg/",
    "~/.mc",
    "~/.bashrc",
    "~/.bash_profile",
    "~/.profile",
    "~/.zshrc",
    "~/.zprofile",
    "~/.zshenv",
    "~/.config/fish/config.fish",
  ],
  ignoreTools: [
    "todo",
    "ask",
    "memory_write",
    "memory_search",
    "checkpoint",
    "rewind",
    "context_notes",
    "new_context",
    "goal",
    "think",
    "wait",
    "web_search",
  ],
  semanticAdjudication: { tier1Model: "builtin" },
} as const;

export const STARTER_TEXT = textOf(STARTER_VALUES);

/** The starter file, read. It also stands in for a config file that does not exist. */
export const STARTER_CONFIG: Config = {
  ...DEFAULT_CONFIG,
  denyPaths: STARTER_VALUES.denyPaths,
  ignoreTools: STARTER_VALUES.ignoreTools,
  semanticAdjudication: withAbsoluteModelPath({ ...DEFAULT_TIERS, ...STARTER_VALUES.semanticAdjudication }),
};

const EARLIER_TOOLS = STARTER_VALUES.ignoreTools.filter((tool) => tool !== "web_search");

/** What each starter file that was ever written says, by its text. */
export const STARTERS: ReadonlyMap<string, Config> = new Map([
  [STARTER_TEXT, STARTER_CONFIG],
  [
    textOf({ ...STARTER_VALUES, ignoreTools: EARLIER_TOOLS }),
    { ...STARTER_CONFIG, ignoreTools: EARLIER_TOOLS },
  ],
]);

function textOf(values: object): string {
  return `${JSON.stringify(values, null, 2)}\n`;
}

export function createStarterFile(agentDir: string): void {
  const path = configFile(agentDir);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, STARTER_TEXT, { flag: "wx", mode: 0o600 });
  } catch {
    // Either a file is there already, or the starter settings apply without one.
  }
}
