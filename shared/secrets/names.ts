// Finds the names that a secret may stand under, and says how strongly each suggests one.
import { matchAt, textBefore } from "./span.ts";

/**
 * - `password`: a person may have chosen the value, as under `db_password` or `API_KEY`.
 * - `token`: the same word names other things in code, as a parser's `token` does.
 * - `short`: `pass` or `pwd`, which can also be a compiler's pass or a directory.
 * - `hint`: it is related to a secret, as `auth` and `API_KEY_MAPS` are.
 * - `key-or-id`: it names an id as often as a key, as `primaryKey` does.
 */
export type NameKind = "password" | "token" | "short" | "hint" | "key-or-id";

export interface Name {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly kind: NameKind;
}

const { raw } = String;

/** What tells one secret from its like, as in `DB_PASSWORD_PROD` and Rails's `secret_key_base`. */
export const VARIANT = raw`(?:_(?:base|prod|production|staging|live|\d{1,2}))?`;
const ACCOUNT =
  "db|sql|pg|redis|smtp|mail|ftp|ssh|ldap|proxy|wifi|auth|user|admin|root|become|store|key|require|bind";
const KEY_PURPOSE =
  "api|access|private|signing|encryption|master|account|client|auth|unseal|subscription|license|role";

/** What is public, looks up an entry, pages through a list, guards against a repeat, or only describes a secret. */
const NO_SECRET = [
  /public_key(?!_pass)|publishable|(^|_)(no|ask)_pass|^gpg_key$|^(user_)?signingkey$/,
  /(^|_)(cache|partition|sort|row|object|idempotency|foreign|lookup|socket|pub)_key$/,
  /(^|_)(next|page|pagination|continuation|starting|request|idempotency|change|output|input)_?token$/,
  /(^|_)(next_(?!auth)[a-z]+|lock|sync|update|sequence)_token$/,
  /(existing|tls|pull)_secret$/,
  /(?<!^secret)_u?u?ids?$|_(hash|sha(_\d+)?|digest|name|arn|ref|type|address|prefix|file|path|ur[il])$/,
];
/** As AWS spells them, these guard against a repeat and name an object. Elsewhere they are secrets. */
const NO_SECRET_AT_AWS = /^(ClientToken|client-token)$|S3Key$/;
/** By the end of a name in snake case. The first that matches counts. */
const KINDS: readonly (readonly [NameKind, RegExp])[] = [
  [
    "password",
    ending("passw(?:or)?d|pass_?phrase|secret(?:_key|_string)?|api_?key|mnemonic|seed_phrase|masterauth"),
  ],
  ["password", ending(`(?:${ACCOUNT})_?(?:pass|pwd?)`)],
  ["token", ending("token|credentials?|(?:access|private)_?key|authorization")],
  ["short", ending("(?:^|_)(?:pass|pwd?|psk)")],
  [
    "hint",
    ending(
      raw`(?:passw(?:or)?d|secret|token|(?:${KEY_PURPOSE})_?key|(?:^|_)(?:pass|pwd|auth))s?(?:_[a-z\d]{1,12}){0,2}`,
    ),
  ],
  ["key-or-id", /(^|_)(primary|secondary)_key$|^key_[12]$/],
];
/** In capitals these name a variable of the environment, where they say more than they do in code. */
const SECRET_VARIABLE = /(_PASS|_PWD?|_TOKEN|^TOKEN)$/;
const KEY_VARIABLE = /_(KEY|SALT)$/;
/** `stripe_key` or `streamKey`, but not the word in a sentence. */
const SERVICE_KEY = /[a-z\d](_key|Key)$|^KEY$/;

/** From a word that every such name has, to the name's end. */
const NAME_END = /(?:pass|pw|psk|secret|token|key|credential|auth|mnemonic|phrase|salt)[\w-]{0,40}/gi;
const NAME_CHARACTER = /[\w.-]/;
const LONGEST_START = 40;
/** No part of a name: the `file-3-` that grep puts before a line, and the dashes of an option or a diff. */
const NOT_OF_NAME = /^(?:.*-\d+-)?-*/;
/** A name for people has spaces: `Private Key`, `Unseal Key 1`. */
const LAST_WORD = /key|phrase/iy;
const WORD_BEFORE = /[a-z]{1,12} $/i;
const NUMBER_AFTER = / \d{1,2}(?=:)/y;
/** Most names are followed by something that no value can come after. */
const MAY_LEAD_TO_VALUE = /[\s"'`\\:=,|>\][?*<]|\(["']|$/y;

function ending(source: string): RegExp {
  return new RegExp(`(?:${source})${VARIANT}$`);
}

export function* secretNames(text: string): Generator<Name> {
  const kinds = new Map<string, NameKind | undefined>();
  for (const { 0: tail, index } of text.matchAll(NAME_END)) {
    const end = index + tail.length;
    if (!matchAt(MAY_LEAD_TO_VALUE, text, end)) continue;
    const name = text.slice(startOfName(text, index), end).replace(NOT_OF_NAME, "");
    if (!kinds.has(name)) kinds.set(name, kindOfName(name));
    const kind = kinds.get(name);
    if (!kind) continue;
    const number = matchAt(NUMBER_AFTER, text, end)?.[0] ?? "";
    yield { text: name, start: end - name.length, end: end + number.length, kind };
  }
}

export function kindOfName(name: string): NameKind | undefined {
  const words = name
    .replace(/[a-z\d](?=[A-Z])|[a-zA-Z](?=\d)/g, "$&_")
    .replace(/[ ./-]/g, "_")
    .toLowerCase();
  if (SECRET_VARIABLE.test(name)) return "password";
  if (NO_SECRET_AT_AWS.test(name) || NO_SECRET.some((pattern) => pattern.test(words))) return undefined;
  const kind = KINDS.find(([, pattern]) => pattern.test(words))?.[0];
  if (kind !== "password" && KEY_VARIABLE.test(name)) return "token";
  return kind ?? (SERVICE_KEY.test(name) ? "hint" : undefined);
}

function startOfName(text: string, from: number): number {
  let start = from;
  while (start > from - LONGEST_START && NAME_CHARACTER.test(text[start - 1] ?? "")) start--;
  // The letter of an escaped line break is no part of the name.
  if (start < from && text[start - 1] === "\\" && text[start] === "n") start++;
  if (start < from || !matchAt(LAST_WORD, text, from)) return start;
  const [wordBefore = ""] = WORD_BEFORE.exec(textBefore(text, from, 16)) ?? [];
  return from - wordBefore.length;
}
