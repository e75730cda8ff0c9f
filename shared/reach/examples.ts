// Examples in documentation that a plain test run executes. Each line keeps its number.
import { DOCTEST, type Kind } from "./files.ts";

const RUST_DOC = /^\s*\/\/[/!] ?/;
const FENCE = /^\s*(?:```|~~~)(.*)/;
/** A fence with any other word is not run. */
const RUNS = /^(?:rust|should_panic|edition\d+|[\s,])*$/;
const PROMPT = /^\s*(?:>>>|\.\.\.) /;

/** The text with its examples as code. */
export function withExamples(path: string, kind: Kind, text: string): string {
  if (DOCTEST.test(path))
    return text.replace(/.+/g, (line) => (PROMPT.test(line) ? line.replace(PROMPT, "") : ""));
  if (kind !== "rust") return text;
  let fence: "run" | "shown" | undefined;
  return text.replace(/.+/g, (line) => {
    if (!RUST_DOC.test(line)) {
      fence = undefined;
      return line;
    }
    const body = line.replace(RUST_DOC, "");
    const words = FENCE.exec(body)?.[1];
    if (words !== undefined) fence = fence ? undefined : RUNS.test(words) ? "run" : "shown";
    // `#` hides a line from the reader, and not from the test.
    return words === undefined && fence === "run" ? body.replace(/^\s*# /, "") : line;
  });
}
