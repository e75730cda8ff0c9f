import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TriageCommand } from "../../shared/triage.ts";
import { TriageClient } from "../../src/bus/triage.ts";
import { builtinFiles, lancetFiles, tiersFor, writeBundle } from "./triage-bundles.ts";

export const known = (line: string): TriageCommand => ({ line, outline: line, unfamiliar: false });
export const unfamiliar = (line: string): TriageCommand => ({ ...known(line), unfamiliar: true });

/** A real client and worker on small bundles of both formats. Declare it with `using`. */
export function startTriage(model: "builtin" | "lancet" = "builtin", files = builtinFiles()) {
  const root = mkdtempSync(join(tmpdir(), "triage-"));
  const builtinBundle = writeBundle(join(root, "builtin"), files);
  const lancet = writeBundle(join(root, "lancet"), lancetFiles());
  const warnings: string[] = [];
  const client = new TriageClient({
    warn: (message) => warnings.push(message),
    builtinBundle,
    lancetDigest: lancet.digest,
  });
  const tiers = tiersFor(model, { modelPath: lancet.directory });
  return {
    client,
    tiers,
    warnings,
    root,
    bundle: model === "builtin" ? builtinBundle : lancet,
    score: (...commands: TriageCommand[]) => client.score(commands, tiers, Date.now() + 30_000),
    [Symbol.dispose]() {
      client.stop();
      rmSync(root, { recursive: true, force: true });
    },
  };
}

/** The live inference processes that run a network under `directory`. */
export function inferenceProcesses(directory: string): number[] {
  const table = Bun.spawnSync(["ps", "-A", "-ww", "-o", "pid=,args="]).stdout.toString();
  return table
    .split("\n")
    .filter((row) => row.includes("inference/main.ts") && row.includes(directory))
    .map((row) => Number.parseInt(row, 10));
}

export async function eventually(holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + 30_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`never held: ${holds}`);
    await Bun.sleep(25);
  }
}
