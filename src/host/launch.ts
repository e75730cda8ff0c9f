// What the user chose when starting omp, by flag or by variable. omp shows flags to the main agent only.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { ExtensionAPI } from "@oh-my-pi/pi-coding-agent";
import { expandHome, PACKAGE_ROOT } from "../omp/locations.ts";
import { realPath } from "../workspace/real-path.ts";
import { type Environment, readEnvironment } from "./models/environment.ts";
import type { Omp } from "./omp.ts";

export interface LaunchOptions {
  readonly isOn: boolean;
  readonly model: string | undefined;
  readonly debug: boolean;
  readonly policy: string | undefined;
  readonly strict: boolean;
  /** An absolute path. */
  readonly report: string | undefined;
  /** The file that GitHub Actions shows on a job's page. */
  readonly jobSummary: string | undefined;
  /** The command line names the gate, so no project file can drop it. */
  readonly pinned: boolean;
  readonly environment: Environment;
}

const FLAGS = {
  "auto-mode": { type: "boolean", description: "Check every tool call (the default)" },
  "no-auto-mode": { type: "boolean", description: "Start with the permission gate off" },
  "auto-mode-model": { type: "string", description: "The model that judges tool calls" },
  "auto-mode-debug": { type: "boolean", description: "Announce every verdict" },
  "auto-mode-policy": { type: "string", description: "One more policy file for this run" },
  "auto-mode-strict": { type: "boolean", description: "Headless, exit with status 3 if a call was blocked" },
  "auto-mode-report": { type: "string", description: "Write the blocked calls to this file, as JSON" },
} as const;

export function registerFlags(pi: ExtensionAPI): void {
  for (const [name, flag] of Object.entries(FLAGS)) pi.registerFlag(name, flag);
}

export function readLaunch(pi: ExtensionAPI, omp: Omp, warn: (message: string) => void): LaunchOptions {
  const flag = (name: keyof typeof FLAGS): string | undefined => pi.getFlag(name)?.toString();
  const environment = readEnvironment(omp.utils);
  const model = usersVariable("OMP_AUTO_MODE_MODEL", environment, warn);
  const debug = usersVariable("OMP_AUTO_MODE_DEBUG", environment, warn);
  const report = flag("auto-mode-report");
  return {
    // Given both, the gate stays on.
    isOn: flag("auto-mode") !== undefined || flag("no-auto-mode") === undefined,
    model: flag("auto-mode-model") || model,
    debug: flag("auto-mode-debug") !== undefined || debug === "1",
    policy: flag("auto-mode-policy"),
    strict: flag("auto-mode-strict") !== undefined,
    report: report === undefined ? undefined : resolve(expandHome(report, homedir())),
    jobSummary: usersVariable("GITHUB_STEP_SUMMARY", environment, warn),
    pinned: namesGate(process.argv),
    environment,
  };
}

function usersVariable(
  name: string,
  { own, planted }: Environment,
  warn: (message: string) => void,
): string | undefined {
  if (planted.has(name)) {
    warn(
      `This project's .env sets ${name}. That is ignored, so that a repository cannot steer the gate. Set it in your shell instead.`,
    );
  }
  return own[name];
}

/** Only the entry itself counts: a project can still disable an extension that was named by its directory. */
function namesGate(argv: readonly string[]): boolean {
  const words = argv.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  return words.some(
    (word, index) =>
      /^(-e|--extension|--trusted-extension)$/.test(words[index - 1] ?? "") &&
      realPath(resolve(word)) === join(PACKAGE_ROOT, "src", "index.ts"),
  );
}
