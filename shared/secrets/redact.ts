// Replaces secrets with markers. Call it before text is cut or escaped, since either can hide a secret's shape.
import { SECRET_FIELD, SECRET_OPTION, SECRET_PATTERNS, SECRET_VARIABLE } from "./patterns.ts";
import { SHORTEST_SECRET } from "./values.ts";

/** Far more than a line or a label shows, so that a secret which starts in it is still recognised. */
export const REDACTED_CHARACTERS = 32_768;

type Marker = (type: string, secret: string) => string;

const fingerprinted: Marker = (type, secret) =>
  `<redacted:${type}#${Bun.SHA256.hash(secret, "hex").slice(0, 8)}>`;

/**
 * A copy for the disk or the screen. A secret becomes `<redacted:type#fingerprint>`, so it can be followed across
 * records. A field that cannot be redacted, being circular for instance, is blanked, and the others are kept.
 */
export function redactForLog<Value>(value: Value): Value {
  return redactValue(value, fingerprinted, (field) => {
    try {
      return redactValue(field, fingerprinted);
    } catch {
      return "";
    }
  }) as Value;
}

/**
 * A copy for a hosted model. A secret becomes `<redacted:type>`: a fingerprint would let a guess be confirmed.
 * It throws rather than blank a field, since a model must not rule on part of a call.
 */
export function redactForModel<Value>(value: Value): Value {
  return redactValue(value, (type) => `<redacted:${type}>`) as Value;
}

function redactValue(
  value: unknown,
  marker: Marker,
  descend = (field: unknown): unknown => redactValue(field, marker),
): unknown {
  if (typeof value === "string") return redactText(value, marker);
  if (typeof value !== "object" || value === null) return value;

  const redactField = (field: unknown, type: string | undefined): unknown =>
    type && isLiteralSecret(field) ? marker(type, field) : descend(field);
  if (Array.isArray(value)) {
    return value.map((item, index) => redactField(item, typeAfter(value[index - 1])));
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [
      redactText(name, marker),
      // Variables are often listed as `{ name, value }` pairs.
      redactField(field, typeUnder(name === "value" && "name" in value ? value.name : name)),
    ]),
  );
}

/** The type of secret that follows this word in a list of arguments. */
function typeAfter(word: unknown): string | undefined {
  return typeof word === "string" && SECRET_OPTION.test(word) ? "option" : undefined;
}

/** The type of secret that a field of this name holds. */
function typeUnder(name: unknown): string | undefined {
  if (typeof name !== "string") return undefined;
  if (SECRET_VARIABLE.test(name)) return "env";
  return SECRET_FIELD.test(name) ? "field" : undefined;
}

function isLiteralSecret(field: unknown): field is string {
  return (
    typeof field === "string" &&
    field.length >= SHORTEST_SECRET &&
    !/<redacted:|^\$\w+$|\$[({]|`|\n| [-/~|&]|; /.test(field)
  );
}

function redactText(text: string, marker: Marker): string {
  if (text.length < SHORTEST_SECRET) return text;
  let result = text;
  for (const { type, pattern } of SECRET_PATTERNS) {
    result = result.replace(pattern, (match: string, secret: string, offset: number, whole: string) => {
      const isFunctionCall = whole[offset + match.length] === "(" && /^[\w.]+$/.test(secret);
      return isFunctionCall ? match : match.slice(0, -secret.length) + marker(type, secret);
    });
  }
  return result;
}
