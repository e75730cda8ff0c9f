import { isUnbounded, UNKNOWN } from "../../effects/markers.ts";
import { notUnderstood } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { replacesAllText } from "./substitution.ts";

export const SED: ProgramTable = {
  sed: {
    switches: "-Enrsuz --regexp-extended --null-data --posix",
    syntax: "gnu",
    options: {
      "-e --expression": "text",
      "-f --file": notUnderstood("takes its script from a file"),
      "--line-length": "value",
    },
    attached: { "-i -I --in-place": "value" },
    does: sed,
  },
  sd: {
    switches: "-Fs",
    options: { "-f --flags -n --max-replacements": "value" },
    operands: ["text", "text", "value"],
    does: sd,
  },
};

/** Spaces, separators, line numbers, and the punctuation of addresses and blocks. */
const FILLER = /[\s;{}!,$~+\d\uFDD2]*/y;
const REST_OF_LINE = /[^\n]*/y;
/** The text of `a`, `i` and `c` goes on while a line ends in a backslash. */
const TEXT = /(?:[^\\\n]|\\.)*/sy;
const LABEL = /[^\n;]*/y;
const SUBSTITUTION_FLAGS = /[gpiImM\d]*/y;

/** It deletes all lines from some line on, or all but some. */
const DROPS_MOST = /(^|[;\n]) ?(([\d\uFDD2]+,\$|\/(\.\*?|\^|\$)\/) ?d\b|[\d\uFDD2]*[qQ]\b)|! ?d\b/;

interface Script {
  readonly isUnderstood: boolean;
  /** It deletes or replaces every line. */
  readonly dropsAll: boolean;
}

function sed(run: Invocation): void {
  const inPlace = run.has("-i -I --in-place");
  const operands = [...run.operands];
  // BSD's `-i` takes its suffix as a word of its own.
  const suffix =
    inPlace && /^(\.\w+)?$/.test(operands[0] ?? "-") ? operands.shift() : run.value("-i --in-place");
  const scripts = run.has("-e --expression -f --file")
    ? run.values("-e --expression")
    : operands.splice(0, 1);
  for (const script of scripts) run.treats(script, "text");
  const { isUnderstood, dropsAll } = readScript(run, scripts.join("\n"));
  if (!isUnderstood) run.unknown("has a script that is not understood");
  if (/[/*]/.test(suffix ?? "")) run.unknown("keeps its backups somewhere else");
  const blanks =
    inPlace &&
    !suffix &&
    (run.has("-n --quiet --silent") || dropsAll || scripts.some((script) => DROPS_MOST.test(script)));
  for (const path of operands) {
    run.touches(inPlace ? "write" : "read", path, {
      keeps: !blanks,
      blanks,
      content: blanks ? UNKNOWN : undefined,
    });
    if (inPlace && suffix) run.touches("write", path + suffix, { copyOf: run.resolve(path) });
  }
}

/** Records what a script reads, writes and runs. */
function readScript(run: Invocation, script: string): Script {
  let at = 0;
  let dropsAll = false;
  let hasAddress = false;
  /** How many blocks are open, from the outermost one that has an address. */
  let addressedBlocks = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const taken = pattern.exec(script)?.[0] ?? "";
    at += taken.length;
    return taken;
  };
  const takeTo = (delimiter: string | undefined, isPattern: boolean): string | undefined => {
    const start = at;
    while (at < script.length && script[at] !== delimiter) {
      if (script[at] === "\\") at += 2;
      else if (!(isPattern && take(/\[\^?\]?(?:\[:\w+:\]|[^\]\n]){0,200}?\]/y))) at++;
    }
    return at++ < script.length ? script.slice(start, at - 1) : undefined;
  };
  // A number that a command prints is no address: it is empty when nothing is found, and `${n}d` deletes every line.
  const skipFiller = (): void => {
    for (const sign of take(FILLER)) {
      if (sign === "{" && (hasAddress || addressedBlocks > 0)) addressedBlocks++;
      else if (sign === "}" && addressedBlocks > 0) addressedBlocks--;
      hasAddress = /[\d$,]/.test(sign) || (hasAddress && !/[;\n{}]/.test(sign));
    }
  };
  const ending = (isUnderstood: boolean): Script => ({ isUnderstood, dropsAll });

  for (skipFiller(); at < script.length; skipFiller()) {
    const command = script[at++] ?? "";
    const isForEveryLine = !hasAddress && addressedBlocks === 0;
    hasAddress = command === "/" || command === "\\";
    dropsAll ||= isForEveryLine && "cd".includes(command);
    if (hasAddress) {
      if (takeTo(command === "/" ? "/" : script[at++], true) === undefined) return ending(false);
      take(/[IM]*/y);
    } else if (command === "s" || command === "y") {
      const delimiter = script[at++];
      const pattern = takeTo(delimiter, command === "s");
      const replacement = takeTo(delimiter, false);
      if (pattern === undefined || replacement === undefined) return ending(false);
      // The flags `w` and `e` are read next, as the commands of the same name.
      const flags = take(SUBSTITUTION_FLAGS);
      dropsAll ||= isForEveryLine && command === "s" && replacesAllText(pattern, replacement, flags);
    } else if (command === "e") {
      run.startsShell(take(REST_OF_LINE));
      return ending(false);
    } else if ("wW".includes(command)) run.touches("write", take(REST_OF_LINE).trim());
    else if ("rR".includes(command)) run.touches("read", take(REST_OF_LINE).trim());
    else if ("aic".includes(command)) take(TEXT);
    else if (":btT".includes(command)) {
      if (/\S\s+[^\s}]/.test(take(LABEL))) return ending(false);
    } else if (command === "#") take(REST_OF_LINE);
    else if (!"pPdDnNgGhHxlqQzF=".includes(command)) return ending(false);
  }
  return ending(!isUnbounded(script));
}

function sd(run: Invocation): void {
  const access = run.has("-p --preview") ? "read" : "write";
  for (const path of run.operands.slice(2)) run.touches(access, path, { keeps: true });
}
