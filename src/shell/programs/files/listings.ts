// A listing is output that stands for file names, one glob or LISTED path to a line.
import { isUnbounded, LISTED } from "../../markers.ts";
import type { Invocation } from "../../program.ts";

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

/** For a filter that only drops or reorders whole lines: what is left of a listing is still covered by it. */
export function passesListing(run: Invocation): void {
  const input = run.stdin;
  if (input === undefined || isUnbounded(input)) return;
  const lines = input.trimEnd().split("\n");
  const arePaths = lines.every((line) => !/\s/.test(line));
  if (arePaths && (input.includes("*") || input.includes(LISTED))) run.prints(input);
}
