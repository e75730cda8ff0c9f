// A secret file's lines are taken out of what a search prints, which only works while they arrive as they were printed.
import type { Command, FileEffect } from "../effects/effects.ts";

/** Filters that drop, reorder or shorten whole lines, each with the arguments that make it do more. */
const KEEPS_LINES: Readonly<Record<string, RegExp>> = {
  head: /^-[a-z]*z|^--z/,
  tail: /^-[a-z]*[bcz]|^--[bz]/,
  sort: /^-[a-zA-Z]*[oz]|^--[dcoz]/,
  uniq: /^-[a-zA-Z]*[cz]|^--[cz]|^[^-]/,
  cat: /./,
  tac: /./,
  less: /^-[a-zA-Z]*[oO]|^--l/i,
  more: /./,
  grep: /^-[a-zA-Z]*[obzZH]|^--(o|by|nu|la|wi)/,
  egrep: /^-[a-zA-Z]*[obzZH]|^--(o|by|nu|la|wi)/,
  rg: /^-[a-zA-Z]*[obrHE]|^--(o|r|j|e|by|nu|vi|wi)/,
  true: /./,
  wc: /^--files0/,
};
/** They keep the file's name at the start of each line, or nothing else. */
const CUTS_END = /^cut -c ?1?-\d{3,}$/;
const KEEPS_NAME = /^cut -d ?: -f ?1(,2|-2)?$/;
/** Of sed, only dropping lines and printing a range of them. */
const PICKS_LINES = /^sed (-n '?\d+(,\d+)?p'?|'\/[^/']*\/d')$/;

/** Whether a pipeline's stage, which touches these files, leaves each line that it passes on as it is. */
export function keepsLines(
  stage: readonly Command[],
  files: readonly FileEffect[],
  previous: readonly Command[],
): boolean {
  if (stage.length === 0 || files.length > 0) return false;
  return stage.every(isLineFilter) || countsNames(stage, previous);
}

function isLineFilter({ argv: [name = "", ...args], line }: Command): boolean {
  if ([CUTS_END, KEEPS_NAME, PICKS_LINES].some((form) => form.test(line))) return true;
  return Object.hasOwn(KEEPS_LINES, name) && !args.some((arg) => KEEPS_LINES[name]?.test(arg));
}

/** Whether the stage only counts the names of files, as in `cut -d: -f1 | sort | uniq -c`. */
function countsNames(stage: readonly Command[], earlier: readonly Command[]): boolean {
  return stage.every(({ line }) => line === "uniq -c") && earlier.some(({ line }) => KEEPS_NAME.test(line));
}

/** Notes that what the searches among these effects print is changed or kept on its way. */
export function markAltered(files: FileEffect[], from: number, to = files.length): void {
  for (let index = from; index < to; index++) {
    const file = files[index];
    if (file?.search?.output === "lines")
      files[index] = { ...file, search: { ...file.search, output: "altered" } };
  }
}
