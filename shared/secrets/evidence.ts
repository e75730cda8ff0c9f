// How much a value must look like a secret. The less its place says, the more the value must say itself.
import type { Literal } from "./literals.ts";
import type { NameKind } from "./names.ts";
import { isOrdinarySetting } from "./ordinary.ts";
import {
  isGeneratedToken,
  isPhrase,
  isWordy,
  LONGEST_PASSWORD,
  looksGenerated,
  looksLikePassword,
  looksScrambled,
} from "./values.ts";

/** What a value must be, from the least to the most. */
export type Bar = "anything" | "not-words" | "password-like" | "generated" | "long-key";

/**
 * How a value is tied to its name: as a `setting` that code seldom resembles (`DB_PASSWORD=…`), `assigned` in any
 * other way, or only `near` it, as in a table or a call.
 */
export type Tie = "setting" | "assigned" | "near";

export const BARS: Readonly<Record<NameKind, Readonly<Record<Tie, Bar>>>> = {
  password: { setting: "anything", assigned: "not-words", near: "password-like" },
  token: { setting: "not-words", assigned: "not-words", near: "generated" },
  short: { setting: "password-like", assigned: "password-like", near: "generated" },
  hint: { setting: "generated", assigned: "generated", near: "generated" },
  "key-or-id": { setting: "long-key", assigned: "long-key", near: "long-key" },
};

/** Google gives these out in four groups of four letters. */
const APP_PASSWORD = /^[a-z]{4}( [a-z]{4}){3}$/;
const LONG_KEY = /^[A-Za-z\d+/]{32,}={0,2}$|^[\w-]{40,}={0,2}$/;

export function clears({ value, isQuoted }: Literal, bar: Bar): boolean {
  if (isOrdinarySetting(value)) return false;
  if (bar === "long-key") return LONG_KEY.test(value) && looksGenerated(value);
  if (isGeneratedToken(value) || (isQuoted && looksScrambled(value))) return true;
  if (bar === "generated" || value.length > LONGEST_PASSWORD) return false;
  if (/\s/.test(value)) return APP_PASSWORD.test(value) || (bar === "anything" && isPhrase(value));
  if (bar === "anything" || looksLikePassword(value)) return true;
  return bar === "not-words" && !isWordy(value);
}
