import { bytesOf } from "../../shared/stat.ts";

const MAX_TEXT_BYTES = 256 * 1024;
const decoder = new TextDecoder();

/** The text of a regular file. Undefined when it is missing, unreadable, binary or too large. */
export function readText(path: string): string | undefined {
  const bytes = bytesOf(path, MAX_TEXT_BYTES);
  return !bytes || bytes.includes(0) ? undefined : decoder.decode(bytes);
}
