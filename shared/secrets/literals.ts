// Reads the value that starts at some place in a text, unless it is code.
import { endingSpan, matchAt, type Span } from "./span.ts";
import {
  isExpression,
  isGeneratedToken,
  LONGEST_PASSWORD,
  looksLikePassword,
  looksRandom,
  looksScrambled,
  SHORTEST_SECRET,
} from "./values.ts";

export interface Literal extends Span {
  readonly isQuoted: boolean;
}

/** With a prefix such as Python's `b`. Inside another string, the quotes are escaped. */
const QUOTED = [
  /[bru]?(?:"{3}|'{3})([^\s"']{1,256})(?="{3}|'{3})/y,
  /(?:[bruL@]|u8|f(?!"[^"\n]{0,256}\{))?"((?:[^"\\\n]|\\[^\n]){0,256}|[\w+/=.~:%-]+)(?=")/y,
  // SQL and YAML double a quote to escape it.
  /(?:[bru$]|f(?!'[^'\n]{0,256}\{))?'((?:[^'\\\n]|\\[^\n]|'\\?'{1,2}(?=\w)){0,256}|[\w+/=.~:%-]+)(?=')/y,
  /\\{1,3}["']([^"'\\\n]{0,256}|[\w+/=.~:%-]+)(?=\\{1,3}["'])/y,
  /`([^`\s]{0,256})(?=`)/y,
];
/** It ends where the next field of a query, a connection string or an object could begin. */
const BARE = /[\w+/.~%-]*(?:[^\s\0'"`\\;,&|<>(){}[\]]|&(?!&|amp;|[\w.[\]-]{1,40}=)){0,128}[\w+/.~%-]*={0,2}/y;
/** A file of settings does not quote what a shell would, so the value is all that is left of the line. */
const REST_OF_LINE = /[^\s'"`\\]{8,128}(?=[ \t]*(?:\r?\n|$)| +#)/y;
/** The end of a sentence, or the end of a line as `cat -A` shows it. */
const TRAILER = /[.:]$|\^M\$$/;

/** `$NAME`, `$name` or `$(command)`, but not the `$` in `Pa$$word` or `vT7$kq2`. */
const EXPANSION = /\$[({]|(?:^|[^\w$])\$(?:[A-Z_][A-Z\d_]+|[A-Z]?[a-z_]{2,}(?:[A-Z][a-z]+)*\d?)\b/;
/** What lies between two strings, as in `"password=" + value + "&"`. */
const BETWEEN_STRINGS = /^[;&|]|^[+,.):\]}].*[+,.(:=[{?]$/;
const REGULAR_EXPRESSION = /a-z|A-Z|0-9\]|\\[dwsS][+*{]|\(\?[:=!]|^\W*\.[*+]|\.[*+]\W*$/;
const CODE_IN_QUOTES = [BETWEEN_STRINGS, REGULAR_EXPRESSION, /\\u[\dA-F]{4}\\u/i];
/** Single quotes keep a `$` as it is, so only what is plainly a variable counts as one. */
const EXPANSION_IN_SINGLE_QUOTES = /\$[({]|^\$(?:[A-Z_][A-Z\d_]+$|\w*(?:[pP]ass|[sS]ecret|[tT]oken|[kK]ey))/;
const TYPE_OR_CONSTANT =
  /^(?:(?:[A-Z][A-Za-z\d]*)?(?:Secret|Token|Key|Credential|Authoriz)[A-Za-z]*|[A-Z]+(?:_[A-Z]+\d{0,2})+)$/;
/** `read(fd1)`, `keys[0]`, or a line that goes on in the next. */
const CALL = /[a-z_]{3}\w*[([<{]|^[\w.]*[([<{].*[)\]>}]|[,;([{]$/i;
/** A value and what follows it: `…;Port=1`, `…</name>`, or the comma that ends a field. */
const FIELDS = /[;,&][A-Za-z][a-z_.-]{2,}[=:]|<\/[a-z]{2}|^[\w.+/=-]+[,;)\]}]+$/;
/** `a??b`, `*pointer`, `a?b:c` */
const OPERATOR = /\?\?|\?\.|[!=]==|=>|->|\+\+|^[!*&@-]+[a-z_][\w.]*$|^[\w.]+[?=][\w.]*[.:=]\w/i;
/** `newPassword`, `access_token`, `SecretStr` */
const VARIABLE = /^(?:\w*(?:Pass|Secret|Token|Key|_pass|_secret|_token|_key)[a-zA-Z_]*|(?:[A-Z][a-z]+){2})$/;
/** `shadowMap2`, `password1` */
const NUMBERED_VARIABLE = /^(?=.*(?:[A-Z_]|pass|secret|token|key))[a-z_][a-zA-Z_]*\d$/;
/** `Summer.Rain2024` reads like a field of an object, but few fields end in a year. */
const DOTTED_PASSWORD = /^[A-Z][^_]*\d\d|\d{4}|\d[a-z]*[A-Z]\w*\./;

export function anyAt(text: string, at: number): Literal | undefined {
  return quotedAt(text, at) ?? bareAt(text, at);
}

/** A string that is no template or pattern. */
export function stringAt(text: string, at: number): Literal | undefined {
  for (const pattern of QUOTED) {
    const match = matchAt(pattern, text, at);
    if (!match) continue;
    const span = endingSpan(match);
    return asText(span, text[span.at - 1] === "'" ? EXPANSION_IN_SINGLE_QUOTES : EXPANSION);
  }
  return undefined;
}

/** Nor does it spell a type or a constant. */
export function quotedAt(text: string, at: number): Literal | undefined {
  return unlessNameInCode(stringAt(text, at));
}

/** As `stringAt`, of a value that tags or the like enclose. */
export function asText({ at, value }: Span, expansion = EXPANSION): Literal | undefined {
  if (value.length < SHORTEST_SECRET) return undefined;
  const mayBeCode = expansion.test(value) || CODE_IN_QUOTES.some((form) => form.test(value));
  const isText = !mayBeCode || isGeneratedToken(value) || looksScrambled(value) || isJumble(value);
  return isText ? { at, value, isQuoted: true } : undefined;
}

/** As `quotedAt`, of such a value. */
export function asQuoted(span: Span): Literal | undefined {
  return unlessNameInCode(asText(span));
}

function unlessNameInCode(literal: Literal | undefined): Literal | undefined {
  if (!literal || literal.value.length > LONGEST_PASSWORD) return literal;
  return TYPE_OR_CONSTANT.test(literal.value) && !isGeneratedToken(literal.value) ? undefined : literal;
}

export function bareAt(text: string, at: number): Literal | undefined {
  const run = matchAt(BARE, text, at)?.[0] ?? "";
  const value = run.replace(TRAILER, "");
  if (value.length < SHORTEST_SECRET) return undefined;
  const after = text.slice(at + run.length, at + run.length + 2);
  return isCode(value, after) ? undefined : unlessNameInCode({ at, value, isQuoted: false });
}

/** A value with brackets or the like, which only the end of its line can end. */
export function restOfLineAt(text: string, at: number): Literal | undefined {
  const value = matchAt(REST_OF_LINE, text, at)?.[0];
  if (!value || !/[;,|<>(){}[\]&]/.test(value) || FIELDS.test(value)) return undefined;
  const isPassword = isJumble(value) || (/\d/.test(value) && !CALL.test(value) && !isCode(value, ""));
  return isPassword ? { at, value, isQuoted: false } : undefined;
}

/** Random characters can spell an operator or a variable by chance. */
export function isJumble(value: string): boolean {
  return looksRandom(value) && !/\$[({]|^[\w$.]+$|\\|A-Z/.test(value);
}

function isCode(value: string, after: string): boolean {
  if (/^[([]/.test(after)) return true;
  if (isGeneratedToken(value) || isJumble(value)) return false;
  if (value.length > LONGEST_PASSWORD || [EXPANSION, OPERATOR, VARIABLE].some((form) => form.test(value)))
    return true;
  const isOperand = /^([,;)]| ?\})/.test(after);
  if (isExpression(value)) return isOperand || !DOTTED_PASSWORD.test(value) || !looksLikePassword(value);
  return isOperand && NUMBERED_VARIABLE.test(value);
}
