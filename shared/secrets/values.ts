// What a value's own characters say about it, once it has been found where a secret could stand.
import { SHORTEST_SECRET, WORDS } from "./patterns.ts";

/** Marks a value that is there to be replaced, or has been. */
const STAND_IN =
  /example|placeholder|redacted|change_?-?me|your|x{6}|^0x?0{5}|\*{3}|\.{3}|…|HIDDEN_|^[<[{(%$]\S*[>\]})%]$|[$#%{]\{|%[sd]\b|^\$[A-Z_]+$/i;
/** What a development setup uses as a password, and the words for there being none. */
const WELL_KNOWN =
  /^(my|test|dev|the|super|top)?[_-]?(pass(w[o0]rd|phrase)|secret|postgres(ql)?|minioadmin|rabbitmq|keycloak|localhost|development|undefined|required|optional|1234567\d*)[\d!]{0,4}$/i;
const LOCATION =
  /^(\w+:\/\/|[~.]{0,2}\/[\w.-]+\/|[a-z]:\\|arn:|op:|projects\/)|^[\w./-]+\.(json|ya?ml|pem|key|txt|[jt]s|py)$/i;
/** `user.password`, `config?.auth.token`, `Token::Comma`, `args[1]`, `*ptr->key` */
const EXPRESSION = /^[!*&@]*[a-z_$][\w$]*((\??\.|\?\?|::|->)#?[a-z_$][\w$]*|\[[\w.:-]*(\]|$))+[!?]?$/i;
const VERSIONED_NAME = /^([a-z]+[_:-])+v\d+([_:-][a-z]+)*$/;
const PHRASE = new RegExp(`^${WORDS}$`);

export function isStandIn(value: string): boolean {
  return STAND_IN.test(value);
}

/** Whether it is no secret, whatever name it stands under. */
export function isOrdinary(value: string): boolean {
  return isOrdinarySetting(value) || (EXPRESSION.test(value) && !looksGenerated(value));
}

/** The same where no code can stand, so that `Summer.Rain2024` is a password. */
export function isOrdinarySetting(value: string): boolean {
  return value.length < SHORTEST_SECRET || isStandIn(value) || WELL_KNOWN.test(value) || LOCATION.test(value);
}

/** Whether it has a long run in which letters and digits take turns more often than they do in a name. */
export function looksGenerated(value: string): boolean {
  return (value.match(/[A-Za-z0-9+/=_-]{16,}/g) ?? []).some(
    (run) =>
      (run.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3 || (run.match(/[A-Z][a-z][A-Z]/g)?.length ?? 0) >= 3,
  );
}

/** Whether a person could have made it up for a test. */
export function isDoubtful(value: string): boolean {
  return value.length < 20 || !looksGenerated(value);
}

/** Whether it is nothing but words or a name, such as `access_token`, `cache-v2` or `Enter a password`. */
export function isWordy(value: string): boolean {
  if (looksGenerated(value)) return false;
  return /\s/.test(value) || VERSIONED_NAME.test(value) || !/\d|[a-z][!#%&*+=?@^~]+[a-z]/i.test(value);
}

/** Whether it can be hidden wherever it turns up. A plain word cannot, nor can what may be a command. */
export function isDistinctive(value: string): boolean {
  return !/^[A-Za-z][a-z]{0,11}$/.test(value) && (!/\s/.test(value) || PHRASE.test(value));
}
