// Perl in the place of sed: `perl -pi -e 's/old/new/g' FILE`.
import { isLiteral } from "../../effects/markers.ts";
import type { Invocation } from "../language/program.ts";

/** It prints each line, and loads no module. Any letter after `i` would be the suffix of a backup. */
const OPTIONS = /^-(?=.)(?:0[0-7]{0,3}|[pw])*[ie]?$/;
/** Without the flag `e`, which runs the replacement as code. */
const SUBSTITUTION = /\s*s([/#|!])((?:(?!\1).)*)\1((?:(?!\1).)*)\1[gimsx]*\s*(?:;|$)/gsy;
/** `$1`, `${1}` and `$&`, but no subscript of them. */
const CAPTURE = /\$(?:\d+(?!\d)|\{\d+\}|&)(?![[{]|->)/g;
const ANCHOR = /\$(?=$|[)|])/g;
/** Any other variable may be the environment, or have code as its subscript. */
const MAY_RUN_CODE = /\$|@\S|\((?:\?\??|\*)\{/;
const MATCHES_ALL = /^\^?\.[*+]\??\$?$/;

/** Whether the program is only substitutions of text for text, in files that it is given by name. */
export function onlySubstitutes(run: Invocation, program: string): boolean {
  const options = run.args.filter((word) => word !== program && !run.operands.includes(word));
  // Perl opens `command |` by running it, and `>file` by emptying it.
  const areFiles = run.operands.every((path) => /^[\w./@+*-]+$/.test(path));
  if (!areFiles || !run.has("-p") || !options.every((word) => OPTIONS.test(word))) return false;
  // `\c` takes the next character with it, even a backslash. Several programs would be joined into one.
  if (!isLiteral(program) || program.includes("\\c") || run.values("-e").length !== 1) return false;
  const unescaped = program.replace(/\\./gs, "_").trim();
  const isPlain = ([, , pattern = "", replacement = ""]: RegExpExecArray): boolean =>
    !MATCHES_ALL.test(pattern) &&
    ![pattern.replace(ANCHOR, ""), replacement.replace(CAPTURE, "_")].some((text) => MAY_RUN_CODE.test(text));
  return (
    unescaped !== "" &&
    unescaped.replace(SUBSTITUTION, "") === "" &&
    unescaped.matchAll(SUBSTITUTION).every(isPlain)
  );
}
