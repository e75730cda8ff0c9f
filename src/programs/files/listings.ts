// A listing is output that stands for file names, one glob or LISTED path to a line.
import { isLiteral, isUnbounded, LISTED, TOKEN } from "../../effects/markers.ts";
import type { Invocation } from "../language/program.ts";

export function printsLines(run: Invocation, lines: readonly string[]): void {
  run.prints(lines.map((line) => `${line}\n`).join(""));
}

/** It prints the names of files that git does not ignore, beneath these roots. */
export function printsListed(run: Invocation, roots: readonly string[]): void {
  const lines = (roots.length > 0 ? roots : ["."]).map((root) =>
    run.workspace.kindOf(run.resolve(root)) === "file" || root.includes("*") ? root : `${root}/${LISTED}`,
  );
  printsLines(run, lines);
}

/**
 * Stands for the files beneath `root` that pass a test which is not followed. In a whole checkout, "every file"
 * would take in git's own and the secrets, and stop a command that never touches them; it is left to the judge
 * and the restrictions on paths. The TOKEN tells it from a listing that leaves out what git ignores.
 */
export function someUnder(run: Invocation, root: string): string {
  return `${root}/${isCheckout(run, root) ? LISTED + TOKEN : "**/*"}`;
}

/** The current directory counts too, since a project need not be a repository. */
export function isCheckout(run: Invocation, path: string): boolean {
  return /^\.(\/\.?)*$/.test(path) || run.workspace.kindOf(run.resolve(`${path}/.git`)) !== undefined;
}

/** Puts a file's name in place of `slot`. Inside a longer text, such as a script, the name could be read as code. */
export function fillsIn(
  run: Invocation,
  command: readonly string[],
  slot: string | RegExp,
  name: string,
): string[] {
  return command.map((word) => {
    const filled = word.replaceAll(slot, () => name);
    if (filled !== word && /[\s;|&<>$`]/.test(word) && /[*?[]/.test(name))
      run.unknown("puts file names into a longer text");
    return filled;
  });
}

/** For a filter that only drops or reorders whole lines: what is left of a listing is still covered by it. */
export function passesListing(run: Invocation): void {
  const input = run.stdin;
  if (input === undefined || isUnbounded(input)) return;
  const lines = input.trimEnd().split("\n");
  const arePaths = lines.every((line) => !/\s/.test(line));
  if (arePaths && (input.includes("*") || !isLiteral(input))) run.prints(input);
}
