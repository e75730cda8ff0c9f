// Reads the value of a setting. Only what plainly refers to something else is taken for code.
import { asText, isJumble, type Literal, stringAt } from "./literals.ts";
import { matchAt } from "./span.ts";
import { isExpression, isGeneratedToken, withoutTechnicalNumbers } from "./values.ts";

/** A quote or a backslash within a word is a part of it, unless it escapes a line break. */
const WORD = /(?:[^\s\0'"`\\]|(?<=\w)['"`](?=\w)|\\(?![nrt])(?=\w)){8,256}/y;
/** The next field, command or tag, or the end of a sentence. */
const AFTER_VALUE = /(?:[;,&][A-Za-z][\w.-]+=|&&|\|\||<\/[a-z]|\^M\$$).*|[;.:]$/;
/** `read(fd1)`, `env["X"]`, `<name>`, or an argument of a call. */
const CODE = /^[!*&]?[a-z_][\w.:]*[([<{](?:.*[)\]>}])?[,;]?$|^[\w.]+[,)\]}]+$|^[([{<]|[,([{]$/i;
/** `user.password`, `env.DB_PASS` */
const FIELD_FOR_SECRET = /(?:pass|pw|secret|token|key)[a-z_]*\d?!?$/i;
/** `john.smith84` */
const DOTTED_PASSWORD = /^(?:\w+\.){1,2}\w+\d$/;
/** `newPassword`, `db_pass`, `DB_PASS` */
const VARIABLE = /^[a-z_]\w*(?:Pass|Secret|Token|Key)|_(?:pass|secret|token|key|PASS|SECRET|TOKEN|KEY)/;
/** `SecretStr`, `Uint8Array` */
const TYPE = /^[A-Z]\w*(?:Str|String|Bytes|Array|Type|Field|Token|Key)$/;
const YAML_ALIAS = /^\*[a-z_-]+$/;

/** In quotes, or up to the next space, as a shell reads it. */
export function shellValueAt(text: string, at: number): Literal | undefined {
  return stringAt(text, at) ?? wordAt(text, at);
}

/** As YAML has it. `name: word` is also how code writes a field or a type, but their names seldom have digits. */
export function scalarAt(text: string, at: number): Literal | undefined {
  const word = wordAt(text, at);
  if (!word || isGeneratedToken(word.value)) return word;
  const { value } = word;
  if (isExpression(value)) return DOTTED_PASSWORD.test(value) ? word : undefined;
  if (YAML_ALIAS.test(value)) return undefined;
  const isName = /^[a-z_]+$/i.test(withoutTechnicalNumbers(value));
  return isName && (VARIABLE.test(value) || TYPE.test(value)) ? undefined : word;
}

function wordAt(text: string, at: number): Literal | undefined {
  const value = matchAt(WORD, text, at)?.[0].replace(AFTER_VALUE, "");
  if (!value || !asText({ at, value })) return undefined;
  const isReference = CODE.test(value) || (isExpression(value) && FIELD_FOR_SECRET.test(value));
  return isReference && !isJumble(value) ? undefined : { at, value, isQuoted: false };
}
