import { fileURLToPath } from "node:url";
import type { Abstention, ModelChoice } from "../../shared/triage.ts";

/** What happened, what follows from it, and what to do. */
export function warningFor({ cause, detail }: Abstention, choice: ModelChoice): string {
  const off = `The local model is not working: ${detail}. Shell commands go to the judge instead.`;
  const skipped = `The local model could not score a call: ${detail}. Such calls go to the judge.`;
  switch (cause) {
    case "bundle":
      return `${off} ${bundleFix(choice)}`;
    case "runtime":
      return `${off} Reinstall omp-verdict with its optional dependencies, or, if onnxruntime-node has no build for this platform, run /verdict-tier1 off.`;
    case "input":
      return `${skipped} Nothing needs mending; a plainer or shorter command can be settled locally.`;
    case "deadline":
    case "failure":
      return `${skipped} It recovers by itself; if this keeps happening, see /smart-approve status.`;
  }
}

function bundleFix(choice: ModelChoice): string {
  if (choice.model === "builtin") return "Reinstall omp-verdict to restore its built-in model.";
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const setup = `bun run --cwd ${Bun.$.escape(root)} setup:lancet --dir ${Bun.$.escape(choice.bundle.directory)}`;
  return `Run \`${setup}\`, or use the built-in model with /verdict-tier1 builtin.`;
}
