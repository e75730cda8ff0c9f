import { bytesOf } from "../../shared/stat.ts";
import { CHARACTERS_PER_EFFORT, exert } from "./effort.ts";
import { oncePerLook } from "./one-look.ts";

const MAX_TEXT_BYTES = 256 * 1024;
const decoder = new TextDecoder();

/** The text of a regular file. Undefined when it is missing, unreadable, binary or too large. */
export const readText = oncePerLook((path): string | undefined => {
  const bytes = bytesOf(path, MAX_TEXT_BYTES);
  if (!bytes || bytes.includes(0)) return undefined;
  exert(bytes.length / CHARACTERS_PER_EFFORT);
  return decoder.decode(bytes);
});

/** Windows PowerShell writes files in UTF-16, with a byte-order mark. */
export function readUtf16(path: string): string | undefined {
  const bytes = bytesOf(path, MAX_TEXT_BYTES);
  return bytes?.[0] === 0xff && bytes[1] === 0xfe ? bytes.toString("utf16le", 2) : undefined;
}
