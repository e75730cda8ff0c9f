// Perl in the place of sed: `perl -pi -e 's/old/new/g' FILE`.
import { isLiteral } from "../../effects/markers.ts";
import type { Invocation } from "../language/program.ts";
import { replacesAllText } from "./substitution.ts";

/** It prints each line, and loads no module. Any letter after `i` would be the suffix of a backup. */
const OPTIONS = /^-(?=.)[pw]{0,2}(?:0[0-7]{0,3})?[pw]{0,2}[ie]?$/;
/** Without the flag `e`, which runs the replacement as code. */
const SUBSTITUTION = /\s*s([/#|!])((?:(?!\1).)*)\1((?:(?!\1).)*)\1([gimsx]*)\s*(?:;|$)/gsy;
/** `$1`, `${1}` and `$&`, but no subscript of them. */
const CAPTURE = /\$(?:\d+(?!\d)|\{\d+\}|&)(?![[{]|->)/g;
const ANCHOR = /\$(?=$|[)|])/g;
/** Any other variable may be the environment, or have code as its subscript. */
const MAY_RUN_CODE = /\$|@\S|\((?:\?\??|\*)\{/;
/** Under the flag `s`, this takes the rest of the file. */
const ENDS_OPEN = /\.[*+]\)?(?:\$|\\z)?$/;

/** Whether the program is only substitutions of text for text, in files that it is given by name. */
export function onlySubstitutes(run: Invocation, program: string): boolean {
  const others = new Set([program, ...run.operands]);
  const options = run.args.filter((word) => !others.has(word));
  // Perl opens `command |` by running it, and `>file` by emptying it.
  const areFiles = run.operands.every((path) => /^[\w./@+*-]+$/.test(path));
  if (!areFiles || !run.has("-p") || !options.every((word) => OPTIONS.test(word))) return false;
  // `\c` takes the next character with it, even a backslash. Several programs would be joined into one.
  if (!isLiteral(program) || program.includes("\\c") || run.values("-e").length !== 1) return false;
  const unescaped = program.replace(/\\./gs, (pair) => (/[nsSz]/.test(pair) ? pair : "_")).trim();
  const isPlain = ([, , pattern = "", replacement = "", flags = ""]: RegExpExecArray): boolean =>
    !replacesAllText(pattern, replacement, flags) &&
    !(flags.includes("s") && ENDS_OPEN.test(pattern) && !replacement.includes("$")) &&
    ![pattern.replace(ANCHOR, ""), replacement.replace(CAPTURE, "_")].some((text) => MAY_RUN_CODE.test(text));
  return (
    unescaped !== "" &&
    unescaped.replace(SUBSTITUTION, "") === "" &&
    unescaped.matchAll(SUBSTITUTION).every(isPlain)
  );
}
