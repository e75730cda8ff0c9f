import { isCode } from "./files.ts";
import type { Reading } from "./finding.ts";

export const MAX_LENGTH = 1024 * 1024;

export interface Change {
  readonly path: string;
  readonly text: string;
  readonly before?: string | undefined;
}

const DELETES = /\b(?:rm|rmSync|rmtree|unlink|unlinkSync|RemoveAll|remove_dir_all|rm_rf)\b/;

export function readChange({ path, text, before = "" }: Change): Reading {
  if (!isCode(path)) return { kind: "not-code" };
  if (text.length > MAX_LENGTH) return { kind: "unreadable", why: "too-large" };
  if (text.includes("\0")) return { kind: "unreadable", why: "binary" };
  const old = new Set(before.split("\n"));
  const lines = text.split("\n");
  const findings = lines.flatMap((code, index) => {
    const show = [{ from: Math.max(1, index - 3), to: Math.min(lines.length, index + 5) }];
    return !old.has(code) && DELETES.test(code) ? [{ line: index + 1, reach: "deletes" as const, show }] : [];
  });
  return { kind: "read", findings };
}
