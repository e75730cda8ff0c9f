// Reads `NAME=value` lines, as dotenv and its kin do.
import { textBefore } from "./span.ts";

export interface EnvVariable {
  readonly name: string;
  readonly value: string;
}

const SKIPPED = /\s+|#.*/y;
/** A value in quotes can run over several lines. Any other ends at a comment. */
const ASSIGNMENT =
  /(?:export[ \t]+)?([A-Za-z_][\w.-]{0,63})[ \t]*=(?!=)[ \t]*(?![ \t])(?:"((?:\\[\s\S]|[^"\\])*)"|'([^']*)'|(?!["'`])((?:[^\s\\]|\\\S|[ \t]+(?=[^\s#]))*))[ \t]*(?:#.*)?(?=[\r\n]|$)/y;
/** The last line of a key that was pasted without quotes can read as `NAME=`. */
const LAST_OF_KEY = /^([A-Za-z0-9]{4})*[A-Za-z0-9]{3}$/;
const WRAPPED_KEY = /[A-Za-z0-9+/]{40}$/;

/** The variables up to the first line that is not understood, since what follows it may be part of a value. */
export function readEnvFile(text: string): { variables: EnvVariable[]; isWhole: boolean } {
  const variables: EnvVariable[] = [];
  let [at, end] = [0, 0];
  while (at < text.length) {
    SKIPPED.lastIndex = ASSIGNMENT.lastIndex = at;
    if (SKIPPED.test(text)) {
      at = SKIPPED.lastIndex;
      continue;
    }
    const [, name, ...forms] = ASSIGNMENT.exec(text) ?? [];
    const value = forms.join("");
    const mayEndKey =
      value === "" && LAST_OF_KEY.test(name ?? "") && WRAPPED_KEY.test(textBefore(text, end, 40));
    if (!name || mayEndKey) return { variables, isWhole: false };
    variables.push({ name, value });
    at = end = ASSIGNMENT.lastIndex;
  }
  return { variables, isWhole: true };
}

/** Also those after a line that is not understood. They are good for learning secrets, but not for showing names. */
export function everyEnvVariable(text: string): EnvVariable[] {
  const { variables, isWhole } = readEnvFile(text);
  return isWhole
    ? variables
    : [...variables, ...text.split("\n").flatMap((line) => readEnvFile(line).variables)];
}
