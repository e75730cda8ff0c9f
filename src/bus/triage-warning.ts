import { fileURLToPath } from "node:url";
import type { Abstention, ModelChoice } from "../../shared/triage.ts";

/** The platforms in onnxruntime-node's `bin` directory. */
export const BUILDS = ["darwin-arm64", "linux-arm64", "linux-x64", "win32-arm64", "win32-x64"];

/** What happened, what follows from it, and what to do. */
export function warningFor({ cause, detail }: Abstention, choice: ModelChoice): string {
  const off = `The local model is not working: ${detail}. The shell commands that need it go to the judge instead.`;
  const skipped = `The local model could not score a call: ${detail}. Such calls go to the judge.`;
  switch (cause) {
    case "bundle":
      return `${off} ${bundleFix(choice)}`;
    case "runtime":
      return `${off} ${runtimeFix()}`;
    case "input":
      return `${skipped} Nothing needs mending; a plainer or shorter command can be settled locally.`;
    case "deadline":
    case "failure":
      return `${skipped} It recovers by itself; if this keeps happening, see /smart-approve status.`;
  }
}

function runtimeFix(): string {
  return BUILDS.includes(`${process.platform}-${process.arch}`)
    ? "Reinstall omp-verdict with its optional dependencies. On Alpine or another musl system, for which there is no build, run /verdict-tier1 off."
    : "onnxruntime-node has no build for this platform, so reinstalling will not help. To do without it, run /verdict-tier1 off.";
}

function bundleFix(choice: ModelChoice): string {
  if (choice.model === "builtin") return "Reinstall omp-verdict to restore its built-in model.";
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const setup = `bun run --cwd ${Bun.$.escape(root)} setup:lancet --dir ${Bun.$.escape(choice.bundle.directory)}`;
  return `Run \`${setup}\`, or use the built-in model with /verdict-tier1 builtin.`;
}
