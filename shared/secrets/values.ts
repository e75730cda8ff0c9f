// What a value's own characters say about it, once it has been found where a secret could stand.

export const SHORTEST_SECRET = 8;
/** A longer value only counts if it is a generated token, which bounds what the other tests can cost. */
export const LONGEST_PASSWORD = 256;
/** Of a longer value, so much is enough to tell whether it is generated. */
const SAMPLE = 1024;
/** Several words, none of them an option or a path. */
export const WORDS = String.raw`[\w!?,@#%^+]{1,40}(?: [\w!?,@#%^+]{1,40}){1,24}`;

/** `user.password`, `config?.auth.token`, `Token::Comma`, `args[1]`, `*ptr->key` */
const EXPRESSION = /^[!*&@]*[a-z_$][\w$]*((\??\.|\?\?|::|->)#?[a-z_$][\w$]*|\[[\w.:-]*(\]|$))+[!?]?$/i;
const TOKEN = /^[\w+/-][\w+/.~:%-]+={0,2}$/;
/** A name in code that is long enough to look generated. */
const LONG_NAME = /^[a-z]{3,}([A-Z][a-z]+){3,}$|^[A-Z\d]+(_[A-Z\d]+){3,}$|(Public|Private)Key$/;
const KEY_BINDING = /^(ctrl|alt|shift|cmd|meta)\+/i;
const WORD = /[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}(?![a-z])/g;
const VERSIONED_NAME = /^([a-z]+[_:-])+v\d+([_:-][a-z]+)*$/;
const PHRASE = new RegExp(`^${WORDS}$`);
/** Digits that belong to a technical word, and so do not make a name a password. */
const TECHNICAL_NUMBER =
  /(sha|base|utf|int|float|aes|rsa|pkcs|md|oauth|ipv|http|tls|pbkdf|argon|win|iso|rfc|ed|[xp])[_-]?(1|2|4|5|6|8|12|16|32|64|128|256|384|509|512|25519)(?!\d)|[a-z]V\d(?!\d)|EC2|S3/gi;
/** It ends in such a word, and not just in its letters, as `monkey` does. */
const NAMES_A_SECRET =
  /((?<![a-zA-Z\d])(pass|pwd|secret|token|key)|Pass|Pwd|Secret|Token|Key|PASS|PWD|SECRET|TOKEN|KEY)[a-zA-Z_]*\d?$/;

export function isExpression(value: string): boolean {
  return (
    EXPRESSION.test(value) && !value.split(".").some((part) => looksGenerated(part) && !LONG_NAME.test(part))
  );
}

/** Whether it has a long run in which letters and digits take turns more often than they do in a name. */
export function looksGenerated(value: string): boolean {
  return (value.match(/[A-Za-z0-9+/=_-]{16,}/g) ?? []).some(
    (run) =>
      (run.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3 || (run.match(/[A-Z][a-z][A-Z]/g)?.length ?? 0) >= 3,
  );
}

/** Whether it has letters of both cases, and few of them make words. Code that people write is mostly words. */
export function looksRandom(value: string): boolean {
  if (!/[a-z]/.test(value) || !/[A-Z]/.test(value) || /[^!-~]/.test(value)) return false;
  const sample = value.slice(0, SAMPLE);
  const words = (sample.match(WORD) ?? []).filter((word) => /[aeiou]/i.test(word));
  return words.join("").length < 0.4 * sample.replace(/[^a-z]/gi, "").length;
}

/** Whether all of it is one generated value, and not a long name or an expression that has one in it. */
export function isGeneratedToken(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (!TOKEN.test(value) || LONG_NAME.test(sample) || isExpression(sample)) return false;
  return looksGenerated(sample) || (value.length >= 20 && looksRandom(sample));
}

/** Whether it mixes characters as a rule for passwords demands, and as words and names in code do not. */
export function looksLikePassword(value: string): boolean {
  const rest = withoutTechnicalNumbers(value);
  if (/[^!-~¡-ÿ]/.test(value) || !/[a-z]/i.test(rest)) return false;
  if (looksRandom(rest)) return true;
  const hasDigit = /\d/.test(rest);
  const hasBothCases = /[a-z]/.test(rest) && /[A-Z]/.test(rest);
  if (/[a-z\d][!@#$%^&*]/i.test(rest)) return hasDigit || (hasBothCases && !/^[a-z]+\W+$/i.test(rest));
  // A path, a field, or a variable such as `oldPassword2`.
  if (/[/:=]/.test(rest) || NAMES_A_SECRET.test(rest)) return false;
  return hasBothCases ? hasDigit : /^(?=.*\d.*\d)[a-z\d]+$/i.test(rest);
}

/** Whether it is drawn from the whole keyboard, as WordPress's and Django's keys are. */
export function looksScrambled(value: string): boolean {
  const symbols = new Set(value.match(/[!@#$%^&*~`|;<>]/g));
  return (
    value.length >= 32 &&
    !value.includes("\\") &&
    symbols.size >= 4 &&
    /\d/.test(value) &&
    (value.match(/[a-z]{5,}/g)?.length ?? 0) <= 3
  );
}

export function withoutTechnicalNumbers(value: string): string {
  return value.replace(TECHNICAL_NUMBER, "");
}

export function isPhrase(value: string): boolean {
  return PHRASE.test(value);
}

/** Whether a person could have made it up for a test. */
export function isDoubtful(value: string): boolean {
  return value.length < 20 || !looksGenerated(value.slice(0, SAMPLE));
}

/** Whether it is nothing but words or a name, such as `access_token`, `cache-v2` or `Enter a password`. */
export function isWordy(value: string): boolean {
  if (looksGenerated(value)) return false;
  return (
    /\s/.test(value) ||
    VERSIONED_NAME.test(value) ||
    KEY_BINDING.test(value) ||
    !/\d|[a-z][!#$%&*+=?@^~]+[a-z]/i.test(value)
  );
}

/** Whether it can be hidden wherever it turns up. A plain word cannot, nor can what may be a command. */
export function isDistinctive(value: string): boolean {
  return !/^[A-Za-z][a-z]{0,11}$/.test(value) && (!/\s/.test(value) || isPhrase(value));
}
