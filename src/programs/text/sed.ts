import { isUnbounded, TOKEN, UNKNOWN } from "../../effects/markers.ts";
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

/** It deletes or replaces every line, all from some line on, or all but some. */
const DROPS_MOST = /(^|[;\n]) ?((\d+,\$|\/(\.\*?|\^|\$)\/)? ?[cd]\b|\d*[qQ]\b)|! ?d\b/;
const SUBSTITUTES_EVERYWHERE =
  /(?:^|[;\n]) ?s([^\w\s\\])((?:\\.|(?!\1)[^\\\n])*)\1((?:\\.|(?!\1)[^\\\n])*)\1(\w*)/g;

/** A line number that a command prints is empty when it finds nothing, and `${n}d` then deletes every line. */
function dropsMost(script: string): boolean {
  return ["", "1"].some((number) => {
    const text = script.replaceAll(TOKEN, number);
    return (
      DROPS_MOST.test(text) ||
      text
        .matchAll(SUBSTITUTES_EVERYWHERE)
        .some(([, , pattern = "", replacement = "", flags = ""]) =>
          replacesAllText(pattern, replacement, flags),
        )
    );
  });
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
  if (!readScript(run, scripts.join("\n"))) run.unknown("has a script that is not understood");
  if (/[/*]/.test(suffix ?? "")) run.unknown("keeps its backups somewhere else");
  const blanks = inPlace && !suffix && (run.has("-n --quiet --silent") || scripts.some(dropsMost));
  for (const path of operands) {
    run.touches(inPlace ? "write" : "read", path, {
      keeps: !blanks,
      blanks,
      content: blanks ? UNKNOWN : undefined,
    });
    if (inPlace && suffix) run.touches("write", path + suffix, { copyOf: run.resolve(path) });
  }
}

/** Records what a script reads, writes and runs. False if any of it is not understood. */
function readScript(run: Invocation, script: string): boolean {
  let at = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const taken = pattern.exec(script)?.[0] ?? "";
    at += taken.length;
    return taken;
  };
  const skipTo = (delimiter: string | undefined, isPattern: boolean): boolean => {
    while (at < script.length && script[at] !== delimiter) {
      if (script[at] === "\\") at += 2;
      else if (!(isPattern && take(/\[\^?\]?(?:\[:\w+:\]|[^\]\n]){0,200}?\]/y))) at++;
    }
    return at++ < script.length;
  };

  for (take(FILLER); at < script.length; take(FILLER)) {
    const command = script[at++] ?? "";
    if (command === "/" || command === "\\") {
      if (!skipTo(command === "/" ? "/" : script[at++], true)) return false;
      take(/[IM]*/y);
    } else if (command === "s" || command === "y") {
      const delimiter = script[at++];
      if (!skipTo(delimiter, command === "s") || !skipTo(delimiter, false)) return false;
      // The flags `w` and `e` are read next, as the commands of the same name.
      take(SUBSTITUTION_FLAGS);
    } else if (command === "e") {
      run.startsShell(take(REST_OF_LINE));
      return false;
    } else if ("wW".includes(command)) run.touches("write", take(REST_OF_LINE).trim());
    else if ("rR".includes(command)) run.touches("read", take(REST_OF_LINE).trim());
    else if ("aic".includes(command)) take(TEXT);
    else if (":btT".includes(command)) {
      if (/\S\s+[^\s}]/.test(take(LABEL))) return false;
    } else if (command === "#") take(REST_OF_LINE);
    else if (!"pPdDnNgGhHxlqQzF=".includes(command)) return false;
  }
  return !isUnbounded(script);
}

function sd(run: Invocation): void {
  const access = run.has("-p --preview") ? "read" : "write";
  for (const path of run.operands.slice(2)) run.touches(access, path, { keeps: true });
}
