import { readFileSync } from "node:fs";
import { statOf } from "../../shared/stat.ts";

const MAX_TEXT_BYTES = 256 * 1024;

/** The text of a regular file. Undefined when it is missing, unreadable, binary or too large. */
export function readText(path: string): string | undefined {
  const entry = statOf(path);
  if (!entry?.isFile() || entry.size > MAX_TEXT_BYTES) return undefined;
  try {
    const text = new TextDecoder().decode(readFileSync(path));
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
