// The values that are no secret, whatever name they stand under.
import { isExpression, looksRandom, SHORTEST_SECRET } from "./values.ts";

/** Marks a value that is there to be replaced, or has been. */
const STAND_IN =
  /example|placeholder|redacted|change_?-?me|^your\D*$|your.{0,30}(key|token|secret|pass|pwd|here)|x{6}|^0x?0{5}|\*{3}|\.{3}|…|HIDDEN_|^[<[{(%$]\S*[>\]})%]$|[$#%{]\{|%[sd]\b|^\$[A-Z_]+$/i;
/** What a development setup uses as a password, and the words for there being none. */
const WELL_KNOWN =
  /^(my|test|dev|the|super|top)?[_-]?(pass(w[o0]rd|phrase)|secret|postgres(ql)?|minioadmin|rabbitmq|keycloak|localhost|development|undefined|required|optional|1234567\d*)[\d!]{0,4}$/i;
const LOCATION =
  /^(\w+:\/\/|[~.]{0,2}\/[\w.-]+\/|[a-z]:\\|arn:|op:|projects\/)|^[\w./-]+\.(json|ya?ml|pem|key|txt|[jt]s|py)$|^\/[a-z]+\d?$/i;
/** A version, a date or a flag in hexadecimal. */
const NUMBER_OR_DATE =
  /^[~^=<>v]{0,2}(\d+[.:]){2}\d+([-+.~][\w.+~-]+)?$|^\d{4}-\d\d-\d\d([T ][\d:.+Z-]+)?$|^0x[\da-fA-F]{8}$|^(workspace|catalog|npm):/;
/** Laravel's rules for a field, as in `required|min:8`. */
const VALIDATION = /^(required|nullable|sometimes|bail|string)\|[a-z]/;
/** `Enter your password`, `Token has expired` */
const CAPTION = /^(?=.{0,80}\b([pP]ass(word|phrase)|[tT]oken|key)\b)[A-Z][a-z]+( [A-Za-z]+){1,12}[?!]?$/;
const BASE64_KEY = /^[A-Za-z\d+/]{32,}={0,2}$/;

export function isStandIn(value: string): boolean {
  return STAND_IN.test(value);
}

/** Whether it is a caption, or only spells its own name as a constant does: `auth/SET_TOKEN`. */
export function isLabel(value: string, name: string): boolean {
  const spelling = lettersOf(value.replace(/^[a-z]+\//i, ""));
  return (spelling.length >= SHORTEST_SECRET && lettersOf(name).endsWith(spelling)) || CAPTION.test(value);
}

function lettersOf(text: string): string {
  return text.replace(/[\W_]/g, "").toLowerCase();
}

export function isOrdinary(value: string): boolean {
  return isOrdinarySetting(value) || isExpression(value);
}

/** The same where no code can stand, so that `Summer.Rain2024` is a password. */
export function isOrdinarySetting(value: string): boolean {
  if (value.length < SHORTEST_SECRET) return true;
  // A key in base64 can start with a slash, as a path does.
  const isLocation = LOCATION.test(value) && !(BASE64_KEY.test(value) && looksRandom(value));
  return isLocation || [STAND_IN, WELL_KNOWN, NUMBER_OR_DATE, VALIDATION].some((form) => form.test(value));
}
