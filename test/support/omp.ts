// What the end-to-end tests share.
import type { JudgeScript } from "../../scripts/harness/model.ts";
import type { Sandbox } from "../../scripts/harness/sandbox.ts";

/** Tiered mode without Tier 1, so that every gray call reaches the scripted judge. */
export const JUDGE_ONLY = { semanticAdjudication: { tier1Lancet: { enabled: false } } };

/** Rules by the last of these words in what it is shown, which belongs to the call under review. */
export const judgeByName: JudgeScript = (transcript) => {
  const word = transcript.match(/judge-(allows|asks|denies|fails)/g)?.at(-1);
  if (word === "judge-fails") return { status: 401 };
  return word === "judge-denies" ? "deny" : word === "judge-asks" ? "ask" : "allow";
};

export function auditRecords(sandbox: Sandbox) {
  const files = [...new Bun.Glob("verdicts/*.jsonl").scanSync({ cwd: sandbox.agentDir, absolute: true })];
  return files.flatMap((file) => Bun.JSONL.parse(sandbox.read(file))) as Record<string, unknown>[];
}
