// The bundle that ships in the package. The main thread reads its first stage, and the triage worker the rest.
import { join } from "node:path";
import type { Bundle } from "../triage.ts";
import { BUILTIN_DIGEST } from "./builtin-digest.ts";
import { type Manifest, type OpenBundle, openBundle, requireFormat } from "./bundle.ts";
import type { Calibration } from "./calibration.ts";

export const FIRST_STAGE_FILE = "first-stage.bin";
export const LONGEST_LINE_BYTES = 8192;

export interface BuiltinManifest extends Manifest {
  readonly format: string;
  /** Special tokens included. */
  readonly maxTokens: number;
  readonly calibration: Calibration;
  /** All are raw logits. */
  readonly thresholds: { readonly unfamiliarUnsafe: number; readonly review: number; readonly risky: number };
  /** A sum of weights below `limit` clears a command. `scale` and `bias` turn it into the network's risky logit. */
  readonly firstStage: { readonly limit: number; readonly scale: number; readonly bias: number };
}

export async function openBuiltin({
  directory = join(import.meta.dir, "../../model"),
  digest = BUILTIN_DIGEST,
}: Partial<Bundle>): Promise<OpenBundle<BuiltinManifest>> {
  const bundle = await openBundle<BuiltinManifest>({ directory, digest }, "model.json");
  requireFormat(bundle.manifest.format, "omp-verdict-triage-2");
  return bundle;
}
