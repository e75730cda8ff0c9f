/** Controls, format characters (direction overrides, zero-width), line separators, lone surrogates and other invisibles. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|[^\P{Zs} ]/gu;

const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** One line of plain text in which every character can be seen, so that nothing can move the cursor or hide a part. */
export function escapeForTerminal(text: string): string {
  return text.replace(INVISIBLE, (character) => NAMED[character] ?? numbered(character));
}

/** A CI runner obeys a line of output that starts with `::`, or that holds `##[` or `##vso[`. */
export function escapeForJobLog(text: string): string {
  return text.replace(/:(?=:)(?<=^ *:)|#(?=#(?:vso)?\[)/gim, numbered);
}

function numbered(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return code <= 0xff ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`;
}
