// How the judge last failed, kept for `omp-verdict doctor`, which asks no hosted model itself.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { FailingModel } from "../../shared/judge-protocol.ts";
import { storeDirectory } from "../../shared/store-file.ts";
import { replaceFile } from "../workspace/file-version.ts";

export interface KeptFailures {
  /** In ISO form. */
  readonly at: string;
  readonly failing: readonly FailingModel[];
}

/** None removes the record. */
export function keepFailures(agentDir: string, failing: readonly FailingModel[]): void {
  try {
    if (failing.length === 0) rmSync(fileIn(agentDir), { force: true });
    else replaceFile(fileIn(agentDir), JSON.stringify({ at: new Date().toISOString(), failing }));
  } catch {
    // No verdict depends on it, and doctor reports a directory that cannot be written.
  }
}

export function keptFailures(agentDir: string): KeptFailures | undefined {
  try {
    const { at, failing }: KeptFailures = JSON.parse(readFileSync(fileIn(agentDir), "utf8"));
    return { at, failing: failing.filter(({ model }) => model) };
  } catch {
    return undefined;
  }
}

function fileIn(agentDir: string): string {
  return join(storeDirectory(agentDir), "judge-failures.json");
}
