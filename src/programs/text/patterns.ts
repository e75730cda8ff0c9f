import { isLiteral } from "../../effects/markers.ts";

export type Dialect = "fixed" | "basic" | "extended" | "perl";

const LONGEST_PATTERN = 1024;
/** An escape, a bracket expression, or one character. */
const POSIX_PIECE = /\\.|\[\^?\]?(?:\[:\w+:\]|[^\]]){0,200}?\]|./gs;
/** Look-around, back references, possessive repeats, flags, and anchors or breaks that depend on lines. */
const BEYOND_RE2 = /\(\?(?!:|i\))|\\[^bBdDsSwWt\W]|\\[<>]|[*+?}]\+|&&|--.*\]|~~/;

/** Search patterns in RE2 syntax that match at least what the originals do. Undefined when unsure. */
export function toRe2(patterns: readonly string[], dialect: Dialect): string[] | undefined {
  const converted = patterns.flatMap((pattern) => pattern.split("\n")).map((line) => convert(line, dialect));
  return converted.length > 0 && converted.every((line) => line !== undefined) ? converted : undefined;
}

function convert(pattern: string, dialect: Dialect): string | undefined {
  if (!isLiteral(pattern) || pattern.length > LONGEST_PATTERN) return undefined;
  if (dialect === "fixed") return pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // RE2 would take `{,3}` literally.
  if (/\{,/.test(pattern)) return undefined;
  if (dialect === "perl") return BEYOND_RE2.test(pattern) ? undefined : pattern;
  const pieces = (pattern.match(POSIX_PIECE) ?? []).map((piece) => convertPiece(piece, dialect));
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

function convertPiece(piece: string, dialect: "basic" | "extended"): string | undefined {
  // A backslash is an ordinary character between brackets.
  if (piece.startsWith("[")) return /.\[[.=]/.test(piece) ? undefined : piece.replaceAll("\\", "\\\\");
  if (piece === "\\<" || piece === "\\>") return "\\b";
  if (/^\\[^bBsSwW\W]|^\\[`']/.test(piece)) return undefined;
  if (dialect === "extended") return piece;
  if (/^\\[(){}|+?]$/.test(piece)) return piece.slice(1);
  if (/^[(){}|+?]$/.test(piece)) return `\\${piece}`;
  // In basic patterns these are anchors only at the ends.
  return piece === "^" || piece === "$" ? `(?:${piece}|\\${piece})` : piece;
}
